import path from 'node:path';
import { rememberedFor } from '../../core/remembered.ts';
import type { Change, ChangedFile } from '../change.ts';
import { isShipped, languageOf } from '../file-roles.ts';
import { ships } from '../shipped-code.ts';
import { type Differences, joinDifferences, noDifferences } from './names.ts';

export interface ComparedNames extends Differences {
  /** How many changed files could bear on them. */
  files: number;
}

const JAVASCRIPT = /\.[cm]?[jt]sx?$|(^|\/)package\.json$/;
/** Nothing outside a Go module can import these. */
const GO_INTERNAL = /(^|\/)(internal|cmd)\/.*\.go$/;

function bearsOnNames({ path: file, role, base }: ChangedFile, change: Change): boolean {
  const name = base?.path ?? file;
  // A package.json says what is exported, and counts wherever code beside it would.
  if (path.posix.basename(name) === 'package.json') return isShipped(path.posix.join(name, '../index.js'));
  // Nothing imports a command that has no extension.
  return role === 'source' && ships(name, change) && languageOf(name) !== undefined;
}

async function compare(change: Change): Promise<ComparedNames> {
  const files = change.files.filter((file) => bearsOnNames(file, change));
  const named = (pattern: RegExp): ChangedFile[] => files.filter((file) => pattern.test(file.base?.path ?? file.path));
  const [javascript, python] = [named(JAVASCRIPT), named(/\.py$/)];
  const read = new Set([...javascript, ...python, ...named(GO_INTERNAL)]);
  const doubts = files.flatMap((file) =>
    file.base && !read.has(file) ? `${file.path}: the public names of this language are not read` : [],
  );
  const parts: Differences[] = [{ ...noDifferences(), doubts }];
  // The parsers are large, so each is loaded only for a change in its language.
  if (javascript.length > 0)
    parts.push((await import('./compare-javascript.ts')).compareJavaScript(change, javascript));
  if (python.length > 0) parts.push((await import('./compare-python.ts')).comparePython(change, python));
  return { ...joinDifferences(parts), files: files.filter(({ role }) => role === 'source').length };
}

/** What the change does to the names that the project's callers import. It reads the code, and runs none of it. */
export const comparePublicNames = rememberedFor(compare);
