import type { Change } from './change.ts';

const SETTINGS = ['.coveragerc', 'pyproject.toml', 'setup.cfg', 'tox.ini'];
const OF_COVERAGE = /^\[(?:tool\.coverage\.|coverage:)?(?:run|report)\]/;
/** A list in brackets in TOML, and indented lines in the others. */
const OMIT = /^omit ?= ?(\[[^\]]*\]|.*(?:\n[ \t].*)*)/m;

/** Globs of the files that coverage.py is told to leave out. A change cannot add to them, since they are read from the base. */
export function omittedOnBase(change: Change): string[] {
  const sections = SETTINGS.flatMap((file) => change.read('base', file)?.split(/^(?=\[)/m) ?? []);
  const lists = sections.flatMap((section) => (OF_COVERAGE.test(section) && OMIT.exec(section)?.[1]) || []);
  const patterns = lists.flatMap((list) => list.replace(/#.*/g, '').match(/[\w*./-]+/g) ?? []);
  // There a star at either end crosses folders, and a path that starts outside the project names none of its files.
  return patterns
    .filter((pattern) => !/^\/|\.\./.test(pattern))
    .map((pattern) => pattern.replace(/^\*\//, '**/').replace(/\/\*$/, '/**'));
}
