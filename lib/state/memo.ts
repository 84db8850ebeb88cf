import fs from 'node:fs';
import { statOf, writeAtomically } from '../core/disk.ts';

// A memo is an answer, with the stamp of every path that it was worked out from. It serves only what reads: nothing that
// writes trusts a stamp. A stamp holds the change time, which no program can set back.

interface Memo<T> {
  key: string;
  paths: string[];
  stamps: number[];
  answer: T;
}

function stampOf(stat: fs.Stats | undefined): number[] {
  return stat ? [stat.ctimeMs, stat.ino, stat.size] : [0, 0, 0];
}

/** The answer, if it was worked out for this key and none of its paths has changed since. */
export function recall<T>(file: string, key: string): T | undefined {
  try {
    const { paths, stamps, answer, ...memo }: Memo<T> = JSON.parse(fs.readFileSync(file, 'utf8'));
    const unchanged = (path: string, at: number): boolean =>
      stampOf(statOf(path)).every((part, index) => part === stamps[3 * at + index]);
    return memo.key === key && paths.length > 0 && paths.every(unchanged) ? answer : undefined;
  } catch {
    return undefined;
  }
}

/** `startedAt` is when the work on the answer began. A memo is only ever a shortcut, so failing to save one is fine. */
export function remember<T>(file: string, key: string, touched: Iterable<string>, answer: T, startedAt: number): void {
  const paths = [...new Set(touched)];
  const stats = paths.map(statOf);
  // A second change within one tick of the file system's clock would leave the same stamp.
  const isRecent = ({ ctimeMs }: fs.Stats): boolean => ctimeMs > startedAt - (ctimeMs % 1000 === 0 ? 2000 : 20);
  if (stats.some((stat) => stat && isRecent(stat))) return;
  try {
    writeAtomically(file, JSON.stringify({ key, paths, stamps: stats.flatMap(stampOf), answer } satisfies Memo<T>));
  } catch {
    // The next run does the work again.
  }
}
