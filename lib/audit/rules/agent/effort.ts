import { textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import { isAgent } from '../../house/agents.ts';
import { rewriteLines } from '../../house/edit.ts';
import { label, labelled } from '../../house/prose.ts';
import type { Examples, FixOutcome, Problem, Rule } from '../../rule.ts';

const BANDS: Record<string, string> = { haiku: 'low', sonnet: 'medium', opus: 'high' };
const IN_BODY = label('(?:reasoning )?effort(?: band| level)?');

function bandOf(item: Item): string | undefined {
  return BANDS[/haiku|sonnet|opus/.exec(textField(item, 'model')?.toLowerCase() ?? '')?.[0] ?? ''];
}

function frontmatterProblem(item: Item): Problem | undefined {
  const { document } = item;
  if ('effort' in document.data) {
    const effort = textField(item, 'effort') ?? '';
    if (Object.values(BANDS).includes(effort)) return undefined;
    return {
      issue: `\`effort\` is "${effort}"`,
      line: document.lineOf('effort'),
      fix: 'Use `low`, `medium` or `high`.',
    };
  }
  const band = bandOf(item);
  if (!band) return { issue: 'It sets no `effort`' };
  return {
    issue: `It sets no \`effort\`; the band of \`model: ${textField(item, 'model')}\` is ${band}`,
    line: document.lineOf('model'),
    fix: `Add \`effort: ${band}\` to the frontmatter.`,
  };
}

export const rule: Rule = {
  id: 'agent/effort',
  severity: 'medium',
  category: 'performance',
  summary: 'An agent sets `effort` to `low`, `medium` or `high`, in its frontmatter only.',
  reason: 'The client reads the effort from the frontmatter. Without it the agent inherits whatever the session has.',
  fix: 'Add `effort: low`, `medium` or `high` to the frontmatter.',
  appliesTo: isAgent,
  *check(item: Item): Iterable<Problem> {
    const problem = frontmatterProblem(item);
    if (problem) yield problem;
    const restated = labelled(item.document, IN_BODY);
    if (restated && /^(?:low|medium|high)\b/i.test(restated.value)) {
      yield {
        issue: 'The body states the effort, which only the frontmatter sets',
        line: restated.line,
        fix: 'Remove the line.',
      };
    }
  },
  autofix(item: Item): FixOutcome {
    const { document } = item;
    const band = bandOf(item);
    if ('effort' in document.data) return { skipped: 'only its author can say which effort is meant' };
    if (!band) return { skipped: 'it names no model tier to take the band from' };
    const model = document.frontmatter?.entries.find(({ key }) => key === 'model');
    const last = model && model.line + model.lines.length - 1;
    const text = rewriteLines(document, (old, line) => (line === last ? `${old}\neffort: ${band}` : old));
    return { text, done: `added \`effort: ${band}\`` };
  },
};

export const examples: Examples = {
  pass: {
    'agents/tester.md':
      '---\nname: tester\ndescription: Use when testing.\nmodel: sonnet\neffort: medium\n---\nWrite tests.\n',
  },
  fail: {
    'agents/tester.md': '---\nname: tester\ndescription: Use when testing.\nmodel: sonnet\n---\nWrite tests.\n',
  },
};
