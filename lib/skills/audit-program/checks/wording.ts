const WORD = /[\p{L}\p{N}]/u;
const MARGIN_LINES = 2;

/**
 * Words with their typesetting taken away: ligatures, curly marks, line breaks and hyphenation. A hyphen between
 * letters always goes, because at the end of a line nothing tells "sub-contract" from "con-tract".
 */
export function wording(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\u00ad\s*|[\u200b-\u200d\u2060\ufeff]/g, '')
    .replace(/[‘’‚‛′`“”„‟″«»"]/g, "'")
    .replace(/[‐-―−]/g, '-')
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L})- ?(?=\p{L})/gu, '')
    .replace(/(?<![\p{L}\p{N}]) | (?![\p{L}\p{N}])/gu, '');
}

/** Whether cutting `text` at `index` would split a word, or a number such as 5,000,000. */
function splits(text: string, index: number): boolean {
  if (WORD.test(text.charAt(index - 1)) && WORD.test(text.charAt(index))) return true;
  return (
    /^\d[.,]\d{3}|^\d\.\d/.test(text.slice(Math.max(index - 1, 0), index + 4)) ||
    /^\d[.,]\d{3}/.test(text.slice(Math.max(index - 2, 0), index + 3))
  );
}

/** Where `quote` stands in `text` as whole words. Both are wordings. */
export function* occurrences(text: string, quote: string): Generator<number> {
  if (!quote) return;
  for (let at = text.indexOf(quote); at !== -1; at = text.indexOf(quote, at + 1)) {
    if (!splits(text, at) && !splits(text, at + quote.length)) yield at;
  }
}

/** Each page without its running header and footer, so that a sentence can be followed onto the next. */
export function withoutMargins(pages: string[]): string[] {
  const shape = (line: string): string => line.trim().replace(/\d+/g, '0');
  const linesOf = pages.map((page) => page.split('\n').filter((line) => line.trim()));
  const inMargin = (index: number, lines: string[]): boolean =>
    index < MARGIN_LINES || index >= lines.length - MARGIN_LINES;
  const seen = new Map<string, number>();
  for (const lines of linesOf) {
    const shapes = new Set(lines.filter((_, index) => inMargin(index, lines)).map(shape));
    for (const key of shapes) seen.set(key, (seen.get(key) ?? 0) + 1);
  }
  const runs = (line: string): boolean => (seen.get(shape(line)) ?? 0) >= Math.max(2, pages.length / 3);
  return linesOf.map((lines) => lines.filter((line, index) => !(inMargin(index, lines) && runs(line))).join('\n'));
}
