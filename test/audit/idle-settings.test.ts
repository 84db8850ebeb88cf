import { describe, expect, test } from 'vitest';
import { found } from '../support/audit.ts';
import { skill } from '../support/items.ts';
import { issues, PLUGIN, SKILL, under, warnings } from '../support/orchard.ts';
import { world } from '../support/world.ts';

const SCOPE = { '.claude/skills/s/SKILL.md': skill('s') };

function hooks(hook: object, matcher = 'Bash', event = 'PreToolUse') {
  return JSON.stringify({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: 'date', ...hook }] }] } });
}

describe('a hook that loads and does not do its job', () => {
  const of = (settings: string, more = {}) =>
    issues({ ...SCOPE, '.claude/settings.json': settings, ...more }, 'load/hook');

  test.each([
    ['Bash(git commit:*)', 'Bash(git commit:*) matches no call'],
    ['Edit|Write(*.ts)', 'Write(*.ts) matches no call'],
    ['Bash(git push:*|git commit:*)', 'matches no call'],
    ['tool == "Bash" && tool_input.command matches "rm"', 'does not evaluate'],
    ['write|Edit', 'write matches no call'],
  ])('has the matcher %s', async (matcher, says) => {
    expect(await of(hooks({}, matcher))).toEqual([expect.stringContaining(says)]);
  });

  test.each([
    '',
    '*',
    'Edit|Write',
    'Edit, Write',
    'Task(Create|Update)',
    'Task(?:Create|Update)',
    'Bash(.*)',
    'Bash|bash',
    'mcp__press__.*',
    'Press',
  ])('but %j is a sound matcher', async (matcher) => {
    expect(await of(hooks({}, matcher))).toEqual([]);
  });

  test('and the matcher of another event is no tool', async () => {
    expect(await of(hooks({}, 'agent', 'SubagentStop'))).toEqual([]);
  });

  test.each([
    ['prettier --write "$CLAUDE_FILE_PATHS"', '', 'CLAUDE_FILE_PATHS'],
    ['echo "$TOOL_INPUT" | jq -r .command', '', 'TOOL_INPUT'],
    ['python3 .claude/hooks/log.py', 'print(os.environ.get("CLAUDE_TOOL_NAME"))', 'CLAUDE_TOOL_NAME'],
    ['python3 .claude/hooks/log.py "$TOOL_INPUT"', 'json.load(sys.stdin)', undefined],
    ['python3 ~/elsewhere/log.py "$TOOL_INPUT"', '', undefined],
    ['python3 .claude/hooks/log.py', '# Unlike $TOOL_INPUT, this works.', undefined],
    ['python3 .claude/hooks/log.py', 'json.load(open(0)) or os.getenv("TOOL_INPUT")', undefined],
    ['TOOL_NAME=Bash; echo "$TOOL_NAME"', '', undefined],
    ['echo "${CLAUDE_FILE_PATH:-$(jq -r .tool_input.file_path)}"', '', undefined],
  ])('runs %s', async (command, script, variable) => {
    const found = await of(hooks({ command }), { '.claude/hooks/log.py': script });
    expect(found.flatMap((issue) => /reads \$(\w+)/.exec(issue)?.[1] ?? [])).toEqual(variable ? [variable] : []);
  });

  test.each([
    ['PreToolUse', 'echo "BLOCKED: not on main" >&2\nexit 1', 1],
    ['PreToolUse', 'echo "BLOCKED: not on main" >&2\nexit 2', 0],
    ['PreToolUse', 'echo "jq is missing" >&2\nexit 1', 0],
    ['PreToolUse', `echo "Blocked"\necho '{"decision": "block"}'\nexit 1`, 0],
    ['PreToolUse', '. ./deny.sh\necho "BLOCKED"\ndeny\nexit 1', 0],
    ['PreToolUse', 'echo "A warning, and not blocked"\nexit 1', 0],
    ['PostToolUse', 'echo "BLOCKED: not on main" >&2\nexit 1', 0],
  ])('is a %s guard that ends in %j', async (event, script, count) => {
    const found = await of(hooks({ command: 'sh .claude/guard.sh' }, 'Bash', event), { '.claude/guard.sh': script });
    expect(found).toEqual(Array(count).fill(expect.stringContaining('still makes the call')));
  });

  test.each([
    ['PostToolUse', `jq -r '.tool_output // empty'`, 'reads "tool_output"'],
    ['PostToolUse', 'data.get("tool_result")', 'reads "tool_result"'],
    ['PostToolUse', 'data.get("tool_response") or data.get("tool_result")', undefined],
    ['PostToolUse', 'if row["type"] == "tool_result": count()', undefined],
    ['PostToolUse', 'if kind in ["tool_result", "tool_use"]: count()', undefined],
    ['SessionStart', 'from hook_utils import emit\nemit({"additionalContext": text})', undefined],
    ['PostToolUse', 'json.load(sys.stdin)["tool_output"]', 'reads "tool_output"'],
    ['PreToolUse', 'from pathlib import Path\nprint({"decision": "deny"})\nsys.exit()', '"decision": "deny"'],
    ['UserPromptSubmit', 'jq -r .user_prompt', 'reads "user_prompt"'],
    ['UserPromptSubmit', `jq -r '.prompt // .user_prompt'`, undefined],
    ['SessionStart', 'print(json.dumps({"additionalContext": text}))', 'outside "hookSpecificOutput"'],
    ['SessionStart', 'say({ hookSpecificOutput: { additionalContext } })', 'no "hookEventName"'],
    ['SessionStart', 'say({ hookSpecificOutput: { hookEventName, additionalContext: text } })', undefined],
    ['PreToolUse', `echo '{"decision": "deny"}'`, '"decision": "deny"'],
    ['PreToolUse', `echo '{"decision": "deny"}'; exit 2`, undefined],
  ])('is a %s hook with the code %j', async (event, script, says) => {
    const found = await of(hooks({ command: 'sh .claude/hook.sh' }, '', event), { '.claude/hook.sh': script });
    expect(found).toEqual(says ? [expect.stringContaining(says)] : []);
  });

  test.each([
    ['SessionStart', 1],
    ['Stop', 0],
  ])('is a prompt at %s', async (event, count) => {
    expect(await of(hooks({ type: 'prompt', command: undefined, prompt: 'Greet.' }, '', event))).toHaveLength(count);
  });

  test.each([
    [{ timeout: 5000 }, ['info .claude/settings.json:1']],
    [{ timeout: 1500 }, []],
    [{ timeout: 18_000 }, []],
    [{ timeout: 5000, async: true }, []],
  ])('has %j', async (hook, says) => {
    expect(await found('load/hook', { ...SCOPE, '.claude/settings.json': hooks(hook) })).toEqual(says);
  });

  test('is read without an error, whatever its values are', async () => {
    expect(await of(hooks({ command: { toString: 1 }, args: [{ toString: 1 }] }))).toEqual([]);
  });

  test("is not one that waits for the project's packages", async () => {
    expect(await of(hooks({ command: '.venv/bin/ruff check' }))).toEqual([]);
  });

  test("lies in a scope's hooks.json, unless the settings have hooks too", async () => {
    const file = { '.claude/hooks/hooks.json': hooks({}) };
    expect(await of('{}', file)).toEqual([expect.stringContaining('only in a plugin')]);
    expect(await of(hooks({}), file)).toEqual([]);
    expect(await of('{}', { ...file, ...under('.claude', PLUGIN) })).toEqual([]);
  });
});

