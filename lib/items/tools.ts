import { wordSet } from '../core/word-set.ts';
import type { Item } from './item.ts';

/** Tool names that Claude Code resolves, seen in version 2.1.358 or given by its docs. */
export const CLIENT_TOOLS: ReadonlySet<string> =
  wordSet(`Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation EnterPlanMode EnterWorktree
  ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit PowerShell
  PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage SendUserFile
  ShareOnboardingGuide Skill Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch
  WaitForMcpServers WebFetch WebSearch Workflow Write`);

/** Names from earlier versions of the client, which resolve to nothing now, and the tools that do their work today. */
export const RETIRED_TOOLS: ReadonlyMap<string, readonly string[]> = new Map([
  ['BashOutput', ['TaskOutput', 'Read']],
  ['KillBash', ['TaskStop']],
  ['KillShell', ['TaskStop']],
  ['LS', ['Glob', 'Bash']],
  ['MCPSearch', ['ToolSearch']],
  ['MultiEdit', ['Edit']],
  ['NotebookRead', ['Read']],
  ['SlashCommand', ['Skill']],
  ['TodoRead', ['TaskList', 'TodoWrite']],
]);

/** The retired names that stay in a native agent's allowlist. Locked bytes rest on this list, so it never grows. */
const KEPT_RETIRED: ReadonlySet<string> = new Set(['BashOutput', 'KillShell', 'LS', 'MultiEdit', 'NotebookRead']);

const BY_LOWER_CASE = new Map([...CLIENT_TOOLS].map((tool) => [tool.toLowerCase(), tool]));

/** The entries of a `tools` value. Commas and spaces separate them, except inside `Bash(git *)`. */
export function splitTools(value: unknown): string[] {
  if (value === undefined) return [];
  const parts = (Array.isArray(value) ? value : [value]).filter((part) => typeof part === 'string');
  return parts.flatMap((part) => part.match(/(?:[^\s,(]|\([^)]*\)?)+/g) ?? []);
}

/** `Bash` for `Bash(git:*)`. */
export function toolName(entry: string): string {
  return entry.split('(', 1)[0] ?? entry;
}

export function isClientTool(entry: string): boolean {
  return entry === '*' || entry.startsWith('mcp__') || CLIENT_TOOLS.has(toolName(entry));
}

/** `Read` for `read`. Nothing for an entry that is right already, or that is no client tool in any case. */
export function correctCase(entry: string): string | undefined {
  const name = toolName(entry);
  const right = BY_LOWER_CASE.get(name.toLowerCase());
  return right && right !== name ? right + entry.slice(name.length) : undefined;
}

/** In a native agent's `tools`: an entry such as `gh`, which must never reach the allowlist. */
export function isProgram(entry: string): boolean {
  return !isClientTool(entry) && !correctCase(entry) && !KEPT_RETIRED.has(entry) && !entry.includes('(');
}

/** An agent's allowlist as it is installed, or nothing where it has none and so gets every tool. */
export function allowlistOf({ document, native }: Item): string[] | undefined {
  if (!('tools' in document.data)) return undefined;
  const listed = splitTools(document.data.tools);
  const tools = native ? listed.filter((entry) => !isProgram(entry)) : listed;
  return tools.includes('*') || (tools.length === 0 && listed.length > 0) ? undefined : tools;
}

/** The key under which an agent lists its tools as a skill does, however it is spelt. The client does not read it. */
export function misnamedToolsKey({ document }: Item): string | undefined {
  return Object.keys(document.data).find((key) => /^allowed[-_ ]?tools$/i.test(key));
}
