import type { Composed } from '../compose/compose.ts';
import { listField } from '../items/fields.ts';
import { allowlistOf, isClientTool, splitTools, toolName } from '../items/tools.ts';
import { lost, lostRestriction } from './outputs.ts';
import type { Loss } from './target.ts';

const OTHER_NAMES: Record<string, string> = { Task: 'Agent' };

/** A client's own names for each tool that it has a match for. */
export type ToolNames = Readonly<Record<string, readonly string[]>>;

function nameOf(entry: string): string {
  const name = toolName(entry);
  return OTHER_NAMES[name] ?? name;
}

/** `git:*` for `Bash(git:*)`. Nothing where the entry stands for the whole tool. */
export function patternOf(entry: string): string | undefined {
  const pattern = /\((.*)\)$/.exec(entry)?.[1]?.trim();
  return pattern && pattern !== '*' ? pattern : undefined;
}

/** `mcp__github__search` as its two parts. A whole server has `*` for its tool. */
export function splitMcp(entry: string): [server: string, tool: string] | undefined {
  const [prefix, server, ...tool] = entry.split('__');
  return prefix === 'mcp' && server ? [server, tool.join('__') || '*'] : undefined;
}

/** The tools that an agent may use, from `tools`, `disallowedTools` and `permissionMode`. */
export class Access {
  /** Nothing means every tool. */
  readonly allowed: string[] | undefined;
  /** Whole tools: in its own client a ban with a pattern, such as `Bash(rm *)`, takes away all of that tool. */
  readonly denied: string[];

  constructor({ item, document }: Composed) {
    const agent = { ...item, document };
    const { disallowedTools, permissionMode } = document.data;
    const planning = permissionMode === 'plan' ? ['Edit', 'Write', 'NotebookEdit'] : [];
    this.denied = [...splitTools(disallowedTools), ...planning].filter(isClientTool).map(nameOf);
    // No other client preloads a skill, so an agent that lists one needs the tool that loads it.
    const loading = listField(agent, 'skills').length > 0 ? ['Skill'] : [];
    const listed = allowlistOf(agent)?.filter(isClientTool);
    this.allowed = listed && [...listed, ...loading].filter((entry) => !this.#isDenied(nameOf(entry)));
  }

  get isLimited(): boolean {
    return this.allowed !== undefined || this.denied.length > 0;
  }

  /** Whether it may use a tool at all. */
  has(tool: string): boolean {
    return this.allowed ? this.allowed.some((entry) => nameOf(entry) === tool) : !this.#isDenied(tool);
  }

  /** The entries that give it only part of a tool. None where it has all of that tool. */
  partsOf(tool: string): string[] {
    const entries = this.allowed?.filter((entry) => nameOf(entry) === tool) ?? [];
    return entries.every(patternOf) ? entries : [];
  }

  /** The client's names for what it may use. */
  granted(names: ToolNames): string[] {
    return [...new Set(Object.entries(names).flatMap(([tool, own]) => (this.has(tool) ? own : [])))];
  }

  /** What changes when its tools become those names. `patterned` are the tools whose patterns the client keeps. */
  losses(names: ToolNames, patterned: readonly string[] = []): Loss[] {
    const granted = this.granted(names);
    const tools = Object.keys(names);
    const whole = tools.filter((tool) => !patterned.includes(tool));
    const gained = tools.filter((tool) => !this.has(tool) && names[tool]?.every((own) => granted.includes(own)));
    const unmatched = new Set(this.allowed?.map(nameOf).filter((tool) => !(tool in names) && !splitMcp(tool)));
    return [
      ...whole.flatMap((tool) => this.partsOf(tool)).map((entry) => lostRestriction(`the limit in ${entry}`)),
      ...gained.map((tool) => lostRestriction(`the ban on ${tool}, which comes with another of its tools`)),
      ...[...unmatched].map((tool) => lost(`the tool ${tool}`)),
    ];
  }

  #isDenied(tool: string): boolean {
    const [server] = splitMcp(tool) ?? [];
    const covers = (entry: string): boolean =>
      entry === '*' || entry === tool || (server !== undefined && String(splitMcp(entry)) === `${server},*`);
    return this.denied.some(covers);
  }
}

/** For a client whose only limit is a list of whole tools. `mcpName` gives nothing for a tool that it cannot name. */
export function toAllowlist(
  access: Access,
  names: ToolNames,
  mcpName: (server: string, tool: string) => string | undefined,
): { tools?: string[]; losses: Loss[] } {
  if (!access.isLimited) return { losses: [] };
  const tools = access.granted(names);
  const losses = access.losses(names);
  const banned = access.denied.filter(splitMcp);
  for (const entry of access.allowed ?? (banned.length > 0 ? [] : ['mcp__*'])) {
    const [server, tool] = splitMcp(entry) ?? [];
    if (!server || !tool) continue;
    const name = mcpName(server, tool);
    const overridden = tool === '*' ? banned.filter((ban) => [splitMcp(ban)?.[0], '*'].includes(server)) : [];
    if (name) tools.push(name);
    losses.push(
      ...(name ? overridden.map((ban) => lostRestriction(`the ban on ${ban}`)) : [lost(`the tool ${entry}`)]),
    );
  }
  if (!access.allowed && banned.length > 0) losses.push(lost('all MCP tools, since it cannot ban only some'));
  return { tools, losses };
}

const POWERS: Record<string, readonly string[]> = {
  'read files': ['Read'],
  'edit files': ['Edit', 'Write'],
  'run any command': ['Bash'],
  'use the web': ['WebFetch', 'WebSearch'],
};

/** For a client that has no list of tools. `withheld` are the powers that it does take away. */
export function lostLimits(access: Access, withheld: readonly string[] = []): Loss[] {
  if (!access.isLimited) return [];
  const hasWhole = (tool: string): boolean => access.has(tool) && access.partsOf(tool).length === 0;
  const gained = Object.keys(POWERS).filter((power) => !POWERS[power]?.some(hasWhole) && !withheld.includes(power));
  return [lostRestriction(`its tool limits, so it can ${[...gained, 'use every other tool'].join(', ')}`)];
}

export function isReadOnly(access: Access): boolean {
  return !['Edit', 'Write', 'NotebookEdit', 'Bash', 'PowerShell'].some((tool) => access.has(tool));
}
