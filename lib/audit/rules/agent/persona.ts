import type { Item } from '../../../items/item.ts';
import { isTeamAgent } from '../../house/agents.ts';
import { firstSectionLine, insertAfterTitle, placeholder } from '../../house/edit.ts';
import { proseLines, titleLine, titleOf } from '../../house/prose.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

export const rule: Rule = {
  id: 'agent/persona',
  severity: 'high',
  category: 'structure',
  summary: 'A team agent opens with a paragraph that starts `You are`.',
  reason: 'Lists of duties do not tell the model who it is, or how to weigh them.',
  fix: 'Write a `You are ...` paragraph between the title and the first `##`.',
  appliesTo: isTeamAgent,
  *check({ document }: Item): Iterable<Problem> {
    const opening = proseLines(document, (titleOf(document)?.line ?? 0) + 1, firstSectionLine(document) - 1);
    if (opening.some((line) => /^ {0,3}[*_]{0,2}You are\b/.test(line))) return;
    yield { issue: 'No `You are` paragraph comes before its first section', line: titleLine(document) };
  },
  autofix: ({ document }) => ({
    text: insertAfterTitle(document, `You are ${placeholder('finish this with who the agent is and how it thinks.')}`),
    done: 'added a persona, which needs finishing',
  }),
};

export const examples: Examples = {
  pass: {
    'agents/tester.md':
      '---\nname: tester\ndescription: Use when testing.\n---\n# Tester\n\nYou are a tester who trusts only what has run.\n\n## Behavioral Guidelines\n\n- Ask before deleting a test.\n',
  },
  fail: {
    'agents/tester.md':
      '---\nname: tester\ndescription: Use when testing.\n---\n# Tester\n\n## Behavioral Guidelines\n\n- Ask before deleting a test.\n',
  },
};
