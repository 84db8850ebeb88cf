import type { Item } from '../../../items/item.ts';
import { isTeamAgent } from '../../house/agents.ts';
import { insertFirstSection, placeholder } from '../../house/edit.ts';
import { listEntry, proseLines, sectionOf, titleLine } from '../../house/prose.ts';
import type { Examples, FixOutcome, Problem, Rule } from '../../rule.ts';

const TITLE = /^output discipline\b/i;
const STOCK_PHRASE = 'plans, designs, ADRs, reports';

export const rule: Rule = {
  id: 'agent/output-discipline',
  severity: 'high',
  category: 'structure',
  summary: 'A team agent has an `## Output discipline` section of its own.',
  reason: 'It keeps long deliverables out of the conversation, where every later turn pays for them.',
  fix: 'Add `## Output discipline`: what this agent writes to files, and what it says in chat.',
  appliesTo: isTeamAgent,
  *check({ document }: Item): Iterable<Problem> {
    const section = sectionOf(document, TITLE);
    if (!section) {
      yield { issue: 'It has no `## Output discipline` section', line: titleLine(document) };
      return;
    }
    const lines = proseLines(document, section.line + 1, section.endLine);
    const first = lines.findIndex((line) => listEntry(line) !== undefined);
    if (!lines[first]?.includes(STOCK_PHRASE)) return;
    yield {
      issue: `Its first bullet has the stock phrase "${STOCK_PHRASE}"`,
      line: section.line + first + 1,
      severity: 'medium',
      fix: 'Name what this agent produces.',
    };
  },
  autofix({ document }: Item): FixOutcome {
    if (sectionOf(document, TITLE)) return { skipped: 'only its author can replace the stock phrase' };
    const section = `## Output discipline\n\n- ${placeholder('say what this agent writes to files, and what it says in chat.')}`;
    return { text: insertFirstSection(document, section), done: 'added `## Output discipline`, which needs finishing' };
  },
};

export const examples: Examples = {
  pass: {
    'agents/tester.md':
      '---\nname: tester\ndescription: Use when testing.\n---\n## Output discipline\n\n- Write test plans to files.\n\n## Behavioral Guidelines\n\n- Ask before deleting a test.\n',
  },
  fail: {
    'agents/tester.md':
      '---\nname: tester\ndescription: Use when testing.\n---\n## Behavioral Guidelines\n\n- Ask before deleting a test.\n',
  },
};
