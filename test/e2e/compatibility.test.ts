import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { VERSION } from '../../lib/core/version.ts';
import { PROJECT, teamWorld, USER, VISIBLE } from '../support/installs.ts';
import { interfaceLines, layOut } from '../support/release.ts';
import { fakeGitHub } from '../support/sources.ts';
import { PACKAGE_ROOT, writeTree } from '../support/world.ts';

// Each release leaves a folder here: what it offered, and a user scope and a project that it wrote. They never change.
const RELEASES = path.join(PACKAGE_ROOT, 'test/fixtures/releases');
const REMOTE = 'github/acme/team';

/** The user's items come from git and the project's from a folder, so that no file holds a path of this machine. */
function withRemote(w) {
  fakeGitHub(w);
  fs.cpSync(w.at('team'), w.at(REMOTE), { recursive: true });
  w.commit(REMOTE);
}

test.runIf(process.env.RECORD_RELEASE)('records this release', async () => {
  const w = teamWorld();
  withRemote(w);
  await w.ok('source add team acme/team');
  await w.ok('install solo tidy');
  await w.install('lead --project');
  await w.ok('project solo --from ../team');
  for (const root of [USER, PROJECT]) w.edit(`${root}/skills/tidy/SKILL.md`, 'One.', 'Mine.');
  const skip = /^\.registry\/cache$/;
  const recorded = {
    user: w.snapshot(USER, { skip }),
    project: w.snapshot(PROJECT, { skip }),
    team: w.snapshot('team'),
  };
  expect(JSON.stringify(recorded)).not.toContain(w.root);
  writeTree(path.join(RELEASES, VERSION), {
    'interface.txt': `${(await interfaceLines()).join('\n')}\n`,
    'scopes.json': `${JSON.stringify(recorded, null, 2)}\n`,
  });
});

describe.each(fs.readdirSync(RELEASES))('release %s', (release) => {
  const read = (name: string) => fs.readFileSync(path.join(RELEASES, release, name), 'utf8');

  test('every command, flag, export and JSON field that it offered is still there', async () => {
    const now = new Set(await interfaceLines());
    expect(
      read('interface.txt')
        .trim()
        .split('\n')
        .filter((line) => !now.has(line)),
    ).toEqual([]);
  });

  test.each([
    ['user', USER, { solo: 'installed', tidy: 'modified' }],
    ['project', PROJECT, { lead: 'installed', worker: 'installed', solo: 'installed', tidy: 'modified' }],
  ])('the %s scope that it wrote opens, updates and rolls back', async (scope, root, states) => {
    const recorded = JSON.parse(read('scopes.json'));
    const w = teamWorld();
    w.write({ team: null });
    layOut(w, 'team', recorded.team);
    layOut(w, root, recorded[scope]);
    const before = w.snapshot(root, VISIBLE);
    expect(await w.states()).toEqual(states);
    await w.refuses(`sync --${scope}`, 0);

    w.edit('team/skills/tidy/SKILL.md', 'Five.', 'Theirs.');
    withRemote(w);
    await w.ok('update');
    expect(w.read(`${root}/skills/tidy/SKILL.md`)).toMatch(/Mine\.[\s\S]+Theirs\./);
    await w.ok('rollback');
    expect(w.snapshot(root, VISIBLE)).toEqual(before);
    await w.ok('rollback 0 --force');
    expect(fs.readdirSync(w.at(root))).toEqual(['.registry']);
  });
});
