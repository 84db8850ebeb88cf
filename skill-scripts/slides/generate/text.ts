import type { Bullets } from '../../../lib/generated/slides/outline.ts';
import type { Brand } from '../brand.ts';
import { type Extent, familyWidth, LEADING, type MeasuredParagraph, measure } from '../measure.ts';
import type { Slot } from './grid.ts';
import type { TextProps } from './pptx.ts';

/** One paragraph. Level 0 is a point, and level 1 a sub-point. */
export interface Line {
  text: string;
  level: number;
  /** Set small and bold, as a byline is, with or without a space above it. */
  aside?: 'apart' | 'close';
  /** Its size and spacing in points, where it has to line up with something. */
  fixed?: { size: number; lineHeight: number; spaceBefore: number };
}

/** Breaks a line within its paragraph. */
export const LINE_BREAK = '\u2028';
const ASIDE = { scale: 0.75, spaceBefore: 1.1 };

/** How lists are set. The layouts are written from these figures, and text is fitted with them. */
export const LIST = { subScale: 0.85, spaceBefore: [0.8, 0.3], subGap: 0.3, fill: 0.94, widestGap: 2.2 };
/** Text is fitted to a little less than its box, since the real font may set wider than the estimate. */
export const SAFE_WIDTH = 0.96;

/** What must not wrap further leaves room for the widest font that could stand in for a missing one. */
export const STAND_IN_WIDTH = 0.76;

/** DejaVu Sans is the widest usual stand-in. It sets this much wider than the estimate for Arial. */
const WIDEST_FONT = { regular: 1.17, bold: 1.25 };

function fontOf({ font, style }: Slot, { fonts }: Brand): string {
  return font ?? (style === 'heading' ? fonts.heading : fonts.body);
}

/** The share of the slot's width that a line may take by the estimate, and still fit in any font. */
export function standInWidth(slot: Slot, brand: Brand, partlyBold: boolean = false): number {
  const isBold = partlyBold || (slot.bold ?? slot.style === 'heading');
  return Math.min(SAFE_WIDTH, familyWidth(fontOf(slot, brand)) / WIDEST_FONT[isBold ? 'bold' : 'regular']);
}

export function linesOf(content: string | Bullets | undefined): Line[] {
  const bullets = typeof content === 'string' ? [content] : (content ?? []);
  const split = (text: string, level: number): Line[] => text.split(/\n+/).map((line) => ({ text: line, level }));
  return bullets.flatMap((entry) => (Array.isArray(entry) ? entry.flatMap((sub) => split(sub, 1)) : split(entry, 0)));
}

/** Splits text at its `**` marks. One without a partner stays as typed. */
export function spansOf(text: string): { text: string; bold: boolean }[] {
  const pieces = text.split('**');
  if (pieces.length % 2 === 0) pieces.push(pieces.splice(-2).join('**'));
  return pieces.map((piece, index) => ({ text: piece, bold: index % 2 === 1 })).filter((span) => span.text);
}

export function sizeAt(level: number, size: number, { fonts }: Brand): number {
  return level === 0 ? size : Math.max(fonts.minimum, Math.round(size * LIST.subScale));
}

function sizeOf({ level, aside, fixed }: Line, size: number, brand: Brand): number {
  if (fixed) return fixed.size;
  return aside ? Math.max(brand.fonts.minimum, Math.round(size * ASIDE.scale)) : sizeAt(level, size, brand);
}

/** One step of indentation, wide enough for a number of two digits. */
export function indentOf({ sizes: [size], numbers }: Slot): number {
  return numbers?.indent ?? size * 1.4;
}

export function paragraphOf(text: string, font: string, size: number, allBold: boolean): MeasuredParagraph {
  const runs = spansOf(text.replaceAll(LINE_BREAK, '\n')).map((span) => ({
    text: span.text,
    font,
    size,
    bold: allBold || span.bold,
  }));
  return { runs, indent: 0, lineHeight: size * LEADING, spaceBefore: 0, spaceAfter: 0 };
}

/** A line as the slot sets it: by the template's styles if it inherits those, or else by ours. */
export function setIn(slot: Slot, line: Line, size: number, brand: Brand): MeasuredParagraph {
  const { style, onSlide, numbers, bold = style === 'heading' } = slot;
  const { text, level, aside } = line;
  const model = onSlide?.inherited?.[level];
  const [sample] = model?.runs ?? [];
  const isInCapitals = sample && sample.text !== sample.text.toLowerCase();
  const own = sizeOf(line, size, brand);
  const paragraph = paragraphOf(
    isInCapitals ? text.toUpperCase() : text,
    fontOf(slot, brand),
    own,
    aside !== undefined || bold,
  );
  const apart = aside === 'apart' && { spaceBefore: Math.round(own * ASIDE.spaceBefore) };
  if (model && sample) {
    const [indent, lineHeight] = [numbers?.indent ?? model.indent, (model.lineHeight * own) / sample.size];
    return { ...model, runs: paragraph.runs, indent, lineHeight, ...apart };
  }
  if (style !== 'list') return { ...paragraph, ...apart };
  const spaceBefore = paragraph.lineHeight * (LIST.spaceBefore[level] ?? 0);
  return { ...paragraph, indent: indentOf(slot) * (level + 1), spaceBefore };
}

