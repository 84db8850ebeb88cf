import { type Box, isNear, type Point, type Sides } from './box.ts';
import { type Rgb, toHex } from './color.ts';
import type { MeasuredParagraph, MeasuredRun } from './measure.ts';

export interface Color {
  rgb: Rgb;
  /** The colour before any tint or shade. */
  base: Rgb;
  alpha: number;
  /** Its place in a gradient, from 0 to 1, and the direction of a straight one, in radians clockwise from the right. */
  stop?: { position: number; angle: number | undefined };
}

/** No colour is no fill, one is a solid, more are a gradient or pattern. A picture's colours are unknown. */
export type Paint = Color[] | 'unknown';

export interface Run extends MeasuredRun {
  paint: Paint;
  highlight: Color | undefined;
}

export interface Paragraph extends MeasuredParagraph {
  runs: Run[];
  align: string;
}

export interface Text {
  paragraphs: Paragraph[];
  insets: Sides;
  anchor: string;
  wraps: boolean;
  vertical: boolean;
  columns: number;
  /** The shape is set to grow with its text. */
  grows: boolean;
}

/** Something that has a fill and may hold text: a shape, or a table's cell. */
export interface Panel {
  /** Its upright bounds on the slide. */
  box: Box;
  /** Its own size, which differs from the bounds' when it is rotated. */
  size: { w: number; h: number };
  fill: Paint;
  text: Text | undefined;
}

/** A shape as it is shown: what it inherits from its layout, master and theme is already applied. */
export interface Shape extends Panel {
  name: string;
  kind: 'shape' | 'line' | 'picture' | 'table' | 'chart' | 'diagram';
  /** The placeholder's type, such as `title` or `sldNum`. */
  placeholder: string | undefined;
  rectangular: boolean;
  rotated: boolean;
  /** The corners of each piece of a freely drawn shape. A curve is given by its control points. */
  outline: Point[][] | undefined;
  /** Its outline's colours, or a chart's series'. */
  strokes: Color[];
  cells: Panel[];
  /** The text styles of a chart. */
  labels: { font: string | undefined; size: number | undefined }[];
  /** Its own alt text, or its group's. */
  alt: string;
  decorative: boolean;
  hidden: boolean;
  /** The same object for all shapes in one outermost group. */
  group: object | undefined;
}

export interface Slide {
  number: number;
  hidden: boolean;
  box: Box;
  /** The fonts and colours of its theme, master and layout. */
  template: { fonts: string[]; colors: Rgb[] };
  /** Its theme's fonts, and its colours by role. */
  theme: { heading: string; body: string; colors: Record<string, Rgb> };
  background: Paint;
  /** What the master and the layout draw behind the slide's own shapes. */
  scenery: Shape[];
  /** From back to front. */
  shapes: Shape[];
}

export function plainText(text: Text | undefined): string {
  const paragraphs = text?.paragraphs.map(({ runs }) => runs.map((run) => run.text).join('')) ?? [];
  return paragraphs.join('\n').trim();
}

export function visibleRuns({ text }: Panel): Run[] {
  return text?.paragraphs.flatMap(({ runs }) => runs.filter((run) => run.text.trim())) ?? [];
}

export function panelsOf(shape: Shape): Panel[] {
  return [shape, ...shape.cells];
}

export function isTitle({ placeholder }: Shape): boolean {
  return placeholder === 'title' || placeholder === 'ctrTitle';
}

export function titleOf({ shapes }: Slide): string | undefined {
  const titles = shapes.filter(isTitle);
  return titles.map(({ text }) => plainText(text)).find(Boolean);
}

/** The date, footer and slide number, which are small and quiet by design. */
export function isFooter({ placeholder }: Shape): boolean {
  return placeholder === 'dt' || placeholder === 'ftr' || placeholder === 'sldNum';
}

/** Whether two slides have the same background and artwork. Pictures are compared by their place alone. */
export function hasSameDesign(a: Slide, b: Slide): boolean {
  const key = (paint: Paint): string => (paint === 'unknown' ? paint : paint.map(({ base }) => toHex(base)).join());
  const paper = ({ background }: Slide): string => key(background) || 'FFFFFF';
  const isKept = ({ kind, box, fill }: Shape): boolean =>
    b.scenery.some((other) => other.kind === kind && isNear(other.box, box) && key(other.fill) === key(fill));
  return paper(a) === paper(b) && a.scenery.length === b.scenery.length && a.scenery.every(isKept);
}
