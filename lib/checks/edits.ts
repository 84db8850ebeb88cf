import type { Change, ChangedFile, Hunk, Side } from './change.ts';

/** A run of lines that the change edits, as it was and as it is. */
export interface Edit {
  file: string;
  before: string[];
  after: string[];
}

/** The edits of a file that the base has. A new file has none. */
export function editsOf(file: ChangedFile, change: Change): Edit[] {
  if (!file.base) return [];
  const linesOn = (side: Side): string[] => ((file[side] && change.read(side, file[side].path)) ?? '').split('\n');
  const lines = { base: linesOn('base'), change: linesOn('change') };
  const part = (side: Side, hunk: Hunk): string[] => lines[side].slice(hunk[side].start - 1, hunk[side].end - 1);
  return change
    .hunksOf(file.path)
    .map((hunk) => ({ file: file.path, before: part('base', hunk), after: part('change', hunk) }));
}
