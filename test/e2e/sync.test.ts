import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { VERSION } from '../../lib/core/version.ts';
import { PROJECT, TEAM, teamWorld, USER } from '../support/installs.ts';
import { agent } from '../support/items.ts';

const CLONE = 'far/away/clone';
const OURS = { skip: /^\.registry/ };

/** A project with its registry inside it, and a clone at another path. `ignored` is what git leaves out. */
async function cloned(ignored = '') {
  const inside = Object.fromEntries(Object.entries(TEAM).map(([path, entry]) => [`project/${path}`, entry]));
  const w = teamWorld({
    ...inside,
    'project/.gitignore': ignored,
    'project/go.mod': '',
    'project/AGENTS.md': 'Rules.\n',
  });
  await w.ok('install --from ./team lead --project');
  await w.ok('project solo --from ./team');
  await w.ok('install devops --project');
  w.commit('project');
  w.git('', 'clone', '-q', 'project', CLONE);
  return w;
}

const ALL_BUT_THE_LOCK = '.claude/*\n!.claude/registry*.json\n';

test('a fresh clone at another path gets the same bytes', async () => {
  const w = await cloned(ALL_BUT_THE_LOCK);
  expect((await w.run('status --check', { cwd: CLONE })).code).toBe(1);
  await w.ok('sync --frozen', { cwd: CLONE });
  expect(w.snapshot(`${CLONE}/.claude`, OURS)).toEqual(w.snapshot(PROJECT, OURS));
  await w.ok('status --check', { cwd: CLONE });
});

test('files that match their hashes need no source, whatever their line endings', async () => {
  const w = await cloned();
  w.write({ [`${CLONE}/team`]: null });
  for (const file of ['agents/lead.md', 'CLAUDE.md', 'registry.lock.json']) {
    w.write({ [`${CLONE}/.claude/${file}`]: w.read(`${CLONE}/.claude/${file}`).replaceAll('\n', '\r\n') });
  }
  await w.refuses('sync --frozen', 0, { cwd: CLONE });
  await w.refuses('sync', 0, { cwd: CLONE });
});

test('sync keeps an edit and restores what is missing; --frozen fails on the edit', async () => {
  const w = await cloned();
  w.edit(`${PROJECT}/agents/lead.md`, 'You are', 'I am');
  w.write({ [`${PROJECT}/commands/lead.md`]: null });
  fs.chmodSync(w.at(PROJECT, 'skills/tidy/scripts/run.sh'), 0o644);
  expect((await w.refuses('sync --frozen', 1)).text).toContain('.claude/agents/lead.md');
  await w.ok('sync');
  expect(w.git('project', 'status', '--short')).toBe('M .claude/agents/lead.md');
  await w.ok('sync --force');
  expect(w.git('project', 'status', '--short')).toBe('');
});

test('sync follows a manifest that was edited by hand; --frozen says how they disagree', async () => {
  const w = await cloned();
  w.edit(`${PROJECT}/registry.json`, '"devops"', '"pr-fixer"');
  const { text } = await w.refuses('sync --frozen', 1);
  expect(text).toMatch(/pr-fixer is not in the lockfile[\s\S]+devops is not in the manifest/);
  await w.ok('sync');
  expect(Object.keys(await w.states())).toEqual(['lead', 'pr-fixer', 'worker', 'solo', 'tidy']);
  w.edit(`${PROJECT}/registry.json`, '"pr-fixer"', '"nobody"');
  expect((await w.refuses('sync', 2)).text).toMatch(/registry\.json:\d+: no source offers agent "nobody"/);
});

test('a source whose bytes differ is refused', async () => {
  const w = await cloned(ALL_BUT_THE_LOCK);
  w.edit(`${CLONE}/team/behaviors/careful.md`, 'Always', 'Never');
  expect((await w.refuses('sync --frozen', 1, { cwd: CLONE })).text).toContain('other bytes than the lockfile records');
});

test('a bundled item that cannot be reproduced names the version to use', async () => {
  const w = await cloned(ALL_BUT_THE_LOCK);
  const lockfile = JSON.parse(w.read(`${PROJECT}/registry.lock.json`));
  lockfile.items['agent:devops'].source.version = '0.9.0';
  lockfile.items['agent:devops'].files['agents/devops.md'].sha256 = '0'.repeat(64);
  w.write({ [`${CLONE}/.claude/registry.lock.json`]: JSON.stringify(lockfile) });
  expect((await w.refuses('sync', 2, { cwd: CLONE })).text).toContain('agent-registry 0.9.0');
});

