import fs from 'node:fs';
import { expect, test } from 'vitest';
import { install, status, sync } from '../../lib/index.ts';
import { PROJECT, teamWorld, USER } from '../support/installs.ts';

// Nothing here assumes a POSIX system, so the workflow runs this file on Windows too.

test.each([
  ['--user', USER],
  ['--project', PROJECT],
])('an item is installed, edited, updated, rolled back and removed with %s', async (scope, root) => {
  const w = teamWorld();
  const file = `${root}/skills/tidy/SKILL.md`;
  await w.install(`lead ${scope}`);
  expect(w.read(`${root}/agents/worker.md`)).toMatch(/Read [^\\]+\/ref\/worker\/guide\.md/);
  w.edit(file, 'One.', 'Mine.');
  w.edit('team/skills/tidy/SKILL.md', 'Five.', 'Theirs.');
  await w.ok('update');
  expect(w.read(file)).toMatch(/Mine\.[\s\S]+Theirs\./);
  await w.ok('rollback');
  w.edit(file, 'Mine.', 'One.');
  await w.ok('status --check');
  await w.ok('uninstall lead');
  expect(fs.readdirSync(w.at(root))).toEqual(['.registry']);
});

test('a system with no run bits sees no drift in a script, and leaves its entry in the lockfile alone', async () => {
  const w = teamWorld();
  const windows = { ...w.environment, platform: 'win32' };
  await install(windows, { names: ['tidy'], from: w.at('team'), project: true });
  const before = w.snapshot('project', { times: true });
  await sync(windows, { frozen: true });
  expect((await status(windows, { check: true })).items.find(({ name }) => name === 'tidy')?.state).toBe('installed');
  expect(w.snapshot('project', { times: true })).toEqual(before);
});
