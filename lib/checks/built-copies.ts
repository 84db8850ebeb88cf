import path from 'node:path';
import { addedLines } from './added-lines.ts';
import type { Change } from './change.ts';
import { packageOn } from './toolchains/node.ts';
import { unmatched } from './unmatched.ts';

/** A build takes out types and fills in templates, so it keeps most words of an edit and not all of them. */
const KEPT_SHARE = 0.7;

function addedWords(change: Change, file: string): string[] {
  return addedLines(change, file).flatMap((line) => line.match(/[\w$]+/g) ?? []);
}

/** Whether the package lists its files, and no entry of the list can take this one in. */
function isUnpublished(file: string, change: Change): boolean {
  const { files, main } = packageOn('change', change);
  if (!Array.isArray(files)) return false;
  const starts = [...files, main ?? []].flat().map((entry) => `${entry}`.replace(/^\.?\/|[*{].*/g, ''));
  return !starts.some((start) => file.startsWith(start));
}

/**
 * The one of `candidates` that a source is built into, in a package that commits its build and publishes that alone.
 * The build has the name of its source, and the change makes the same edit in both.
 */
export function builtCopyOf(source: string, candidates: string[], change: Change): string | undefined {
  if (!/\.[cm]?[jt]sx?$/.test(source) || !isUnpublished(source, change)) return undefined;
  const words = addedWords(change, source);
  return candidates.find((file) => {
    if (path.posix.parse(file).name !== path.posix.parse(source).name || isUnpublished(file, change)) return false;
    const [lost] = unmatched(words, addedWords(change, file), String);
    return lost.length <= (1 - KEPT_SHARE) * words.length;
  });
}