describe('after a pull that brought only the lockfile', () => {
  const SOLO = `${CLONE}/.claude/CLAUDE.md`;
  const TIDY = `${CLONE}/.claude/skills/tidy/SKILL.md`;
  const inClone = { cwd: CLONE };

  /** Upstream has changed a skill, a block and a behavior and dropped a file, and the team has dropped an agent. */
  async function pulled() {
    const w = await cloned(ALL_BUT_THE_LOCK);
    await w.ok('sync', inClone);
    w.edit('project/team/behaviors/careful.md', 'Always', 'Usually');
    w.edit('project/team/skills/tidy/SKILL.md', 'Five.', 'Five, revised.');
    w.edit('project/team/agents/solo/agent.md', 'Five.', 'Five, revised.');
    w.write({ 'project/team/skills/tidy/scripts': null });
    await w.ok('update');
    await w.ok('uninstall devops');
    w.commit('project');
    w.git(CLONE, 'pull', '-q');
    return w;
  }

  test('sync brings the files up to it, removes what it dropped, and can be rolled back', async () => {
    const w = await pulled();
    const before = w.snapshot(`${CLONE}/.claude`, OURS);
    expect(await w.states('', inClone)).toMatchObject({ tidy: 'missing', solo: 'missing' });
    expect((await w.ok('diff --json', inClone)).json.diffs.filter(({ side }) => side === 'local')).toEqual([]);
    for (let round = 0; round < 2; round++) {
      expect((await w.ok('sync --frozen', inClone)).stdout).toMatch(/remove +agent devops/);
      expect(w.snapshot(`${CLONE}/.claude`, OURS)).toEqual(w.snapshot(PROJECT, OURS));
      await w.refuses('sync', 0, inClone);
      await w.ok('rollback', inClone);
      expect(w.snapshot(`${CLONE}/.claude`, OURS)).toEqual(before);
    }
  });

  test('sync merges it with edits, and text outside a block is no edit', async () => {
    const w = await pulled();
    w.write({ [SOLO]: `My notes.\n\n${w.read(SOLO)}` });
    w.edit(TIDY, 'One.', 'Mine.');
    expect((await w.refuses('sync --frozen', 1, inClone)).text).not.toContain('CLAUDE.md');
    await w.ok('sync', inClone);
    expect(w.read(TIDY)).toMatch(/Mine\.[\s\S]*Five, revised\./);
    expect(w.read(SOLO)).toMatch(/My notes\.[\s\S]*Five, revised\./);
  });

  test('an edit to the same lines is a conflict, until it is settled', async () => {
    const w = await pulled();
    w.edit(TIDY, 'Five.', 'Mine.');
    for (let round = 0; round < 2; round++) expect((await w.run('sync', inClone)).code).toBe(1);
    await w.ok('sync --ours', inClone);
    await w.refuses('sync', 0, inClone);
    expect(w.read(TIDY)).toContain('Mine.');
  });

  test('a conflict goes once its cause has', async () => {
    const w = await pulled();
    w.edit(TIDY, 'Five.', 'Mine.');
    expect((await w.run('sync', inClone)).code).toBe(1);
    w.git(CLONE, 'checkout', '-q', 'HEAD~');
    await w.ok('sync', inClone);
    expect((await w.states('', inClone)).tidy).toBe('modified');
  });

  test('where something other than git brought the files, what differs is an edit', async () => {
    const w = await pulled();
    for (const name of fs.readdirSync(w.at(CLONE, '.claude'))) {
      if (name !== '.registry') w.write({ [`${CLONE}/.claude/${name}`]: null });
    }
    fs.cpSync(w.at(PROJECT), w.at(CLONE, '.claude'), {
      recursive: true,
      filter: (file) => !file.includes('.registry'),
    });
    w.edit(TIDY, 'Five, revised.', 'Five.');
    await w.refuses('sync', 0, inClone);
  });

  test('one file that is already new does not keep the others old', async () => {
    const w = await pulled();
    w.edit(TIDY, 'Five.', 'Five, revised.');
    await w.ok('sync --frozen', inClone);
    expect(w.snapshot(`${CLONE}/.claude`, OURS)).toEqual(w.snapshot(PROJECT, OURS));
  });

  test('other commands do not take the old files for edits, and leave the rest to sync', async () => {
    const w = await pulled();
    await w.ok('install pr-fixer --project', inClone);
    w.edit(`${CLONE}/team/skills/tidy/SKILL.md`, 'One.', 'One, revised.');
    await w.ok('update tidy', inClone);
    expect(w.read(TIDY)).toBe(w.read(`${CLONE}/team/skills/tidy/SKILL.md`));
    expect(w.exists(`${CLONE}/.claude/agents/devops.md`)).toBe(true);
    await w.ok('sync', inClone);
    expect(w.exists(`${CLONE}/.claude/agents/devops.md`)).toBe(false);
    await w.ok('status --check', inClone);
  });

  test('where git brought the files too, going back to the old text is an edit', async () => {
    const w = await cloned();
    w.edit(`${CLONE}/team/skills/tidy/SKILL.md`, 'Five.', 'Five, revised.');
    await w.ok('update', inClone);
    w.commit(CLONE);
    w.git('project', 'pull', '-q', w.at(CLONE));
    w.edit(`${PROJECT}/skills/tidy/SKILL.md`, 'Five, revised.', 'Five.');
    await w.refuses('sync', 0);
  });
});

