import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PROJECT, TEAM, teamWorld } from '../support/installs.ts';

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

test('after a pull that brought only the lockfile, sync brings the files up to it', async () => {
  const w = await cloned(ALL_BUT_THE_LOCK);
  await w.ok('sync', { cwd: CLONE });
  w.edit('project/team/behaviors/careful.md', 'Always', 'Usually');
  await w.ok('update');
  w.commit('project');
  w.git(CLONE, 'pull', '-q');
  await w.ok('sync --frozen', { cwd: CLONE });
  expect(w.snapshot(`${CLONE}/.claude`, OURS)).toEqual(w.snapshot(PROJECT, OURS));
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
