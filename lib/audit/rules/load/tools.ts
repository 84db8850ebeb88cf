import { nearest } from '../../../core/nearest.ts';
import { someOf } from '../../../core/text.ts';
import type { Item } from '../../../items/item.ts';
import {
  CLIENT_TOOLS,
  correctCase,
  isClientTool,
  isProgram,
  misnamedToolsKey,
  RETIRED_TOOLS,
  splitTools,
  toolName,
} from '../../../items/tools.ts';
import { editsCode } from '../../agent-job.ts';
import { repairOr } from '../../repair-fix.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { weighUnreadFields } from '../../unread-fields.ts';

/** In the client's docs, but it resolves to nothing, so it cannot be the tool that lets an agent start. */
const INERT_TOOL = 'TodoWrite';
/** The client has it, and offers it only to someone who has signed in to claude.ai. */
const GATED_TOOL = 'DesignSync';
const MOST_NAMED = 6;
const NAMES_COMMAND = /(?<![^\s`"'(])\/[a-z][\w:-]*(?![\w/.])|slash ?command|\bskill/i;
/** Other clients' names for work that one of this client's tools does. */
const OTHER_NAMES: [names: RegExp, tool: string][] = [
  [/^(?:Search(?:Code(?:base)?|Files?)?|(?:Codebase|Semantic)Search|Find)$/, 'Grep'],
  [/^(?:View|ReadFile)$/, 'Read'],
  [/^(?:Create|WriteFile)$/, 'Write'],
  [/^(?:StrReplace|Replace|Update)$/, 'Edit'],
  [
    /^(?:Shell|Terminal|Git(?:(?!Hub|Lab)[A-Z][a-z]+)?|RunCommand|Search(?:Code(?:base)?|Files?)?|Find|List(?:Dir)?)$/,
    'Bash',
  ],
  [/^List(?:Dir)?$/, 'Glob'],
  [/^Fetch$/, 'WebFetch'],
];

function isUnknown(entry: string): boolean {
  return !isClientTool(entry) && entry !== GATED_TOOL;
}

/** The client tool that an entry such as `Raed` was meant for: one slip away, so that advice never grants another tool. */
function meantTool(entry: string): string | undefined {
  if (!/^[A-Z]/.test(entry) || RETIRED_TOOLS.has(entry)) return correctCase(entry);
  const name = toolName(entry);
  const near = nearest(name, CLIENT_TOOLS);
  return correctCase(entry) ?? (near && near[0] === name[0] && isOneSlip(name, near) ? near : undefined);
}

/** One letter is added, left out or wrong, or two are swapped. */
function isOneSlip(typed: string, tool: string): boolean {
  const at = [...typed].findIndex((letter, index) => letter !== tool[index]);
  const [rest, right] = [typed, tool].map((word) => word.slice(at === -1 ? typed.length : at)) as [string, string];
  const swapped = `${rest[1]}${rest[0]}${rest.slice(2)}`;
  return [rest.slice(1), swapped].includes(right) || [rest, rest.slice(1)].includes(right.slice(1));
}

/** A retired name whose work is done by another tool on the list. Stopping a background shell, or looking up a tool, is never the job itself. */
function isHarmless(entry: string, entries: readonly string[]): boolean {
  const successors = RETIRED_TOOLS.get(entry === 'ls' ? 'LS' : toolName(entry)) ?? [];
  return (
    /^(?:Kill(?:Shell|Bash)|BashOutput|TodoRead|MCPSearch)$/.test(entry) ||
    entries.some((listed) => successors.includes(toolName(listed)))
  );
}

/** Such as `eslint`. The tools of MCP servers have underscores. */
function isCommandName(entry: string): boolean {
  return /^[a-z][a-z\d.+-]*$/.test(entry) && isProgram(entry);
}

function adviceFor(unknown: readonly string[], entries: readonly string[]): string | undefined {
  const spare = unknown.filter((entry) => isHarmless(entry, entries));
  const meant = unknown.flatMap((entry) => {
    const tool = spare.includes(entry) ? undefined : (RETIRED_TOOLS.get(entry)?.[0] ?? meantTool(entry));
    return tool ? `${tool} for ${entry}` : [];
  });
  const advice = [
    ...(meant.length > 0 ? [`Write ${meant.join(', ')}.`] : []),
    ...(spare.length > 0 ? [`Remove ${spare.join(', ')}, which the client has retired.`] : []),
  ];
  return advice.join(' ') || undefined;
}

function* inAllowlist(item: Item): Iterable<Problem> {
  const { native, document } = item;
  const listed = splitTools(document.data.tools);
  const entries = native ? listed.filter((entry) => !isProgram(entry) || meantTool(entry)) : listed;
  const unknown = entries.filter(isUnknown);
  const found = { line: document.lineOf('tools'), fix: adviceFor(unknown, entries) };
  const names = someOf(unknown, MOST_NAMED);

  if (entries.length > 0 && entries.every((entry) => entry === INERT_TOOL || isUnknown(entry))) {
    const issue = `The client knows none of the tools (${someOf(entries, MOST_NAMED)}), so it refuses to start the agent`;
    yield { ...found, issue };
  } else if (native && unknown.some(correctCase)) {
    yield { ...found, issue: `Tool names are case-sensitive, so the client does not know ${names}` };
  } else if (unknown.length > 0) {
    const fix = found.fix ?? 'Remove the name. An MCP tool is mcp__server__tool, and a program is run through Bash.';
    const isSpare = (entry: string): boolean =>
      isHarmless(entry, entries) ||
      OTHER_NAMES.some(([names, tool]) => names.test(entry) && entries.includes(tool)) ||
      (/^Team(?:Create|Delete)$/.test(entry) && !document.body.includes(entry)) ||
      (entry === 'SlashCommand' && !NAMES_COMMAND.test(document.body)) ||
      (entry === 'MultiEdit' && entries.includes('Write') && !editsCode(item));
    const lost = someOf(
      unknown.filter((entry) => !isSpare(entry)),
      MOST_NAMED,
    );
    if (entries.includes('Bash') && unknown.every((entry) => isSpare(entry) || isCommandName(entry)) && lost) {
      const issue = `The client ignores ${lost}, which it does not know as tools`;
      yield { ...found, issue, fix, severity: 'low', cause: 'programs listed as tools' };
    } else if (lost) {
      const issue = `The client does not know ${lost}, so the agent goes without`;
      yield { ...found, issue, fix, severity: 'low', cause: `unknown tools ${lost}` };
    } else
      yield {
        ...found,
        issue: `The client ignores ${names}, and the agent loses nothing that its job needs`,
        severity: 'info',
      };
  }

  const limited = entries.length > 0 || ('tools' in document.data && listed.length === 0);
  const delegates = entries.some((entry) => /^(?:Agent|Task|\*)$/i.test(toolName(entry)));
  if (document.data.type === 'orchestrator' && limited && !delegates) {
    const issue = 'The allowlist lacks Agent, so this orchestrator cannot start its subagents';
    yield { line: found.line, issue, fix: 'Add Agent to "tools".' };
  }
}

function* problemsOf(item: Item): Iterable<Problem> {
  const { document } = item;
  yield* inAllowlist(item);
  if (document.data.tools === null) {
    const issue = '"tools" has no value, so the agent gets no tool, though the client lists it as having all';
    yield { line: document.lineOf('tools'), issue, fix: 'List its tools, or write [] for none.', severity: 'medium' };
  }
  const misnamed = misnamedToolsKey(item);
  if (misnamed !== undefined) {
    const hasTools = 'tools' in document.data;
    yield {
      line: document.lineOf(misnamed),
      issue: `The client ignores "${misnamed}" on an agent${hasTools ? '' : ', so nothing limits its tools'}`,
      fix: hasTools ? 'Move its entries to "tools".' : 'Rename it to "tools".',
      severity: 'medium',
      // Each agent with no limit is a risk of its own. A second list beside the right one is a habit.
      cause: hasTools ? `${misnamed} beside tools` : undefined,
    };
  }
}

export const rule: Rule = {
  id: 'load/tools',
  severity: 'high',
  category: 'structure',
  summary:
    "An allowlist with no tool that the client knows; a native agent's tool in the wrong case; an orchestrator's " +
    'allowlist that lacks `Agent`. WARN for single unknown names, and for `allowed-tools` on an agent. ' +
    'Info: a retired name, or one of another client, whose work another listed tool does.',
  reason: 'The client lists such an agent and then refuses to start it, or starts it without the tool.',
  fix: 'List client tools, such as Read, Grep and Bash. A program is run through Bash.',
  reads: 'both',
  appliesTo: ({ kind }) => kind === 'agent',
  check: (item: Item, context: Context) => weighUnreadFields(problemsOf(item), item, context),
  autofix: repairOr('only its author can say which tools the agent should have'),
};

export const examples: Examples = {
  pass: {
    'agents/finder.md': '---\nname: finder\ndescription: Use when searching.\ntools: Read, Grep\n---\n\nFind it.\n',
  },
  fail: {
    'agents/finder.md': '---\nname: finder\ndescription: Use when searching.\ntools: read, grep\n---\n\nFind it.\n',
  },
};
