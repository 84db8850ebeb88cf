import { expect, test } from 'vitest';
import { found } from '../support/audit.ts';
import { skill } from '../support/items.ts';
import { issues, PLUGIN, SKILL } from '../support/orchard.ts';

const SCOPE = { '.claude/settings.json': '{}' };
const SERVERS = '{ "mcpServers": { "press": { "command": "npx" } } }';
const hooks = (command: string) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });

test('servers inside .claude are unread, unless the project has its own file too', async () => {
  const files = { ...SCOPE, '.claude/mcp.json': SERVERS };
  expect(await found('load/location', files)).toEqual(['medium .claude/mcp.json:1']);
  expect(await found('load/location', { ...files, '.mcp.json': SERVERS })).toEqual([]);
});

test('a .claudeignore is a warning only where it is all that guards a secret', async () => {
  const guarded = { '.claude/settings.json': '{ "permissions": { "deny": ["Read(.env)"] } }' };
  expect(await found('load/location', { ...SCOPE, '.claudeignore': '.env\n' })).toEqual(['medium .claudeignore:1']);
  expect(await found('load/location', { ...SCOPE, '.claudeignore': 'dist/\n' })).toEqual(['info .claudeignore:1']);
  expect(await found('load/location', { ...guarded, '.claudeignore': '.env\n' })).toEqual(['info .claudeignore:1']);
});

test("a plugin's commands inside .claude-plugin are unread, unless its manifest names them", async () => {
  const files = { [SKILL]: skill('s'), '.claude-plugin/commands/pick.md': 'Pick.' };
  const naming = { '.claude-plugin/plugin.json': '{ "name": "orchard", "commands": "./.claude-plugin/commands" }' };
  expect(await found('load/location', { ...PLUGIN, ...files })).toEqual(['medium .claude-plugin/commands/pick.md:1']);
  expect(await found('load/location', { ...naming, ...files })).toEqual([]);
});

test("a plugin's hooks at its top are unread", async () => {
  const files = { ...PLUGIN, [SKILL]: skill('s'), 'hooks.json': hooks('sh ${CLAUDE_PLUGIN_ROOT}/stop.sh') };
  expect(await found('load/location', files)).toEqual(['medium hooks.json:1']);
});

test.each([
  ['sh ./scripts/stop.sh', 1],
  ['sh $CLAUDE_PROJECT_DIR/scripts/stop.sh', 0],
  ['sh ${CLAUDE_PLUGIN_ROOT}/scripts/stop.sh', 0],
  ['sh ./scripts/of-the-project.sh', 0],
])("a plugin's hook %s misses the plugin's script %i times", async (command, count) => {
  const files = { ...PLUGIN, [SKILL]: skill('s'), 'hooks/hooks.json': hooks(command), 'scripts/stop.sh': 'date\n' };
  expect(await issues(files, 'load/hook')).toHaveLength(count);
});

test("a scope's hook has no plugin's folder, unless it gives a path to fall back on", async () => {
  const settings = (command: string) => ({ '.claude/settings.json': hooks(command) });
  expect(await issues(settings('sh ${CLAUDE_PLUGIN_ROOT}/stop.sh'), 'load/hook')).toHaveLength(1);
  expect(await issues(settings('sh ${CLAUDE_PLUGIN_ROOT:-.}/stop.sh'), 'load/hook')).toEqual([]);
});

test.each([
  ['# Orchard\r\n\r\n- @docs/gone.md\r\n', ['medium CLAUDE.md:3']],
  ['See @docs/tone.md.', []],
  ['Ask @picker, or read @~/notes.md and @path/to/x.md', []],
  ['Write `@docs/gone.md`.\n<!-- @docs/old.md -->', []],
  ['Write:\n\n    @docs/gone.md\n\nOr `` @docs/gone.md ``.', []],
  ['Read @docs/mine.md if it exists.', []],
  ['@ignored.md', []],
])('the instructions %j have the dead imports %j', async (text, expected) => {
  const files = { ...SCOPE, 'CLAUDE.md': text, 'docs/tone.md': 'Be plain.', '.gitignore': 'ignored.md\n' };
  expect(await found('refs/import', files)).toEqual(expected);
});
