import { Document } from '../items/document.ts';
import type { Item } from '../items/item.ts';

/** A Markdown file of an item. `file` is unset for the entry file. */
export interface Page {
  file?: string;
  document: Document;
}

const TEMPLATE = /template|boilerplate|skeleton|(?:^|\/)(?:assets|examples?)\//i;

/** The entry file and the other Markdown files that have a `sign`, but not templates, which are meant to have gaps. */
export function* pagesWith(sign: RegExp, item: Item, wanted = (_: string): boolean => true): Generator<Page> {
  if (sign.test(item.document.text)) yield { document: item.document };
  for (const { path, read } of item.files) {
    if (!path.endsWith('.md') || !wanted(path) || TEMPLATE.test(path) || !sign.test(read().toString('latin1')))
      continue;
    // Only the body is of interest, and frontmatter that is left unread cannot be past a limit.
    yield { file: path, document: new Document(read().toString().replace('---', '- -'), path) };
  }
}

export function withoutCodeSpans(line: string): string {
  if (!line.includes('`')) return line;
  return line
    .split(/`+/)
    .filter((_, at) => at % 2 === 0)
    .join(' ');
}
