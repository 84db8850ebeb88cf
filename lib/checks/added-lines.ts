import type { Change } from './change.ts';

/** The text of each line that the change adds to a file, or alters in it. */
export function addedLines(change: Change, file: string): string[] {
  const lines = change.read('change', file)?.split('\n') ?? [];
  return change.linesOf(file).map((line) => lines[line - 1] ?? '');
}
