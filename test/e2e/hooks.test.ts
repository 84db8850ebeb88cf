import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { validate } from '../../lib/generated/output/hooks.validate.js';
import { installHooks, uninstallHooks } from '../../lib/operations/hooks.ts';
import { twins } from '../support/twins.ts';
import { PACKAGE_ROOT, world } from '../support/world.ts';

const SETTINGS = 'home/.claude/settings.json';
const OURS = { skip: /\.registry$/ };
const CALL = JSON.stringify({ session_id: 's', tool_name: 'Agent', tool_input: { subagent_type: 'tuner' } });
const THEIRS = { matcher: 'Edit', hooks: [{ type: 'command', command: 'lint' }] };

const commandOf = (text: string, event: string) => JSON.parse(text.trim()).hooks[event].at(-1).hooks[0].command;

test.each([
  ['no file', undefined],
  ['an empty file', ''],
  ['an empty object', '{}\n'],
  ['one line', '{"model":"opus"}'],
  ['empty parts', '{\n  "hooks": {\n    "SessionStart": [ ]\n  }\n}\n'],
  [
    'a BOM, tabs and CRLF',
    `\uFEFF${JSON.stringify({ hooks: { PostToolUse: [THEIRS] }, n: 1 }, null, '\t').replaceAll('\n', '\r\n')}`,
  ],
])('settings with %s get both hooks, once, and come back exactly', async (_, text) => {
  const { environment, read, snapshot } = world(text === undefined ? {} : { [SETTINGS]: text });
  const before = snapshot('home/.claude', OURS);
  await installHooks(environment);
  expect(commandOf(read(SETTINGS), 'SessionStart')).toContain('drift');
  expect(commandOf(read(SETTINGS), 'PostToolUse')).toContain('overlap');
  const installed = snapshot('home', { times: true });
  expect((await installHooks(environment)).changes.map(({ action }) => action)).toEqual(['keep', 'keep']);
  expect(snapshot('home', { times: true })).toEqual(installed);
  await uninstallHooks(environment);
  expect(snapshot('home/.claude', OURS)).toEqual(before);
});

test('uninstall keeps what a person added since, even inside our group', async () => {
  const { environment, read, write } = world();
  await installHooks(environment);
  const edited = JSON.parse(read(SETTINGS));
  edited.hooks.SessionStart[0].hooks.push(THEIRS.hooks[0]);
  write({ [SETTINGS]: JSON.stringify({ ...edited, model: 'opus' }, null, 4) });
  await uninstallHooks(environment);
  expect(read(SETTINGS)).toBe(
    JSON.stringify({ hooks: { SessionStart: [{ hooks: THEIRS.hooks }] }, model: 'opus' }, null, 4),
  );
});

test.each(['{\n"model": opus}', '{\n// mine\n"model": "opus"}', '{\n"model": "opus",}', '{\n"hooks": []}'])(
  'settings that the client would not read are left as they are: %j',
  async (text) => {
    const { run, snapshot } = world({ [SETTINGS]: text });
    const before = snapshot('home');
    expect(await run('hooks install')).toMatchObject({ code: 2, stderr: expect.stringContaining('settings.json:2:') });
    expect(snapshot('home')).toEqual(before);
  },
);

test('a linked settings.json stays a link, and a dry run writes nothing', async () => {
  const { at, read, run, snapshot } = world({ 'dotfiles/s.json': '{}', [SETTINGS]: { link: '../../dotfiles/s.json' } });
  const before = snapshot();
  const { json } = await run('hooks install --dry-run --json');
  expect(validate(json)).toBe(true);
  expect(json.changes[0].paths).toContain('settings.json');
  expect(snapshot()).toEqual(before);
  await run('hooks install');
  expect(fs.lstatSync(at(SETTINGS)).isSymbolicLink()).toBe(true);
  expect(read('dotfiles/s.json')).toContain('SessionStart');
});

test('the hooks run under an awkward home once the npx cache is gone', async () => {
  const home = "it's $my home";
  const { at, exec, read, write } = world(twins('project/.claude/agents'), { home });
  fs.cpSync(path.join(PACKAGE_ROOT, 'dist'), at('_npx/dist'), { recursive: true });
  await exec(process.execPath, [at('_npx/dist/registry.cjs'), 'hooks', 'install']);
  write({ _npx: null });
  const command = commandOf(read(`${home}/.claude/settings.json`), 'PostToolUse');
  expect((await exec('sh', ['-c', command], { input: CALL })).json.systemMessage).toContain('optimizer');
});

test("a project's hooks name no machine path, and are silent in a clone until they are installed there", async () => {
  const { at, commit, exec, git, read, root, run } = world(twins('project/.claude/agents'));
  await run('hooks install --project');
  commit('project');
  git('.', 'clone', '-q', 'project', 'clone');
  const settings = read('clone/.claude/settings.json');
  const options = { input: CALL, env: { CLAUDE_PROJECT_DIR: at('clone') } };
  const hook = () => exec('sh', ['-c', commandOf(settings, 'PostToolUse')], options);
  expect(settings).not.toContain(root);
  expect(await hook()).toMatchObject({ code: 0, stdout: '', stderr: '' });
  await run('hooks install --project', { cwd: 'clone' });
  expect(git('clone', 'status', '--porcelain')).toBe('');
  expect((await hook()).stdout).toContain('optimizer');
});
