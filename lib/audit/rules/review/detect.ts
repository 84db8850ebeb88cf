import type { Item } from '../../../items/item.ts';
import { isReviewAgent } from '../../house/agents.ts';
import { sectionsOf, textUnder, titleLine } from '../../house/prose.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const TITLE = /\b(?:detect\w*|flags?|checks?|checklist|looks? for|review criteria|what to (?:review|find|report))\b/i;
const OPPOSITE = /\b(?:not|never)\b|n't\b/i;

export const rule: Rule = {
  id: 'review/detect',
  severity: 'medium',
  category: 'structure',
  summary: 'A review agent has a section that lists what it flags.',
  reason: 'A reviewer with no list reports whatever it happens to notice.',
  fix: 'Add `## Detect`, with the faults to flag.',
  appliesTo: isReviewAgent,
  *check({ document }: Item): Iterable<Problem> {
    const sections = sectionsOf(document, TITLE).filter(({ title }) => !OPPOSITE.test(title));
    const [first] = sections;
    if (!first) yield { issue: 'No section lists what it flags', line: titleLine(document) };
    else if (!sections.some((section) => textUnder(document, section).trim())) {
      yield { issue: `The section "${first.title}" is empty`, line: first.line, fix: 'List the faults to flag.' };
    }
  },
};

export const examples: Examples = {
  pass: {
    'agents/test-review.md':
      '---\nname: test-review\ndescription: Use when testing.\n---\n## Detect\n\n- A test with no assertion\n',
  },
  fail: {
    'agents/test-review.md': '---\nname: test-review\ndescription: Use when testing.\n---\nReview the tests.\n',
  },
};
