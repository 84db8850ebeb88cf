import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { validate as isDiff } from '../../lib/generated/output/diff.validate.js';
import { PARAGRAPHS, PROJECT, teamWorld, USER } from '../support/installs.ts';
import { agent, skill } from '../support/items.ts';

const SOLO = `${USER}/agents/solo.md`;
const UPSTREAM = 'team/agents/solo/agent.md';
const MERGE = `${USER}/.registry/conflicts/agents/solo.md`;

test('a changed behavior makes exactly the agents that list it outdated, and update fixes them', async () => {
  const w = teamWorld();
  await w.install('--all');
  await w.states();
  w.edit('team/behaviors/careful.md', 'Always', 'Usually');
  expect(await w.states()).toEqual({ lead: 'outdated', worker: 'outdated', solo: 'installed', tidy: 'installed' });
  await w.ok('status --check');
  await w.ok('update');
  expect(Object.values(await w.states())).toEqual(Array(4).fill('installed'));
  expect(w.read(`${USER}/agents/lead.md`)).toContain('Usually careful.');
});

test("a skill keeps its edits and added files, and follows the upstream's files and run bits", async () => {
  const w = teamWorld({
    'team/skills/tidy/old.txt': 'Old.',
    'team/skills/tidy/tool': 'echo\n',
    'team/skills/tidy/data': 'A file.',
  });
  await w.install('tidy');
  w.edit(`${USER}/skills/tidy/SKILL.md`, 'One.', 'Mine.');
  w.write({ [`${USER}/skills/tidy/scripts/mine.sh`]: 'Mine.' });
  w.edit('team/skills/tidy/SKILL.md', 'Five.', 'Theirs.');
  w.write({ 'team/skills/tidy/old.txt': null, 'team/skills/tidy/data': null, 'team/skills/tidy/data/__init__.py': '' });
  fs.chmodSync(w.at('team/skills/tidy/tool'), 0o755);
  await w.ok('update --yes');
  expect(w.snapshot(`${USER}/.registry/store/tidy`)).toEqual({
    'SKILL.md': expect.stringMatching(/Mine\.[\s\S]+Theirs\./),
    'data/__init__.py': '',
    'scripts/mine.sh': 'Mine.',
    'scripts/run.sh': expect.stringMatching(/^\(x\)/),
    tool: '(x) echo\n',
  });
});

test('CRLF is no edit, and a merge keeps it and the mode', async () => {
  const w = teamWorld();
  await w.install('solo');
  w.write({ [SOLO]: w.read(SOLO).replaceAll('\n', '\r\n') });
  fs.chmodSync(w.at(SOLO), 0o600);
  expect(await w.states()).toEqual({ solo: 'installed' });
  w.edit(SOLO, 'One.', 'Mine.');
  w.edit(UPSTREAM, 'Five.', 'Theirs.');
  await w.ok('update');
  expect(w.read(SOLO)).toMatch(/Mine\.\r\n[\s\S]+Theirs\.\r\n$/);
  expect(fs.statSync(w.at(SOLO)).mode & 0o777).toBe(0o600);
});

test('the gate reads the merged bytes', async () => {
  const w = teamWorld();
  await w.install('solo');
  w.edit(SOLO, 'One.', 'One\u202e.');
  w.edit(UPSTREAM, 'Five.', 'Theirs.');
  expect((await w.refuses('update', 1)).text).toContain('security/hidden-text');
});

test('diff shows an edit and a pending update apart', async () => {
  const w = teamWorld();
  await w.install('tidy');
  w.edit(`${USER}/skills/tidy/SKILL.md`, 'One.', 'Mine.');
  w.edit('team/skills/tidy/SKILL.md', 'Five.', 'Theirs.');
  const { json } = await w.ok('diff tidy --json');
  expect(isDiff(json)).toBe(true);
  expect(json.diffs.map(({ side, patch }) => [side, patch.match(/^[-+]\w.*/gm)])).toEqual([
    ['local', ['-One.', '+Mine.']],
    ['upstream', ['-Five.', '+Theirs.']],
  ]);
});

