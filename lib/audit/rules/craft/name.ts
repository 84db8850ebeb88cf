import { textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

function kebabCase(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-') ?? '';
}

export const rule: Rule = {
  id: 'craft/name',
  severity: 'low',
  category: 'consistency',
  summary: 'A name is in kebab-case.',
  reason: 'People type it, and other clients accept nothing else.',
  fix: 'Use lower-case letters and digits, joined by hyphens.',
  appliesTo: (item) => item.kind === 'agent' || item.kind === 'skill',
  *check(item: Item): Iterable<Problem> {
    const name = textField(item, 'name') ?? item.name;
    const wanted = kebabCase(name);
    if (name === wanted) return;
    const fix = wanted ? `Call it \`${wanted}\`.` : undefined;
    yield { issue: `The name "${name}" is not in kebab-case`, line: item.document.lineOf('name'), fix };
  },
};

export const examples: Examples = {
  pass: {
    'agents/test-writer.md': '---\nname: test-writer\ndescription: Use when testing.\n---\nWrite tests.\n',
  },
  fail: {
    'agents/Test_Writer.md': '---\nname: Test_Writer\ndescription: Use when testing.\n---\nWrite tests.\n',
  },
};
