import path from 'node:path';
import { addedLines } from './added-lines.ts';
import type { Change } from './change.ts';
import { packageOn } from './toolchains/node.ts';
import { unmatched } from './unmatched.ts';

/** A build takes out types and fills in templates, so it keeps most words of an edit and not all of them. */
const KEPT_SHARE = 0.7;
const WORD = /[\w$]+/g;
/** It keeps every branch and operator, unless it is out of date. */
const LOGIC = /\b(?:if|else|for|while|case|catch|return|throw)\b|(?<= )(?:[<>]=?|[!=]==?|&&|\|\||[-+*/%])(?= )/g;

/** The share of what `pattern` finds in the edit of `source` that the edit of `copy` has too. */
function keptShare(pattern: RegExp, source: string, copy: string, change: Change): number {
  const foundIn = (file: string): string[] => addedLines(change, file).join('\n').match(pattern) ?? [];
  const written = foundIn(source);
  const [lost] = unmatched(written, foundIn(copy), String);
  return lost.length === 0 ? 1 : 1 - lost.length / written.length;
}

/** Whether the package lists its files, and neither its `main` nor an entry of the list takes this one in. */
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
  return candidates.find((file) => {
    if (path.posix.parse(file).name !== path.posix.parse(source).name || isUnpublished(file, change)) return false;
    return keptShare(LOGIC, source, file, change) === 1 && keptShare(WORD, source, file, change) >= KEPT_SHARE;
  });
}
