import type { Box } from '../box.ts';
import type { Brand } from '../brand.ts';
import type { Paragraph } from '../deck.ts';
import { type Ink, legibleOn } from './theme.ts';

/** A place for text. */
export interface Slot {
  /** Its name in the selection pane. The one named `Title` is the slide's title. */
  name: string;
  box: Box;
  anchor: 't' | 'ctr' | 'b';
  /** The layout's size, then those that a long text may step down to. */
  sizes: [number, ...number[]];
  ink: Ink;
  style: 'heading' | 'plain' | 'list';
  align?: string;
  /** In place of the font and weight that its style has. */
  font?: string;
  bold?: boolean;
  oneLine?: boolean;
  /** It wraps only if it is too long for one line at its smallest size. */
  shrinksFirst?: boolean;
  /** The slide gives the placeholder this box and anchor, in place of the layout's. */
  moved?: boolean;
  /** The numbers of its list stand apart from the text, in this colour and with no full stop. */
  numbers?: { ink: Ink; indent: number };
  /** Set unless it is a placeholder of a layout that the deck defines. */
  onSlide?: {
    /** The template's placeholder that it fills. Without one it is a text box. */
    role?: { type: string; index: string };
    /** How that placeholder sets a point and a sub-point, where the slide leaves that to it. */
    inherited?: Paragraph[];
    /** The text is set in the middle of the placeholder's height, wherever the template would set it. */
    centred?: boolean;
  };
}

/** A flat shape behind the content. */
export interface Patch {
  box: Box;
  ink: Ink;
  round?: boolean;
  /** Marked as decoration, since one text runs across several of its kind. */
  decorative?: boolean;
}

/** What stands between a slide's title and its footer. */
export interface Arrangement {
  panels: Patch[];
  slots: Slot[];
  /** Where a table, chart or picture goes. */
  figure?: Box;
}

/** The room for content, and the means to divide it. Lengths and sizes are given as for a page of 960 by 540 points. */
export class Grid {
  readonly brand: Brand;
  readonly body: Box;
  readonly scale: number;

  constructor(brand: Brand, body: Box, scale: number = 1) {
    this.brand = brand;
    this.body = body;
    this.scale = scale;
  }

  pad({ x, y, w, h }: Box, across: number, down: number): Box {
    const [dx, dy] = [across * this.scale, down * this.scale];
    return { x: x + dx, y: y + dy, w: w - 2 * dx, h: h - 2 * dy };
  }

  columns(box: Box, count: number, gutter: number): Box[] {
    const gap = gutter * this.scale;
    const w = (box.w - gap * (count - 1)) / count;
    return Array.from({ length: count }, (_, at) => ({ ...box, x: box.x + at * (w + gap), w }));
  }

  slot(name: string, box: Box, sizes: Slot['sizes'], look: Partial<Slot> = {}): Slot {
    const { minimum } = this.brand.fonts;
    const [first = minimum, ...smaller] = new Set(
      sizes.map((size) => Math.max(minimum, Math.round(size * this.scale))),
    );
    const ink = legibleOn(this.brand, 'background');
    return { name, box, sizes: [first, ...smaller], anchor: 't', ink, style: 'plain', ...look };
  }
}

/** The part of `box` between two shares of its height. */
export function band(box: Box, from: number, to: number): Box {
  return { ...box, y: box.y + box.h * from, h: box.h * (to - from) };
}
