import type { Item } from '../../../items/item.ts';
import { isReviewAgent } from '../../house/agents.ts';
import { append, placeholder } from '../../house/edit.ts';
import { says, sectionOf, titleLine } from '../../house/prose.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const TITLE = /\b(?:ignores?|out of scope|not in scope|non-goals|(?:does|do) not (?:do|check|flag|review|cover))\b/i;
const IN_PROSE = /^[*_]{0,2}(?:ignore|out of scope)[*_]{0,2}:|\b(?:handled by|covered by|left to) (?:an)?other\b/im;

export const rule: Rule = {
  id: 'review/ignore',
  severity: 'medium',
  category: 'structure',
  summary: 'A review agent says what it leaves to others.',
  reason: 'Reviewers with no borders report the same fault several times.',
  fix: 'Add `## Ignore`, naming what other agents cover.',
  appliesTo: isReviewAgent,
  *check({ document }: Item): Iterable<Problem> {
    if (sectionOf(document, TITLE) || says(document, IN_PROSE)) return;
    yield { issue: 'It does not say what it leaves to other agents', line: titleLine(document) };
  },
  autofix: ({ document }) => ({
    text: append(document, `## Ignore\n\n${placeholder('name what this agent leaves to others.')}`),
    done: 'added `## Ignore`, which needs finishing',
  }),
};

export const examples: Examples = {
  pass: {
    'agents/test-review.md':
      '---\nname: test-review\ndescription: Use when testing.\n---\n## Ignore\n\nNaming and security.\n',
  },
  fail: {
    'agents/test-review.md':
      '---\nname: test-review\ndescription: Use when testing.\n---\n## Detect\n\n- A test with no assertion\n',
  },
};
