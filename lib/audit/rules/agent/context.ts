import type { Item } from '../../../items/item.ts';
import { isAgent } from '../../house/agents.ts';
import { label, labelled, titleLine } from '../../house/prose.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const LABEL = label('context needs');
const KNOWN = /^(?:diff-only|full-file|project-structure)(?![a-z|-])/i;

export const rule: Rule = {
  id: 'agent/context',
  severity: 'medium',
  category: 'performance',
  summary: 'An agent says `Context needs:` `diff-only`, `full-file` or `project-structure`.',
  reason: 'Whoever starts it can then pass no more than it needs.',
  fix: 'Add the line `Context needs: diff-only`, `full-file` or `project-structure`.',
  appliesTo: isAgent,
  *check({ document }: Item): Iterable<Problem> {
    const needs = labelled(document, LABEL);
    if (!needs) yield { issue: 'It has no `Context needs:` line', line: titleLine(document) };
    else if (!KNOWN.test(needs.value)) {
      const fix = 'Use `diff-only`, `full-file` or `project-structure`.';
      yield { issue: `\`Context needs:\` is "${needs.value.slice(0, 60)}"`, line: needs.line, fix };
    }
  },
};

export const examples: Examples = {
  pass: {
    'agents/tester.md': '---\nname: tester\ndescription: Use when testing.\n---\nContext needs: diff-only\n',
  },
  fail: {
    'agents/tester.md': '---\nname: tester\ndescription: Use when testing.\n---\nContext needs: everything\n',
  },
};
