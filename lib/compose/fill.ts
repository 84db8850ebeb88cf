import { withLf } from '../core/hash.ts';
import { scanMarkdown } from '../items/markdown.ts';

const SHELL_SPECIAL = /[ \t'"`$&|;()<>*?[\]{}#!\\]/g;
const MOST_GUESSES = 8;

/** What hashes and merge bases see in place of an installed folder's path, so that they are the same everywhere. */
export function placeholderFor(folder: string): string {
  return `\${REGISTRY_ROOT}/${folder}`;
}

function forShell(path: string): string {
  return path.replace(SHELL_SPECIAL, '\\$&');
}

/** Whether the text that follows `lead` on a line is a word of a shell command, outside quotes. */
function isBareWord(lead: string, fenced: boolean): boolean {
  const spans = lead.split('`');
  const openSpan = spans.length % 2 === 0 ? (spans.at(-1) ?? '') : '';
  const code = fenced ? lead : openSpan;
  return (fenced || code !== '') && ['"', "'"].every((quote) => code.split(quote).length % 2 === 1);
}

function forToml(path: string): string {
  return path.replace(/[\\"]/g, '\\$&');
}

/** Whether a file's prompt is the kind of TOML string in which a backslash starts an escape. */
export function hasEscapes(file: string, text: string): boolean {
  return file.endsWith('.toml') && /^\w+ = ("""|''')/m.exec(text)?.[1] === '"""';
}

/** Puts the real path in. In a command it is escaped, so that a space in the home folder does not split it. */
export function fill(bytes: Buffer, folder: string, path: string, file: string = ''): Buffer {
  const placeholder = placeholderFor(folder);
  const text = bytes.toString();
  if (forShell(path) === path) return Buffer.from(text.replaceAll(placeholder, () => path));
  const lines = text.split('\n');
  const { fenced } = scanMarkdown(lines);
  const written = hasEscapes(file, text) ? forToml : String;
  const filled = lines.map((line, index) =>
    line.replaceAll(placeholder, (_, at: number) =>
      written(isBareWord(line.slice(Math.max(0, at - 500), at), fenced[index + 1] === 1) ? forShell(path) : path),
    ),
  );
  return Buffer.from(filled.join('\n'));
}

/** A file as it is hashed and merged: LF line endings, and the placeholder for a filled-in path. */
export function canonical(bytes: Buffer, filled?: { folder: string; path: string }): Buffer {
  if (!filled) return withLf(bytes);
  // Latin-1 keeps every byte, also of a file that someone has saved in another encoding.
  const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
  let text = withLf(bytes).toString('latin1');
  for (const form of new Set([forShell(filled.path), filled.path].flatMap((plain) => [forToml(plain), plain]))) {
    text = text.replaceAll(asBytes(form), () => placeholderFor(filled.folder));
  }
  return Buffer.from(text, 'latin1');
}

/** The absolute paths that may be what was filled in for `folder`, where that was done under another root. */
export function pathsFilledIn(bytes: Buffer, folder: string): string[] {
  const text = bytes.toString();
  const paths = new Set<string>();
  const end = `/${folder}`;
  for (let at = text.indexOf(end); at !== -1 && paths.size < MOST_GUESSES; at = text.indexOf(end, at + 1)) {
    const lead =
      text
        .slice(Math.max(0, at - 300), at)
        .split('\n')
        .at(-1) ?? '';
    for (const { index } of lead.matchAll(/(?<![\w./-])(?:[A-Za-z]:)?\//g)) {
      paths.add(lead.slice(index).replace(/\\+(.)/g, '$1') + end);
    }
  }
  return [...paths].slice(0, MOST_GUESSES);
}