describe('a conflict', () => {
  async function conflicted() {
    const w = teamWorld();
    await w.install('solo tidy');
    w.edit(SOLO, 'Three.', 'Mine.');
    w.edit(UPSTREAM, 'Three.', 'Theirs.');
    w.edit('team/skills/tidy/SKILL.md', 'Five.', 'Newer.');
    const mine = w.read(SOLO);
    const result = await w.run('update --json');
    expect(result.code).toBe(1);
    expect(result.json.changes).toMatchObject([
      { action: 'conflict', paths: ['agents/solo.md'] },
      { action: 'update', name: 'tidy' },
    ]);
    return { ...w, mine };
  }

  test('leaves the file alone, keeps the markers under .registry, and lets the other items move', async () => {
    const w = await conflicted();
    expect(w.read(SOLO)).toBe(w.mine);
    expect(w.read(MERGE)).toMatch(/<<<<<<< yours\nMine\.\n=======\nTheirs\.\n>>>>>>> upstream/);
    expect(await w.states()).toEqual({ solo: 'conflicted', tidy: 'installed' });
    expect((await w.run('status --check')).code).toBe(1);
    w.edit(MERGE, 'Mine.', 'Half done.');
    await w.refuses('update', 1);
  });

  test('is settled by --ours', async () => {
    const w = await conflicted();
    await w.ok('update --ours');
    expect([w.read(SOLO), w.exists(MERGE), (await w.states()).solo]).toEqual([w.mine, false, 'modified']);
    await w.refuses('update', 0);
  });

  test('is settled by --theirs, and rollback brings the edit back', async () => {
    const w = await conflicted();
    await w.ok('update solo --theirs');
    expect((await w.states()).solo).toBe('installed');
    await w.ok('rollback');
    expect([w.read(SOLO), (await w.states()).solo]).toEqual([w.mine, 'conflicted']);
  });

  test('is settled by an edited merge', async () => {
    const w = await conflicted();
    w.write({ [MERGE]: w.read(MERGE).replace(/<<<<<<<[\s\S]+upstream/, 'Both.') });
    await w.ok('update');
    expect(w.read(SOLO)).toBe(w.mine.replace('Mine.', 'Both.'));
    expect(w.exists(`${USER}/.registry/conflicts`)).toBe(false);
  });

  test('is not settled by a merge of an older edit', async () => {
    const w = await conflicted();
    w.write({ [MERGE]: w.read(MERGE).replace(/<<<<<<<[\s\S]+upstream/, 'Both.') });
    w.edit(SOLO, 'One.', 'Later.');
    expect((await w.run('update')).code).toBe(1);
    expect(w.read(SOLO)).toContain('Later.');
    expect(JSON.stringify(w.snapshot(`${USER}/.registry/history`))).toContain('Both.');
  });

  test('is what an edit gives when no base is to be had', async () => {
    const w = teamWorld();
    await w.install('solo');
    w.write({ [`${USER}/.registry`]: null });
    w.edit(SOLO, 'One.', 'Mine.');
    w.edit(UPSTREAM, 'Five.', 'Theirs.');
    expect(await w.run('update')).toMatchObject({ code: 1, stdout: expect.stringContaining('no common base') });
  });
});

test('a base is rebuilt from the locked commit', async () => {
  const w = teamWorld();
  w.commit('team');
  await w.ok('install --from ../team#main solo --project');
  w.write({ [`${PROJECT}/.registry`]: null });
  w.edit(`${PROJECT}/agents/solo.md`, 'One.', 'Mine.');
  w.edit(UPSTREAM, 'Five.', 'Theirs.');
  w.commit('team');
  await w.ok('update');
  expect(w.read(`${PROJECT}/agents/solo.md`)).toMatch(/Mine\.[\s\S]+Theirs\./);
});

test('update stays in range, and --latest leaves it', async () => {
  const w = teamWorld();
  await w.install('solo');
  w.write({ [UPSTREAM]: agent('solo', { version: '2.0.0' }, 'Second.') });
  expect((await w.refuses('update', 0)).stdout).toContain('2.0.0 is on offer, outside ^1.0.0');
  await w.ok('update --latest');
  expect(w.read(SOLO)).toContain('Second.');
  expect(JSON.parse(w.read(`${USER}/registry.json`)).agents.solo.version).toBe('^2.0.0');
});

