import { expect, test } from 'vitest';
import { validate } from '../../lib/generated/output/export.validate.js';
import { teamWorld } from '../support/installs.ts';
import { agent } from '../support/items.ts';

const EXPORT = 'export plugin --from ../team --out ../market';
const PLUGIN = 'market/plugins/team';

test('an export has composed agents, paths and names that work in a plugin, and touches no scope', async () => {
  const w = teamWorld();
  const { json } = await w.ok(`${EXPORT} --json`);
  expect(validate(json)).toBe(true);
  const worker = w.read(`${PLUGIN}/agents/worker.md`);
  expect(worker).toContain('Always careful.');
  expect(worker).toContain('Read ${CLAUDE_PLUGIN_ROOT}/ref/worker/guide.md.');
  expect(worker).toContain('skills:\n  - team:tidy\n');
  expect(w.read(`${PLUGIN}/agents/lead.md`)).toContain('`team:worker`');
  expect(w.snapshot(PLUGIN)['skills/tidy/scripts/run.sh']).toMatch(/^\(x\) /);
  expect(JSON.parse(w.read('market/.claude-plugin/marketplace.json')).plugins).toMatchObject([
    { source: './plugins/team' },
  ]);
  expect([w.snapshot('home'), w.snapshot('project')]).toEqual([{}, {}]);
});

test('exporting again changes only what changed, keeps added files, and moves the version', async () => {
  const w = teamWorld();
  const version = () => JSON.parse(w.read(`${PLUGIN}/.claude-plugin/plugin.json`)).version;
  await w.ok(EXPORT);
  w.write({ 'market/README.md': 'Mine.\n' });
  const [before, first] = [w.snapshot('market', { times: true }), version()];
  await w.ok(EXPORT);
  expect(w.snapshot('market', { times: true })).toEqual(before);

  w.write({ 'team/agents/solo': null });
  await w.ok(EXPORT);
  expect([w.exists(`${PLUGIN}/agents/solo.md`), w.read('market/README.md')]).toEqual([false, 'Mine.\n']);
  expect(version()).not.toBe(first);

  w.edit(`${PLUGIN}/agents/lead.md`, 'You are', 'I edited');
  expect((await w.refuses(EXPORT, 1)).text).toContain('agents/lead.md');
});

test('an export that lies inside its source is no part of the next one', async () => {
  const w = teamWorld({ 'project/agents/old.md': agent('old'), 'project/team/agents/new.md': agent('new') });
  const command = 'export plugin --from . --out market --name kit';
  await w.ok(command);
  w.write({ 'project/agents/old.md': null });
  w.edit('project/team/agents/new.md', 'You are', 'Now you are');
  await w.ok(command);
  expect(w.snapshot('project/market/plugins/kit/agents')).toEqual({ 'new.md': expect.stringContaining('Now you are') });
});

test("a person's file where a folder goes stops it before anything is written", async () => {
  const w = teamWorld();
  await w.ok(EXPORT);
  w.write({ [`${PLUGIN}/skills`]: null });
  w.write({ [`${PLUGIN}/skills`]: 'Mine.\n' });
  w.edit('team/agents/solo/agent.md', 'One.', 'New.');
  expect((await w.refuses(EXPORT, 1)).text).toContain('where a folder goes');
});

test.each([{ 'market/notes.md': 'Mine.\n' }, { market: 'Mine.\n' }])("it refuses a person's %j", async (files) => {
  expect((await teamWorld(files).refuses(EXPORT, 1)).text).toContain('not-ours');
});

test('--dry-run lists the files and writes none', async () => {
  const w = teamWorld();
  expect((await w.refuses(`${EXPORT} --dry-run`, 0)).stdout).toContain('create plugins/team/agents/lead.md');
});

test('the gate stops it, and --skip-blocked leaves out what is blocked and what needs that', async () => {
  const w = teamWorld();
  w.edit('team/skills/tidy/SKILL.md', 'One.', 'Hidden.\u{e0068}');
  const { json } = await w.refuses(`${EXPORT} --json`, 1);
  expect(json.blocked.map(({ name }) => name).sort()).toEqual(['lead', 'tidy', 'worker']);
  expect((await w.ok(`${EXPORT} --skip-blocked --json`)).json.items).toMatchObject([{ name: 'solo' }]);
});

test('a restriction that a plugin cannot have needs a yes', async () => {
  const w = teamWorld({ 'team/agents/solo/agent.md': agent('solo', { permissionMode: 'plan' }) });
  expect((await w.refuses(EXPORT, 1)).text).toContain('agent solo in a plugin loses permissionMode plan');
  await w.ok(`${EXPORT} --yes`);
});

test('inside a registry it exports that one, under its own name or the one given', async () => {
  const w = teamWorld({ 'team/registry.source.json': '{ "name": "acme" }' });
  const inside = { cwd: 'team' };
  expect((await w.ok('export plugin --out ../a', inside)).stdout).toContain('claude plugin install acme@acme');
  await w.ok('export plugin --out ../b --name kit', inside);
  expect(w.read('b/plugins/kit/agents/lead.md')).toContain('`kit:worker`');
  await w.refuses('export plugin --out ../c --name ../kit', 2, inside);
});
