// Rows of text line up with a card, or with the next column, only if each point takes the same height in every
// program. So their spacing is given in points, and a point whose wrapping depends on the font is broken here.
import type { Box } from '../box.ts';
import type { Brand } from '../brand.ts';
import { LEADING, measure } from '../measure.ts';
import type { Slot } from './grid.ts';
import { LINE_BREAK, LIST, type Line, pointsOf, setIn, sizeAt, standInWidth } from './text.ts';

/** The real font may set this much narrower than the estimate. */
const NARROW_WIDTH = 1.06;
/** The estimate has the true widths of ASCII only. */
const UNMEASURED = new RegExp(`[^ -~\\t${LINE_BREAK}]`, 'gu');
/** The scripts whose letters are about as wide as those of ASCII, and whose lines break between words. */
const ALPHABETIC = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}µ]/u;

/** A point with its sub-points. */
interface SetPoint {
  lines: Line[];
  height: number;
}

export interface Column {
  slot: Slot;
  lines: Line[];
}

/** Lists that stand side by side, at one size. */
export interface Rows {
  size: number;
  /** The points of each list. */
  points: SetPoint[][];
  /** The height of the tallest point in each row. */
  heights: number[];
  height: number;
}

/** The text with a wide ASCII stand-in for each character whose width the estimate does not know. */
function widened(text: string): string {
  return text.replace(UNMEASURED, (character) => {
    if (/[\p{M}£€‘’“”–\u00a0]/u.test(character)) return character;
    if (!ALPHABETIC.test(character)) return 'nn';
    return character === character.toLowerCase() ? '+' : 'O';
  });
}

/** The text, broken where the widest font would break it if that takes more lines. Nothing if it stays in doubt. */
function settled(line: Line, slot: Slot, size: number, brand: Brand): { text: string; count: number } | undefined {
  const countAt = (text: string, share: number): number => {
    const paragraph = setIn(slot, { ...line, text }, size, brand);
    return measure([{ ...paragraph, indent: 0 }], (slot.box.w - paragraph.indent) * share).lines;
  };
  const most = (text: string): number => countAt(widened(text), standInWidth(slot, brand, line.text.includes('**')));
  const isSure = (text: string): boolean => most(text) === countAt(text.replace(UNMEASURED, ''), NARROW_WIDTH);
  if (most(line.text) === 1) return { text: line.text, count: 1 };
  const words = line.text.split(/(?<= )/);
  // Programs differ in where they break other scripts, and a word that is longer than the line.
  const isOtherScript = line.text.match(/\p{L}/gu)?.some((letter) => !ALPHABETIC.test(letter));
  if (isOtherScript || words.some((word) => most(word) > 1)) return undefined;
  const broken = (): string =>
    words.reduce((text, word) => text + (most(text + word) > most(text) ? LINE_BREAK : '') + word);
  const text = isSure(line.text) ? line.text : broken();
  return isSure(text) ? { text, count: most(text) } : undefined;
}

function setPoint(point: Line[], slot: Slot, size: number, brand: Brand): SetPoint | undefined {
  const set: SetPoint = { lines: [], height: 0 };
  for (const [at, line] of point.entries()) {
    const sure = settled(line, slot, size, brand);
    if (!sure) return undefined;
    const own = sizeAt(line.level, size, brand);
    const [lineHeight, spaceBefore] = [Math.round(own * LEADING), at > 0 ? Math.round(own * LIST.subGap) : 0];
    set.lines.push({ ...line, text: sure.text, fixed: { size: own, lineHeight, spaceBefore } });
    set.height += sure.count * lineHeight + spaceBefore;
  }
  return set;
}

/** Nothing is given if the height of any point cannot be known. */
export function rowsAt(size: number, columns: Column[], brand: Brand): Rows | undefined {
  const points: SetPoint[][] = [];
  for (const { slot, lines } of columns) {
    const set = pointsOf(lines).map((point) => setPoint(point, slot, size, brand));
    if (!set.every((point) => point !== undefined)) return undefined;
    points.push(set);
  }
  const heights = Array.from({ length: Math.max(...points.map(({ length }) => length)) }, (_, row) =>
    Math.max(...points.map((column) => column[row]?.height ?? 0)),
  );
  return { size, points, heights, height: heights.reduce((sum, height) => sum + height, 0) };
}

/** The lines of one of the lists, spaced so that each row starts `gap` below the one before. */
export function spaced({ points, heights }: Rows, column: number, gap: number): Line[] {
  const own = points[column] ?? [];
  return own.flatMap(({ lines }, row) => {
    const spaceBefore = row > 0 ? gap + (heights[row - 1] ?? 0) - (own[row - 1]?.height ?? 0) : 0;
    return lines.map((line, at) =>
      at === 0 && line.fixed ? { ...line, fixed: { ...line.fixed, spaceBefore } } : line,
    );
  });
}

/** The slot, with its text starting at the top of a frame that the slide gives it. */
export function movedTo(slot: Slot, box: Box): Slot {
  return { ...slot, box, anchor: 't', moved: true };
}
