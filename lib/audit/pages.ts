import { Document } from '../items/document.ts';
import type { Item } from '../items/item.ts';

/** A Markdown file of an item. `file` is unset for the entry file. */
export interface Page {
  file?: string;
  document: Document;
}

const TEMPLATE = /template|boilerplate|skeleton|(?:^|\/)(?:assets|examples?)\//i;

/** The Markdown files beside the entry file that have a sign of what is sought, but not templates, which are meant to have gaps. */
export function* otherPagesWith(
  hasSign: (text: string) => boolean,
  item: Item,
  wanted = (_: string): boolean => true,
): Generator<Page> {
  for (const { path, read } of item.files) {
    if (!path.endsWith('.md') || !wanted(path) || TEMPLATE.test(path) || !hasSign(read().toString('latin1'))) continue;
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
