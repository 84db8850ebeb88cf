import { textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

/** `CI/CD Engineer` is a title. What starts at a root, or has a `..` step, is a path. */
const LEAVES = /^(?:[\\/]|~[\\/]|[a-z]:[\\/]|\.$)|(?:^|[\\/])\.\.(?:[\\/]|$)|\0/i;

/** People write a command's name as it is typed, with its slash. An install names it by its file or folder. */
function nameOf(item: Item): string | undefined {
  const name = textField(item, 'name')?.trim();
  const isTyped = item.kind === 'command' || (item.kind === 'skill' && /^\/[\w:-]+$/.test(name ?? ''));
  return isTyped && !item.native ? name?.replace(/^\//, '') : name;
}

export const rule: Rule = {
  id: 'security/path',
  severity: 'critical',
  category: 'security',
  summary: 'A name or a symbolic link that leaves the item. It cannot be allowed, waived or turned off.',
  reason: "Such a name asks for a write outside the scope, and such a link would copy in a file of the person's own.",
  fix: 'Use a name of letters, digits and hyphens.',
  appliesTo: ({ kind }) => kind !== 'hook',
  *check(item: Item): Iterable<Problem> {
    const name = nameOf(item);
    if (name && LEAVES.test(name)) {
      yield { line: item.document.lineOf('name'), issue: `The name "${name}" is a path that leaves the item's folder` };
    }
    for (const { path, target } of item.escapes) {
      const fix = 'Replace the link with a copy of what the item needs.';
      yield { file: path, issue: `${path} is a link to ${target}, outside the source`, fix };
    }
  },
};

export const examples: Examples = {
  pass: { 'skills/notes/SKILL.md': '---\nname: notes\ndescription: Use when releasing.\n---\n\nWrite the notes.\n' },
  fail: {
    'skills/notes/SKILL.md': '---\nname: ../../outside\ndescription: Use when releasing.\n---\n\nWrite the notes.\n',
  },
};