test.each([
  ['[]', 'not a JSON object'],
  ['{ "hooks": {}, }', 'not a JSON object'],
  ['{ "Stop": [] }', 'no map of events'],
  ['{ "hooks": [] }', 'no map of events'],
  ['{ "hooks": {} }', undefined],
  ['{ "modules": ["./hooks.js"] }', undefined],
])("a plugin's file of hooks that holds %s", async (text, says) => {
  const found = await issues({ ...PLUGIN, [SKILL]: skill('s'), 'hooks/hooks.json': text }, 'load/hook');
  expect(found).toEqual(says ? [expect.stringContaining(says)] : []);
});

describe('the settings at the top of a repository', () => {
  test("are read if they are the client's, and a script of their home is not said to be gone", async () => {
    const settings = hooks({ command: '~/.claude/hooks/guard.sh' }, 'bash');
    expect(await issues({ [SKILL]: skill('s'), 'settings.json': settings }, 'load/hook')).toEqual([
      expect.stringContaining('bash matches no call'),
    ]);
  });

  test("are left alone if they are another program's", async () => {
    const settings = '{ "hooks": ["lint"], "mcpServers": { "press": { "command": "press" } } }';
    expect(await issues({ [SKILL]: skill('s'), 'settings.json': settings }, 'load')).toEqual([]);
  });
});

test('a server in settings is reported, unless .mcp.json has it too', async () => {
  const servers = '{ "mcpServers": { "press": { "type": "http", "url": "https://press.invalid" } } }';
  const files = { ...SCOPE, '.claude/settings.json': servers };
  expect(await issues(files, 'load/server')).toEqual([expect.stringContaining('does not start press')]);
  expect(await issues({ ...files, '.mcp.json': servers }, 'load/server')).toEqual([]);
});

test('a server with a url needs a type', async () => {
  const files = { ...SCOPE, '.mcp.json': '{ "mcpServers": { "press": { "url": "https://press.invalid" } } }' };
  expect(await issues(files, 'load/server')).toEqual([expect.stringContaining('no "type"')]);
});

test.each([
  ['globs: ["*.ts"]', 1],
  ['globs:\r\n  - src/**', 1],
  ['applyTo: "**/*.py"', 1],
  ['globs: "**/*" # All files.', 0],
  ['globs: null', 0],
  ['globs:\ndescription: Pruning.', 0],
  ['globs: ["*.ts"]\npaths: ["*.ts"]', 0],
  ['globs: ["*.ts"]\nalwaysApply: true', 0],
])('a rule with %j is sent more often than was meant %i times', async (fields, count) => {
  const files = { ...SCOPE, '.claude/rules/prune.md': `---\n${fields}\n---\nPrune.\n` };
  expect(await issues(files, 'load/field')).toEqual(Array(count).fill(expect.stringContaining('in every turn')));
});