function extentOf(lines: Line[], slot: Slot, size: number, brand: Brand): Extent {
  const isTight = slot.shrinksFirst || (slot.onSlide && slot.style === 'heading');
  return measure(
    lines.map((line) => setIn(slot, line, size, brand)),
    slot.box.w * (isTight ? standInWidth(slot, brand) : SAFE_WIDTH),
  );
}

/** The height that holds any of the texts, in any font. */
export function greatestHeight(texts: Line[][], slot: Slot, size: number, brand: Brand): number {
  return Math.max(...texts.map((lines) => extentOf(lines, { ...slot, shrinksFirst: true }, size, brand).height));
}

export function fits(lines: Line[], slot: Slot, size: number, brand: Brand): boolean {
  const extent = extentOf(lines, slot, size, brand);
  if (extent.height > slot.box.h || ((slot.oneLine || slot.shrinksFirst) && extent.lines > 1)) return false;
  // A narrow text box would break a long word in two.
  const words =
    slot.onSlide && slot.style === 'plain' ? lines.flatMap(({ text }) => text.match(/\p{sc=Latin}+/gu) ?? []) : [];
  const oneToALine = words.map((text) => setIn(slot, { text, level: 0 }, size, brand));
  return measure(oneToALine, Infinity).width <= slot.box.w * STAND_IN_WIDTH;
}

/** The space before each point that spreads the longest of these lists over the slot. Unset if there is none to spare. */
export function fillingGap(texts: Line[][], slot: Slot, size: number, brand: Brand): number | undefined {
  if (slot.style !== 'list') return undefined;
  const usual = setIn(slot, { text: 'x', level: 0 }, size, brand).spaceBefore;
  const gaps = texts.map((lines) => {
    const points = Math.max(1, lines.filter(({ level }) => level === 0).length);
    // One gap is left over, for the air above and below a centred list. A list set from the top needs only half.
    const shares = slot.anchor === 'ctr' ? points : points - 0.5;
    return usual + (slot.box.h * LIST.fill - extentOf(lines, slot, size, brand).height - usual) / shares;
  });
  const gap = Math.floor(Math.min(...gaps, size * LIST.widestGap));
  return gap > usual ? gap : undefined;
}

/** The largest of the slot's sizes at which every one of the texts fits; failing that, the smallest. */
export function fittingSize(texts: Line[][], slot: Slot, brand: Brand): number {
  return slot.sizes.find((size) => texts.every((lines) => fits(lines, slot, size, brand))) ?? Math.min(...slot.sizes);
}

/** Each point, with its sub-points. */
export function pointsOf(lines: Line[]): Line[][] {
  const points: Line[][] = [];
  for (const line of lines) {
    if (line.level === 0 || points.length === 0) points.push([]);
    points.at(-1)?.push(line);
  }
  return points;
}

/** Spreads a list that is too long for one slide evenly over several. A point stays with its sub-points. */
export function paginate(lines: Line[], slot: Slot, brand: Brand): Line[][] {
  const smallest = Math.min(...slot.sizes);
  return spread(pointsOf(lines), (page) => fits(page.flat(), slot, smallest, brand)).map((page) => page.flat());
}

/** Deals items onto as few pages as `holds` allows, without leaving a near-empty last one. */
export function spread<T>(items: T[], holds: (page: T[]) => boolean): T[][] {
  const deal = (most: number): T[][] => {
    const pages: T[][] = [];
    for (const item of items) {
      const last = pages.at(-1);
      if (last && last.length < most && holds([...last, item])) last.push(item);
      else pages.push([item]);
    }
    return pages;
  };
  const tight = deal(Infinity);
  const even = deal(Math.ceil(items.length / tight.length));
  return even.length === tight.length ? even : tight;
}

export interface Setting {
  size: number;
  gap: number | undefined;
  /** Where a numbered list starts. */
  firstNumber?: number | undefined;
}

/** The space before a line, where it is not the slot's usual one. */
function spaceBefore(line: Line, slot: Slot, { size, gap }: Setting, brand: Brand): number | undefined {
  if (line.fixed) return line.fixed.spaceBefore;
  if (line.aside === 'apart') return setIn(slot, line, size, brand).spaceBefore;
  return line.level === 0 ? gap : undefined;
}

/** A size is set on the text only where it differs from the layout's, so that the rest follows the layout. */
export function runsOf(lines: Line[], slot: Slot, setting: Setting, brand: Brand): TextProps[] {
  const { size, firstNumber } = setting;
  return lines.flatMap((line, at) => {
    const { text, level, aside, fixed } = line;
    const space = at > 0 && spaceBefore(line, slot, setting, brand);
    const spans = spansOf(text);
    const numbering = { type: 'number', startAt: firstNumber, indent: indentOf(slot) } as const;
    const fontSize = sizeOf(line, size, brand);
    const usual = slot.onSlide?.inherited?.[level]?.runs[0]?.size ?? sizeAt(level, slot.sizes[0], brand);
    return spans.map((span, index) => ({
      text: span.text,
      options: {
        bold: aside !== undefined || span.bold,
        indentLevel: level,
        breakLine: index === spans.length - 1,
        ...(fontSize !== usual && { fontSize }),
        ...(space && { paraSpaceBefore: space }),
        ...(fixed && { lineSpacing: fixed.lineHeight }),
        ...(firstNumber && slot.style === 'list' && level === 0 && index === 0 && { bullet: numbering }),
      },
    }));
  });
}