test.each([
  ['tool: Bash', { [UPSTREAM]: agent('solo', { tools: ['Read', 'Bash'] }) }],
  ['tool: *', { [UPSTREAM]: agent('solo', { tools: undefined }) }],
  ['permission mode: acceptEdits', { [UPSTREAM]: agent('solo', { permissionMode: 'acceptEdits' }) }],
  ['MCP server: files', { [UPSTREAM]: agent('solo', { mcpServers: ['files'] }) }],
  ['script: scripts/new.py', { 'team/skills/tidy/scripts/new.py': 'print(1)\n' }],
  [
    'tool: Write',
    {
      'team/skills/tidy/SKILL.md': skill('tidy', { version: '1.0.0', agents: ['extra'] }, PARAGRAPHS),
      'team/agents/extra/agent.md': agent('extra', { tools: ['Write'] }),
    },
  ],
])('an update that gains %s says so, and needs a yes', async (gain, files) => {
  const w = teamWorld();
  await w.install('solo tidy');
  w.write(files);
  expect((await w.refuses('update', 1)).text).toContain(gain);
  expect((await w.ok('update --yes')).stderr).toContain(gain);
});

test('a dependency that is no longer listed goes, and a source that is gone is an error', async () => {
  const w = teamWorld();
  await w.install('worker');
  w.write({ 'team/agents/worker/agent.md': agent('worker') });
  await w.ok('update');
  expect(await w.states()).toEqual({ worker: 'installed' });
  w.write({ team: null });
  await w.refuses('update', 2);
});

test('an agent whose frontmatter broke upstream is blocked, not called out of range', async () => {
  const w = teamWorld();
  await w.install('solo');
  w.write({ 'team/agents/solo/agent.md': '---\nname: solo\ndescription: Never closed.\n' });
  const { blocked } = (await w.refuses('update --json', 1)).json;
  expect(blocked).toMatchObject([{ kind: 'agent', name: 'solo' }]);
  await w.run('update --skip-blocked');
  expect(w.read(`${USER}/agents/solo.md`)).toContain('Five.');
});

test('a memory, and a script known only by its first line, are gains of power', async () => {
  const w = teamWorld();
  await w.install('solo tidy');
  w.edit('team/agents/solo/agent.md', 'author:', 'memory: user\nauthor:');
  w.write({ 'team/skills/tidy/scripts/go': '#!/bin/sh\necho go\n' });
  const { text } = await w.refuses('update', 1);
  for (const gain of ['tool: Write', 'tool: Edit', 'script: scripts/go']) expect(text).toContain(gain);
});

test("a source's fix of line endings arrives, and a checkout's line endings stay", async () => {
  const w = teamWorld({ 'team/skills/tidy/scripts/run.sh': { script: '#!/bin/sh\r\necho tidy\r\n' } });
  await w.install('tidy');
  const page = `${USER}/skills/tidy/SKILL.md`;
  w.write({ [page]: w.read(page).replaceAll('\n', '\r\n') });
  w.write({ 'team/skills/tidy/scripts/run.sh': { script: '#!/bin/sh\necho tidy\n' } });
  await w.ok('update');
  expect((await w.exec(w.at(USER, 'skills/tidy/scripts/run.sh'), [])).stdout).toBe('tidy\n');
  expect(w.read(page)).toContain('\r\n');
});

test('a dependency follows its agent to another range of their source', async () => {
  const w = teamWorld();
  w.commit('team');
  w.git('team', 'tag', 'v1.0.0');
  await w.ok(['install', 'worker', '--from', `file://${w.at('team')}#semver:^1`]);
  w.edit('team/agents/worker/agent.md', '- tidy', '- tidy@^2');
  w.edit('team/skills/tidy/SKILL.md', '1.0.0', '2.0.0');
  w.commit('team');
  w.git('team', 'tag', 'v2.0.0');
  await w.ok('update --latest');
  expect(w.read(`${USER}/skills/tidy/SKILL.md`)).toContain('2.0.0');
  expect(w.read(`${USER}/registry.lock.json`)).not.toContain('semver:^1');
});

test('an update says that it cannot reach a folder that stands where its link was', async () => {
  const w = teamWorld();
  await w.install('tidy');
  fs.unlinkSync(w.at(USER, 'skills/tidy'));
  w.write({ [`${USER}/skills/tidy/SKILL.md`]: skill('tidy') });
  w.edit('team/skills/tidy/SKILL.md', 'Five.', 'Five, revised.');
  expect((await w.ok('update')).stdout).toContain('which no update reaches');
});
