import { scanMarkdown } from './markdown.ts';

/** An `@path` in a file of instructions, which the client replaces with that file. */
export interface Import {
  target: string;
  line: number;
}

const IMPORT = /(?<=^|\s)@((?:[^\s\\]|\\ ){1,400})/g;

/** The client leaves alone an `@path` in a fence or a code span. */
export function importsOf(text: string): Import[] {
  if (!text.includes('@')) return [];
  const lines = text.split(/\r?\n/);
  const { fenced } = scanMarkdown(lines);
  return lines.flatMap((content, at) => {
    const found = fenced[at + 1] ? [] : [...content.replace(/`[^`]*`/g, '').matchAll(IMPORT)];
    return found.map(([, target = '']) => ({ target: target.replaceAll('\\ ', ' '), line: at + 1 }));
  });
}
