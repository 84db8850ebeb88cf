import { nearest } from '../../../core/nearest.ts';
import type { Item } from '../../../items/item.ts';
import { CLIENT_TOOLS, correctCase, isClientTool, isProgram, splitTools, toolName } from '../../../items/tools.ts';
import { repairOr } from '../../repair-fix.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

/** In the client's docs, but it resolves to nothing, so it cannot be the tool that lets an agent start. */
const INERT_TOOL = 'TodoWrite';

/** The client tool that an entry such as `Raed` was meant for. Programs are named in lower case. */
function meantTool(entry: string): string | undefined {
  if (!/^[A-Z]/.test(entry)) return correctCase(entry);
  const near = nearest(toolName(entry), CLIENT_TOOLS);
  return correctCase(entry) ?? (near?.[0] === entry[0] ? near : undefined);
}

function adviceFor(unknown: readonly string[]): string | undefined {
  const meant = unknown.flatMap((entry) => (meantTool(entry) ? `${meantTool(entry)} for ${entry}` : []));
  return meant.length > 0 ? `Write ${meant.join(', ')}.` : undefined;
}

function* inAllowlist(item: Item): Iterable<Problem> {
  const { native, document } = item;
  const listed = splitTools(document.data.tools);
  const entries = native ? listed.filter((entry) => !isProgram(entry) || meantTool(entry)) : listed;
  const unknown = entries.filter((entry) => !isClientTool(entry));
  const found = { line: document.lineOf('tools'), fix: adviceFor(unknown) };
  const names = unknown.join(', ');

  if (entries.length > 0 && entries.every((entry) => entry === INERT_TOOL || !isClientTool(entry))) {
    const issue = `The client knows none of the tools (${entries.join(', ')}), so it refuses to start the agent`;
    yield { ...found, issue };
  } else if (native && unknown.some(correctCase)) {
    yield { ...found, issue: `Tool names are case-sensitive, so the client does not know ${names}` };
  } else if (unknown.length > 0) {
    const fix = found.fix ?? 'Remove the name. An MCP tool is mcp__server__tool, and a program is run through Bash.';
    yield { ...found, issue: `The client does not know ${names}, so the agent goes without`, fix, severity: 'low' };
  }

  const limited = entries.length > 0 || ('tools' in document.data && listed.length === 0);
  const delegates = entries.some((entry) => /^(?:Agent|Task|\*)$/i.test(toolName(entry)));
  if (document.data.type === 'orchestrator' && limited && !delegates) {
    const issue = 'The allowlist lacks Agent, so this orchestrator cannot start its subagents';
    yield { line: found.line, issue, fix: 'Add Agent to "tools".' };
  }
}

function* check(item: Item): Iterable<Problem> {
  const { document } = item;
  yield* inAllowlist(item);
  if (document.data.tools === null) {
    const issue = '"tools" has no value, so the agent gets no tool, though the client lists it as having all';
    yield { line: document.lineOf('tools'), issue, fix: 'List its tools, or write [] for none.', severity: 'medium' };
  }
  if ('allowed-tools' in document.data) {
    const hasTools = 'tools' in document.data;
    yield {
      line: document.lineOf('allowed-tools'),
      issue: `The client ignores "allowed-tools" on an agent${hasTools ? '' : ', so this one gets every tool'}`,
      fix: hasTools ? 'Move its entries to "tools".' : 'Rename it to "tools".',
      severity: 'medium',
    };
  }
}

export const rule: Rule = {
  id: 'load/tools',
  severity: 'high',
  category: 'structure',
  summary:
    "An allowlist with no tool that the client knows; a native agent's tool in the wrong case; an orchestrator's " +
    'allowlist that lacks `Agent`. WARN for single unknown names, and for `allowed-tools` on an agent.',
  reason: 'The client lists such an agent and then refuses to start it, or starts it without the tool.',
  fix: 'List client tools, such as Read, Grep and Bash. A program is run through Bash.',
  reads: 'both',
  appliesTo: ({ kind }) => kind === 'agent',
  check,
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
