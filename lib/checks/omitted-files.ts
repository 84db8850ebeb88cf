import type { Change, Side } from './change.ts';

const SETTINGS = ['.coveragerc', 'pyproject.toml', 'setup.cfg', 'tox.ini'];
const OF_COVERAGE = /^\[(?:tool\.coverage\.|coverage:)?(?:run|report)\]/;
/** A list in brackets in TOML, and indented lines in the others. */
const OMIT = /^omit ?= ?(\[[^\]]*\]|.*(?:\n[ \t].*)*)/m;

/** A pattern of files in the project, with no other wildcard than a star. */
const PLAIN_PATTERN = /^(?!\/|.*\.\.)[\w*./-]+(?:\.py|\*)$/;

function patternsOn(side: Side, change: Change): string[] {
  const sections = SETTINGS.flatMap((file) => change.read(side, file)?.split(/^(?=\[)/m) ?? []);
  const lists = sections.flatMap((section) => (OF_COVERAGE.test(section) && OMIT.exec(section)?.[1]) || []);
  const entries = lists.flatMap((list) => list.replace(/^\[|\]$|[#;].*/g, '').split(/[,\n]/));
  return entries
    .map((entry) => entry.trim().replace(/^(["'])(.*)\1$/, '$2'))
    .filter((entry) => PLAIN_PATTERN.test(entry));
}

/** Globs of the files that coverage.py is told to leave out, both before and after the change. */
export function omittedFiles(change: Change): string[] {
  const kept = patternsOn('change', change);
  // For coverage.py, a star at either end crosses folders.
  return patternsOn('base', change)
    .filter((pattern) => kept.includes(pattern))
    .map((pattern) => pattern.replace(/^\*\//, '**/').replace(/\/\*$/, '/**'));
}