test('with the lockfile deleted, an item in conflict stays whole, and can be settled', async () => {
  const w = teamWorld();
  await w.install('worker --project');
  w.edit(`${PROJECT}/agents/worker.md`, 'Read ', 'Study ');
  w.edit('team/agents/worker/agent.md', 'Read ', 'Skim ');
  w.write({ [`${PROJECT}/registry.lock.json`]: null });
  const before = w.snapshot(PROJECT, OURS);
  expect((await w.run('sync')).code).toBe(1);
  expect(w.snapshot(PROJECT, OURS)).toEqual(before);
  await w.ok('sync --theirs');
  expect(await w.states()).toEqual({ worker: 'installed', tidy: 'installed' });
});

test('a pulled commit is not outdated by what was fetched before it', async () => {
  const w = teamWorld();
  w.commit('team');
  await w.ok(['install', 'solo', '--project', '--from', `file://${w.at('team')}`]);
  w.commit('project');
  w.git('', 'clone', '-q', 'project', CLONE);
  w.edit('team/agents/solo/agent.md', 'Five.', 'Five, revised.');
  w.commit('team');
  await w.ok('update', { cwd: CLONE });
  w.commit(CLONE);
  w.git('project', 'pull', '-q', w.at(CLONE));
  expect(await w.states()).toEqual({ solo: 'installed' });
  await w.refuses('update --offline', 2);
  await w.ok('rollback', { cwd: CLONE });
  expect(await w.states('', { cwd: CLONE })).toEqual({ solo: 'outdated' });
});

test.each([PROJECT, USER])('in %s, a filled-in path that was pointed elsewhere is an edit', async (root) => {
  const w = teamWorld({ 'notes/ref/worker/guide.md': 'Mine.\n' });
  await w.install(root === USER ? 'worker' : 'worker --project');
  w.edit(`${root}/agents/worker.md`, root === USER ? w.at(USER) : '.claude', w.at('notes'));
  expect((await w.states()).worker).toBe('modified');
  await w.refuses('update', 0);
});

test('bundled parts that cannot be reproduced name the version to use', async () => {
  const w = teamWorld({ 'team/agents/solo/agent.md': agent('solo', { behaviors: ['no-blind-trust'] }) });
  await w.install('solo --project');
  const lock = JSON.parse(w.read(`${PROJECT}/registry.lock.json`));
  const entry = lock.items['agent:solo'];
  expect(entry.bundledParts).toBe(VERSION);
  entry.bundledParts = '0.9.0';
  entry.files['agents/solo.md'].sha256 = '0'.repeat(64);
  w.write({ [`${PROJECT}/registry.lock.json`]: JSON.stringify(lock), [`${PROJECT}/agents`]: null });
  expect((await w.refuses('sync', 2)).text).toContain('agent-registry 0.9.0');
});

test('after the root has moved, sync points the prompts at their new place', async () => {
  const w = teamWorld({}, { home: 'old home' });
  await w.install('worker');
  fs.renameSync(w.home, w.at('home'));
  const moved = { env: { HOME: w.at('home') } };
  expect(await w.states('', moved)).toEqual({ worker: 'missing', tidy: 'installed' });
  await w.ok('sync --user --frozen', moved);
  expect(w.read(`${USER}/agents/worker.md`)).toContain(w.at(USER, 'ref/worker/guide.md'));
  await w.ok('status --check', moved);
});

test('a lockfile without its manifest removes nothing', async () => {
  const w = await cloned();
  w.write({ [`${PROJECT}/registry.json`]: null });
  await w.refuses('sync', 0);
});

test('an edit stays even where it equals an older version, or another installed file', async () => {
  const w = teamWorld({ 'team/skills/tidy/empty.txt': '', 'team/skills/tidy/words.txt': 'um\n' });
  await w.install('solo tidy --project');
  w.edit('team/agents/solo/agent.md', 'Three.', 'Three, revised.');
  await w.ok('update');
  w.edit(`${PROJECT}/agents/solo.md`, 'Three, revised.', 'Three.');
  w.write({ [`${PROJECT}/skills/tidy/words.txt`]: '' });
  await w.refuses('sync', 0);
  expect((await w.refuses('sync --frozen', 1)).text).toMatch(/solo\.md\s+\S+words\.txt/);
});
