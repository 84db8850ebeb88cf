import type { Item } from '../../../items/item.ts';
import { isInSample, teachesAuthoring } from '../../../items/references/read-surroundings.ts';
import { allowlistOf, toolName } from '../../../items/tools.ts';
import type { Document } from '../../../syntax/document.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { scopeSettingsOf } from '../../settings-files.ts';
import { weighUnreadFields } from '../../unread-fields.ts';

const ASKS = 'AskUserQuestion';
/** An order opens a line, a step or a clause. */
const OPENING = String.raw`(?:^[\W\d]{0,12}|[.:,]\W{0,3} )(?:always |then |first )?`;
const ORDERS_ASKING = new RegExp(String.raw`${OPENING}(?:use|call) (?:the )?\W{0,3}${ASKS}`, 'i');
const ORDERS_TOOL = new RegExp(
  String.raw`${OPENING}(?:Use|use) (?:the )?\W{0,3}(Bash|Write|Edit|WebFetch|WebSearch)\W{0,3} (?:tool|to) `,
);
/** The prompt knows that the tool may be absent, or leaves the call to someone else. */
const ALLOWS_FOR_IT =
  /\b(?:(?:un)?available|cannot|can't|not have|main (?:thread|agent|session)|parent|caller|orchestrator)\b/i;

function orderIn(document: Document, tool: string, isOrder: (text: string) => boolean): number | undefined {
  const lines = document.index.linesWith([tool], document.bodyLine);
  const textOf = (line: number): string => document.index.slice(line).slice(0, 1000);
  if (lines.some((line) => ALLOWS_FOR_IT.test(textOf(line)))) return undefined;
  return lines.find((line) => isOrder(textOf(line)) && !document.isFenced(line) && !isInSample(document, line));
}

/** A whole session can be run as an agent, and then has the tools of the main thread. */
function runsAsSession(agent: Item, { originOf }: Context): boolean {
  const origin = originOf(agent);
  const settings = origin ? [...scopeSettingsOf(origin).map(({ text }) => text), origin.read('settings.json')] : [];
  return (
    'initialPrompt' in agent.document.data ||
    /--agent\b|\bmain (?:thread|session)\b/.test(agent.document.text) ||
    settings.some((text) => /"agent"\s*:/.test(String(text)))
  );
}

function* missingTools(agent: Item, context: Context): Iterable<Problem> {
  const { document } = agent;
  if (!/AskUser|se (?:the )?\W{0,3}(?:Bash|Write|Edit|Web)/.test(document.body) || document.derived(teachesAuthoring))
    return;
  const asking = orderIn(document, ASKS, (text) => ORDERS_ASKING.test(text));
  if (asking !== undefined && !runsAsSession(agent, context))
    yield {
      line: asking,
      issue: `The prompt says to use ${ASKS}, which the client never gives to a subagent`,
      fix: 'Have the agent return its questions to its caller, or make this a skill.',
      cause: 'subagents that ask',
    };
  const allowed = allowlistOf(agent)?.map((entry) => toolName(entry).toLowerCase());
  // An agent with a memory is given the tools that write.
  const tools = ['Bash', 'WebFetch', 'WebSearch', ...('memory' in document.data ? [] : ['Write', 'Edit'])];
  for (const tool of tools.filter((name) => allowed?.includes(name.toLowerCase()) === false)) {
    const line = orderIn(document, tool, (text) => ORDERS_TOOL.exec(text)?.[1] === tool);
    if (line !== undefined)
      yield {
        line,
        issue: `The prompt says to use ${tool}, which "tools" leaves out`,
        cause: `agents without ${tool}`,
      };
  }
}

export const rule: Rule = {
  id: 'load/missing-tool',
  severity: 'medium',
  category: 'structure',
  summary:
    'An agent that is told to use a tool which its allowlist leaves out, or `AskUserQuestion`, which no subagent has.',
  reason: 'The call fails, so the agent skips that step or guesses the answer.',
  fix: 'Take the step out of the prompt, or list the tool if the agent is meant to have it.',
  appliesTo: ({ kind }) => kind === 'agent',
  check: (item: Item, context: Context) => weighUnreadFields(missingTools(item, context), item, context),
};

export const examples: Examples = {
  pass: {
    'agents/notes.md':
      '---\nname: notes\ndescription: Use when releasing.\ntools: Read\n---\n\nReturn your questions.\n',
  },
  fail: {
    'agents/notes.md':
      '---\nname: notes\ndescription: Use when releasing.\ntools: Read\n---\n\nUse AskUserQuestion if unsure.\n',
  },
};
