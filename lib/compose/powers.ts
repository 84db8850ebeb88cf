import { compareText, hasShebang, oneLine } from '../core/text.ts';
import { textField } from '../items/fields.ts';
import type { Item, ItemFile } from '../items/item.ts';
import { allowlistOf, splitTools, toolName } from '../items/tools.ts';

/** From the narrowest to the widest. */
const PERMISSION_MODES = ['plan', 'dontAsk', 'default', 'manual', 'acceptEdits', 'auto', 'bypassPermissions'];
const SCRIPT = /\.(?:sh|bash|zsh|fish|ps1|bat|cmd|py|rb|pl|php|[cm]?[jt]s)$/i;
const PLUGIN_PART = /^(?:\.claude-plugin\/plugin\.json|hooks\/hooks\.json|\.mcp\.json)$/;
const INLINE_COMMAND = /!`([^`\n]+)`|```!\n([^`]+)/g;

function entriesOf(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(entriesOf);
  if (value === null || value === undefined) return [];
  if (typeof value !== 'object') return [String(value)];
  return Object.entries(value).map(([key, definition]) => `${key} ${JSON.stringify(definition)}`);
}

function commandsIn(text: string): string[] {
  if (!text.includes('!`') && !text.includes('```!')) return [];
  return [...text.matchAll(INLINE_COMMAND)].map(([, inline, block]) => `runs: ${inline ?? block}`);
}

function filePowers(item: Item, file: ItemFile): string[] {
  if (file.executable || SCRIPT.test(file.path) || hasShebang(file.read())) return [`script: ${file.path}`];
  if (PLUGIN_PART.test(file.path)) return [`plugin: ${file.path} ${file.read().toString()}`];
  if (!item.commandSkill || !file.path.startsWith('commands/')) return [];
  const text = file.read().toString();
  const granted = /^allowed-tools:(.*(?:\n[ \t-].*)*)/m.exec(text.replaceAll('\r', ''))?.[1] ?? '';
  const tools = splitTools(granted.replace(/^\s*- |["'[\]]/gm, ' '));
  return [...commandsIn(text), ...tools.map((tool) => `pre-approved: ${tool}`)];
}

/** The client gives an agent that has a memory the tools to keep it, whatever its allowlist says. */
function toolsOf(agent: Item): readonly string[] {
  const allowlist = allowlistOf(agent);
  if (!allowlist) return ['*'];
  return textField(agent, 'memory') ? [...allowlist, 'Read', 'Write', 'Edit'] : allowlist;
}

/** What an item may do, as sorted `kind: detail` lines. */
export function powersOf(item: Item): string[] {
  const { data, body } = item.document;
  const mode = textField(item, 'permissionMode');
  const powers = [
    ...(item.kind === 'agent' ? toolsOf(item).map((tool) => `tool: ${tool}`) : commandsIn(body)),
    ...splitTools(data.disallowedTools ?? data['disallowed-tools']).map((tool) => `denied: ${tool}`),
    ...(item.kind === 'agent' ? [] : splitTools(data['allowed-tools']).map((tool) => `pre-approved: ${tool}`)),
    ...(mode ? [`permission mode: ${mode}`] : []),
    ...entriesOf(data.hooks).map((hook) => `hook: ${hook}`),
    ...entriesOf(data.mcpServers).map((server) => `MCP server: ${server}`),
    ...item.files.flatMap((file) => filePowers(item, file)),
  ];
  return [...new Set(powers.map(oneLine))].sort(compareText);
}

function modeOf(powers: readonly string[]): string {
  return powers.find((power) => power.startsWith('permission mode: '))?.slice('permission mode: '.length) ?? 'default';
}

/** What `after` may do that `before` could not. A narrower tool or mode is no gain; a lifted denial is one. */
export function gainedPowers(before: readonly string[], after: readonly string[]): string[] {
  const has = (powers: readonly string[], kind: string, tool: string): boolean =>
    [tool, toolName(tool), '*'].some((name) => powers.includes(`${kind}: ${name}`));
  const gained = after.filter((power) => {
    const [kind = '', detail = ''] = power.split(/: (.*)/);
    if (kind === 'tool' || kind === 'pre-approved') return !has(before, kind, detail);
    return kind !== 'denied' && kind !== 'permission mode' && !before.includes(power);
  });
  const lifted = before
    .filter((power) => power.startsWith('denied: '))
    .map((power) => power.slice('denied: '.length))
    .filter((tool) => !has(after, 'denied', tool) && has(after, 'tool', tool));
  const wider = PERMISSION_MODES.indexOf(modeOf(after)) > PERMISSION_MODES.indexOf(modeOf(before));
  return [...gained, ...lifted.map((tool) => `tool: ${tool}`), ...(wider ? [`permission mode: ${modeOf(after)}`] : [])];
}