test.each([
  [{ permissions: { defaultMode: 'allowEdits' } }, 'the whole file'],
  [{ permissions: [] }, 'the whole file'],
  [{ permissions: { defaultMode: ['plan'] } }, 'the whole file'],
  [{ disallowedTools: ['Bash'], permissions: { deny: [] } }, 'ignores "disallowedTools"'],
  [{ defaultMode: 'plan' }, 'ignores "defaultMode"'],
  [{ permissions: { disallowedTools: ['Bash'] } }, 'ignores "permissions.disallowedTools"'],
  [{ allowedTools: [], permissions: { deny: [] }, enabledPlugins: { 'a@b': ['1.0'] }, theme: 3 }, undefined],
])('the settings %j', async (settings, says) => {
  const found = await issues({ ...SCOPE, '.claude/settings.json': JSON.stringify(settings) }, 'load/settings');
  expect(found).toEqual(says ? [expect.stringContaining(says)] : []);
});

describe('a marketplace', () => {
  const of = (fields: object, entry: object = {}) => {
    const plugins = [{ name: 'orchard', source: './orchard', ...entry }];
    const marketplace = JSON.stringify({ name: 'farm', owner: { name: 'Farm' }, plugins, ...fields });
    const files = under('orchard', { ...PLUGIN, [SKILL]: skill('s') });
    return warnings({ '.claude-plugin/marketplace.json': marketplace, ...files }, { rules: ['load/plugin'] });
  };

  test.each([{ name: undefined }, { name: 'My Farm' }, { owner: undefined }, { owner: 'Farm' }, { plugins: {} }])(
    'with %j cannot be added',
    async (fields) => {
      expect(await of(fields)).toMatchObject([{ severity: 'medium', issue: expect.stringContaining('cannot add it') }]);
    },
  );

  test.each([
    [{ source: 'orchard' }, 'its source'],
    [{ source: { type: 'github', repo: 'farm/orchard' } }, 'its source'],
    [{ name: 'My Orchard' }, 'a space'],
    [{ author: 'Farm' }, 'its author'],
    [{ skills: ['skills/s'] }, 'its "skills"'],
    [{ strict: false, skills: ['./skills/s'] }, 'not strict'],
    [{ strict: false, hooks: './hooks.json' }, 'not strict'],
  ])('is warned of the entry %j', async (entry, says) => {
    expect(await of({}, entry)).toMatchObject([{ severity: 'medium', issue: expect.stringContaining(says) }]);
  });

  test.each([
    ['10.0.0', ['The marketplace offers orchard 10.0.0, but the client installs it as 2.0.0, by its manifest']],
    ['1.0.0', []],
    ['2.0.0', []],
  ])("is held to the manifest's version when it offers %s", async (version, expected) => {
    const plugins = [{ name: 'orchard', source: './', version }];
    const files = {
      '.claude-plugin/marketplace.json': JSON.stringify({ name: 'farm', owner: { name: 'Farm' }, plugins }),
      '.claude-plugin/plugin.json': '{ "name": "orchard", "version": "2.0.0" }',
    };
    expect(await issues({ ...files, [SKILL]: skill('s') }, 'load/plugin')).toEqual(expected);
  });

  test.each([
    [{}, {}],
    [{}, { strict: false }],
    [{}, { source: { source: 'github', repo: 'farm/orchard' } }],
    [{ metadata: { pluginRoot: '.' } }, { source: 'orchard' }],
  ])('with %j and the entry %j passes', async (fields, entry) => {
    expect(await of(fields, entry)).toEqual([]);
  });
});

describe("a plugin's manifest", () => {
  const UNTITLED = { userConfig: { row: { type: 'string', description: 'The row.' } } };
  const plugin = (fields: object) => ({
    '.claude-plugin/plugin.json': JSON.stringify({ name: 'orchard', ...fields }),
    [SKILL]: skill('s'),
  });

  test.each([
    [{ commands: ['./commands/pick.md'] }, 'medium', 'does not have'],
    [{ hooks: './hooks.json' }, 'medium', 'does not have'],
    [{ skills: [`./${SKILL}`] }, 'medium', 'wants folders'],
    [{ name: 'My Orchard' }, 'high', 'has a space'],
    [UNTITLED, 'high', 'wrong fields for row'],
  ])('with %j', async (fields, severity, says) => {
    const found = await warnings(plugin(fields), { rules: ['load/plugin'] });
    expect(found).toMatchObject([{ severity, issue: expect.stringContaining(says) }]);
  });

  test('with a setting that the client refuses is installed, with a warning', async () => {
    const { code, json } = await world(under('source', plugin(UNTITLED))).run(
      'install --plugin orchard --from ../source --yes --json',
    );
    expect([code, json.findings]).toMatchObject([0, [{ rule: 'load/plugin', severity: 'medium' }]]);
  });
});
