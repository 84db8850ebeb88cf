import { lineAt, withoutBom } from '../core/text.ts';
import type { Origin, SetProblem } from './rule.ts';

const FRONTMATTER = /^---[ \t]*\r?\n[\s\S]{0,4000}?\n---/;
/** Cursor's and Copilot's names for `paths`, with a value that leaves out some files. */
const OTHER_SCOPING = /^(globs|applyTo):(?!(?:[\s"'[\]*/~-]|null|#.*$)*(?:^\w|$(?![\s\S])))/m;
const ALWAYS = /^(?:paths:|alwaysApply: *true)/m;

/** The rules of a scope that were meant for some files, and that the client sends in every turn. */
export function unscopedRules(origin: Origin): SetProblem[] {
  const rules = origin.layout === 'scope' ? origin.looseFiles.filter(({ path }) => path.startsWith('rules/')) : [];
  return rules.flatMap(({ path, read }) => {
    const [fields = ''] = FRONTMATTER.exec(withoutBom(read().toString())) ?? [];
    const scoping = ALWAYS.test(fields) ? null : OTHER_SCOPING.exec(fields);
    if (!scoping) return [];
    return {
      item: { name: path, path, origin },
      line: lineAt(fields, scoping.index),
      issue: `The client ignores "${scoping[1]}" on a rule, so it sends this one in every turn`,
      fix: 'Name the field paths.',
      severity: 'low',
      cause: 'rules with no paths',
    };
  });
}
