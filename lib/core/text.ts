// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const UNPRINTABLE = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Text that cannot move the cursor, recolour a terminal or reorder a line. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, '');
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

export function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

export function hasShebang(bytes: Uint8Array): boolean {
  return bytes[0] === 0x23 && bytes[1] === 0x21;
}

/** A character as JSON, YAML and TOML all escape it: `\u001b`. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function plural(count: number, noun: string, many: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

export function capitalised(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}

/** An order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The line, counted from 1, that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}

/** `a, b and 3 more`, where at `most` two are to be named. */
export function someOf(names: readonly string[], most: number): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}
