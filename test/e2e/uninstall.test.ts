import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PROJECT, teamWorld, USER } from '../support/installs.ts';
import { skill } from '../support/items.ts';

test('the root ends as it began, with a personal skill and an empty folder still there', async () => {
  const w = teamWorld({ [`${USER}/skills/mine/SKILL.md`]: skill('mine'), [`${USER}/agents`]: { folder: true } });
  const before = w.snapshot('home');
  await w.install('--all');
  await w.ok('uninstall --all');
  expect(w.snapshot('home', { skip: /\.registry$/ })).toEqual(before);
  expect(w.exists(`${USER}/.registry/store`)).toBe(false);
});

test('a manifest that a person wrote in stays, with their comments', async () => {
  const text = '{\r\n\t// ours\r\n\t"budget": 9000, // plenty\r\n\t"agents": {\r\n\t\t// none yet\r\n\t}\r\n}\r\n';
  const w = teamWorld({ [`${USER}/registry.json`]: text });
  await w.install('solo lead');
  await w.ok('uninstall solo lead');
  expect(w.read(`${USER}/registry.json`)).toBe(text);
});

test('dependencies go unless they were asked for, and one in use is refused by naming its user', async () => {
  const w = teamWorld();
  await w.install('lead tidy');
  expect((await w.refuses('uninstall worker', 1)).text).toContain('used by agent lead');
  await w.ok('uninstall lead');
  expect(await w.states()).toEqual({ tidy: 'installed' });
});

test('it needs no source', async () => {
  const w = teamWorld();
  await w.install('lead solo');
  w.write({ team: null });
  await w.ok('uninstall lead');
  expect(await w.states()).toEqual({ solo: 'installed' });
});

test("an edited file is kept, and an edited skill's link becomes a real folder", async () => {
  const w = teamWorld();
  await w.install('worker');
  w.edit(`${USER}/agents/worker.md`, 'Read ', 'Study ');
  w.write({ [`${USER}/skills/tidy/mine.txt`]: 'Mine.' });
  const skillBefore = w.snapshot(`${USER}/.registry/store/tidy`);
  const { stdout } = await w.ok('uninstall worker');
  expect(stdout).toMatch(/kept your edited .*agents\/worker\.md/);
  expect(stdout).toMatch(/kept your edited .*skills\/tidy/);
  expect(fs.lstatSync(w.at(USER, 'skills/tidy')).isDirectory()).toBe(true);
  expect(w.snapshot(`${USER}/skills/tidy`)).toEqual(skillBefore);
  expect(fs.readdirSync(w.at(USER))).toEqual(['.registry', 'agents', 'ref', 'skills']);
  await w.ok('rollback');
  expect(w.snapshot(`${USER}/.registry/store/tidy`)).toEqual(skillBefore);
  expect(await w.states()).toEqual({ worker: 'modified', tidy: 'modified' });
});

test('an edited prompt keeps the files that it needs, and an added file is reported', async () => {
  const w = teamWorld({ 'team/skills/other/SKILL.md': skill('other') });
  await w.install('worker other --project');
  w.edit(`${PROJECT}/agents/worker.md`, 'Read ', 'Study ');
  w.edit(`${PROJECT}/skills/tidy/SKILL.md`, 'One.', 'Mine.');
  w.write({ [`${PROJECT}/skills/other/mine.txt`]: 'Mine.' });
  const { stdout } = await w.ok('uninstall worker other');
  expect(Object.keys(w.snapshot(PROJECT, { skip: /^\.registry/ }))).toEqual([
    'agents/worker.md',
    'ref/worker/guide.md',
    'skills/other/mine.txt',
    'skills/tidy/SKILL.md',
    'skills/tidy/scripts/run.sh',
  ]);
  expect(stdout).toContain('left .claude/ref/worker, which your edits need');
  expect(stdout).toContain('skills/other/mine.txt');
});

test('the import of AGENTS.md stays in a CLAUDE.md that the person has written in', async () => {
  const w = teamWorld({ 'project/AGENTS.md': 'Rules.\n' });
  await w.ok('project solo --from ../team');
  w.write({ [`${PROJECT}/CLAUDE.md`]: `${w.read(`${PROJECT}/CLAUDE.md`)}\nMine.\n` });
  await w.ok('uninstall solo');
  expect(w.read(`${PROJECT}/CLAUDE.md`)).toMatch(/^<!--.*\n@\.\.\/AGENTS\.md\n<!--.*\n\nMine\.\n$/);
});

test("a file that is not where another client's variable now points is named", async () => {
  const w = teamWorld();
  await w.ok('install --from ../team solo --target codex --yes', { env: { CODEX_HOME: w.at('one') } });
  const { stdout } = await w.ok('uninstall solo', { env: { CODEX_HOME: w.at('two') } });
  expect(stdout).toContain(`found no ${w.at('two/agents/solo.toml')}`);
});

test('a name in both scopes exits 2, and --all keeps to the user scope', async () => {
  const w = teamWorld();
  await w.install('solo');
  await w.install('solo --project');
  expect((await w.refuses('uninstall solo', 2)).text).toContain('--user or --project');
  await w.ok('uninstall --all');
  expect(w.exists(`${PROJECT}/agents/solo.md`)).toBe(true);
  await w.ok('uninstall solo');
  expect((await w.refuses('uninstall solo', 2)).text).toContain('not-installed');
});
