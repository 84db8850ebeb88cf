import { parseOrNothing } from '../core/json.ts';
import type { Change, Side } from './change.ts';

const RUNTIME = '(?:node(?:\\.?js)?|py(?:thon|py)?)';

/** "Require Node.js 20", "Drop support for Python 3.8" and "Remove the py2 fallback", but not "Require tomli on Python 3.10". */
export const DROPS_A_RUNTIME = new RegExp(
  `\\b(?:drop|remov|requir(?!\\w* \\S+ (?:on|under|for) )|minimum)\\w* (?:[\\w.-]+ ){0,4}(?:${RUNTIME} ?[<>=v ]*\\d|${RUNTIME} versions?\\b|(?:old|older|legacy|eol|unsupported) ${RUNTIME}\\b)`,
  'i',
);

const PYTHON_RANGE = /^[ \t]*(?:requires-python|python_requires|python) ?= ?["']?([<>=~^][^"'\n]*)/m;

function rangeOn(side: Side, file: string, change: Change): string | undefined {
  const text = change.read(side, file) ?? '';
  if (file === 'package.json') return parseOrNothing<{ engines?: { node?: string } }>(text)?.engines?.node;
  return PYTHON_RANGE.exec(text)?.[1];
}

/** A line of evidence for each manifest that now asks for other versions of Node or Python. */
export function runtimeChanges(change: Change): string[] {
  return change.files.flatMap(({ path: file }) => {
    if (!/^(package\.json|pyproject\.toml|setup\.(py|cfg))$/.test(file)) return [];
    const [before, after] = [rangeOn('base', file, change), rangeOn('change', file, change)];
    if (after === undefined || after === before) return [];
    const runtime = file === 'package.json' ? 'Node' : 'Python';
    return `${file} now requires ${runtime} ${after}${before ? `, and not ${before}` : ''}. That alone is no break of the API`;
  });
}
