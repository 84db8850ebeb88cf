export interface MeasuredRun {
  /** A line break inside the paragraph is `\n`. */
  text: string;
  font: string;
  size: number;
  bold: boolean;
}

export interface MeasuredParagraph {
  /** Never empty: a blank paragraph has one run with no text, which gives its height. */
  runs: MeasuredRun[];
  indent: number;
  lineHeight: number;
  spaceBefore: number;
  spaceAfter: number;
}

export interface Extent {
  width: number;
  height: number;
  lines: number;
}

/** Single spacing, as a multiple of the font size. */
export const LEADING = 1.2;

/** The advance of each ASCII character from the space on, in thousandths of an em, in Arial and Helvetica. */
const ADVANCES = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556, 556,
  556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833,
  722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556,
  556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334,
  260, 334, 584,
];

/** Roughly how wide a family sets, against Arial. The fonts themselves are rarely on the machine. */
const FAMILY_WIDTHS: [RegExp, number][] = [
  [/narrow|condensed/i, 0.82],
  [/calibri|carlito|times|liberation serif|garamond|gill sans|corbel|candara|source sans/i, 0.91],
  [/verdana|dejavu|montserrat|arial black/i, 1.14],
  [/century gothic|open sans|noto sans|poppins|lucida|^inter\b/i, 1.07],
];
const MONOSPACED = /mono|courier|consolas|menlo|\bcode\b/i;
const BOLD_WIDTH = 1.07;
const FULL_WIDTH =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{Emoji_Presentation}\\u3000-\\u303f\\uff01-\\uff60';
const IS_FULL_WIDTH = new RegExp(`[${FULL_WIDTH}]`, 'u');
/** The pieces between which a line may break. */
const PIECES = new RegExp(`[\\n \\t${FULL_WIDTH}-]|[^\\n \\t${FULL_WIDTH}-]+-?`, 'gu');

function advance(character: string): number {
  if (character === '\t') return 2;
  if (character > '~' && IS_FULL_WIDTH.test(character)) return 1;
  if (character > '~' && /\p{M}/u.test(character)) return 0;
  return (ADVANCES[character.charCodeAt(0) - 32] ?? 556) / 1000;
}

export function familyWidth(font: string): number {
  return FAMILY_WIDTHS.find(([family]) => family.test(font))?.[1] ?? 1;
}

function rulerFor({ font, size, bold }: MeasuredRun): (text: string) => number {
  if (MONOSPACED.test(font)) return (text) => text.length * 0.6 * size;
  const scale = size * familyWidth(font) * (bold ? BOLD_WIDTH : 1);
  return (text) => {
    let ems = 0;
    for (const character of text) ems += advance(character);
    return ems * scale;
  };
}

function wrap(runs: MeasuredRun[], room: number): { lines: number; width: number } {
  let [lines, used, width] = [1, 0, 0];
  for (const run of runs) {
    const widthOf = rulerFor(run);
    for (const [piece] of run.text.matchAll(PIECES)) {
      const needed = piece === '\n' ? 0 : widthOf(piece);
      if (piece === '\n' || (piece !== ' ' && used > 0 && used + needed > room)) [lines, used] = [lines + 1, 0];
      used += needed;
      if (piece === ' ') continue;
      width = Math.max(width, Math.min(used, room));
      // A word longer than the line is broken wherever the line ends.
      if (used > room) [lines, used] = [lines + Math.floor(used / room), used % room];
    }
  }
  return { lines, width };
}

/** Estimates the space that text takes when it wraps at `width`. */
export function measure(paragraphs: MeasuredParagraph[], width: number): Extent {
  const extent: Extent = { width: 0, height: 0, lines: 0 };
  for (const [index, { runs, indent, lineHeight, spaceBefore }] of paragraphs.entries()) {
    const wrapped = wrap(runs, Math.max(1, width - indent));
    const previous = paragraphs[index - 1];
    extent.width = Math.max(extent.width, indent + wrapped.width);
    extent.height += wrapped.lines * lineHeight + (previous ? previous.spaceAfter + spaceBefore : 0);
    extent.lines += wrapped.lines;
  }
  return extent;
}
