import { expect, test } from 'vitest';
import { auditTree, found } from '../support/audit.ts';
import { skill } from '../support/items.ts';

const SKILL = 'skills/s/SKILL.md';
const NEEDS_FILE = { [SKILL]: skill('s', {}, 'Read `references/own/plots.md`.') };
const SUBMODULE = { '.gitmodules': '[submodule "kit"]\r\n\tpath = third/kit\r\n' };
const INTO_SUBMODULE = { 'skills/graft': { link: '../third/kit/graft' } };

test.each([
  ['.gitignore', '**/references/own/\n'],
  ['skills/s/.gitignore', '# Made by setup\r\nreferences/own/*\r\n!references/own/.keep\r\n'],
  ['.gitmodules', '[submodule "own"]\n\tpath = skills/s/references/own\n'],
])('a missing file that %s accounts for is only a note', async (file, text) => {
  expect(await found('refs/link', { ...NEEDS_FILE, [file]: text })).toEqual([`info ${SKILL}:6`]);
});

test('a missing file that git is told to keep is a warning', async () => {
  const files = { ...NEEDS_FILE, '.gitignore': '*.md\n!plots.md\n' };
  expect(await found('refs/link', files)).toEqual([`medium ${SKILL}:6`]);
});

test('a link into a submodule fails only once the submodule is checked out', async () => {
  const files = { ...SUBMODULE, ...INTO_SUBMODULE };
  expect(await found('load/unreadable', files)).toEqual(['info skills/graft:1']);
  const checkedOut = { ...files, 'third/kit/.git': 'gitdir: ../../.git/modules/kit\n' };
  expect(await found('load/unreadable', checkedOut)).toEqual(['high skills/graft:1']);
});

test('a folder full of dead links is one warning', async () => {
  const links = ['a', 'b', 'c'].map((name) => [`skills/${name}`, { link: `../moved/${name}` }]);
  const { findings } = await auditTree(Object.fromEntries(links));
  expect(findings).toMatchObject([{ rule: 'load/unreadable', severity: 'medium', also: [{}, {}] }]);
});

test("a link from a copy of a home to another installer's skills is only a note", async () => {
  const files = { 'skills/graft': { link: '../../.agents/skills/graft' } };
  expect(await found('load/unreadable', files)).toEqual(['info skills/graft:1']);
});
