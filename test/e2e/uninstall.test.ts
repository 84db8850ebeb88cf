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
  expect(fs.readdirSync(w.at(USER))).toEqual(['.registry', 'agents', 'skills']);
  await w.ok('rollback');
  expect(w.snapshot(`${USER}/.registry/store/tidy`)).toEqual(skillBefore);
  expect(await w.states()).toEqual({ worker: 'modified', tidy: 'modified' });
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
