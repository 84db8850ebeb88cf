import { expect, it } from 'vitest';
import { skill } from '../support/items.ts';
import { world } from '../support/world.ts';

const INSTALL = 'install --from ../source --all';

it('lists and installs, byte for byte, skills as people really save them', async () => {
  const saved = {
    bom: `\uFEFF${skill('bom')}`,
    colon: '---\nname: colon\ndescription: Review code: style and bugs\n---\nReview.\n',
    crlf: skill('crlf').replaceAll('\n', '\r\n'),
    hint: '---\nname: hint\ndescription: Hints\nargument-hint: [file] then a flag\n---\nGo.\n',
  };
  const files = Object.entries(saved).map(([name, text]) => [`source/skills/${name}/SKILL.md`, text]);
  const w = world({ ...Object.fromEntries(files), 'source/skills/bom/pkg/__init__.py': '' });
  const { items, skipped } = (await w.run('list --from ../source --json')).json;
  expect([skipped, ...items.map(({ description }) => description)]).toEqual([
    [],
    'Use when bom is needed.',
    'Review code: style and bugs',
    'Use when crlf is needed.',
    'Hints',
  ]);
  expect((await w.run(INSTALL)).code).toBe(0);
  for (const [name, text] of Object.entries(saved)) expect(w.read(`home/.claude/skills/${name}/SKILL.md`)).toBe(text);
  expect(w.exists('home/.claude/skills/bom/pkg/__init__.py')).toBe(true);
});

it('reports a repair, and leaves the source as it was', async () => {
  const text = '---\nname: Bug Fixer\ndescription: Fixes issue #42\n---\nFix.\n';
  const w = world({ 'source/team/fixer.md': text });
  expect((await w.run(INSTALL)).stdout).toContain('rewrote "description"');
  expect(w.read('home/.claude/agents/bug-fixer.md')).toBe(text.replace('Fixes issue #42', '"Fixes issue #42"'));
  expect(w.read('source/team/fixer.md')).toBe(text);
});

it('refuses a name that climbs out of the root, and can install the rest', async () => {
  const w = world({
    'source/skills/bad/SKILL.md': skill('../../outside'),
    'source/skills/good/SKILL.md': skill('good'),
  });
  const before = w.snapshot();
  expect(await w.run(INSTALL)).toMatchObject({ code: 1 });
  expect(Object.keys(w.snapshot()).filter((path) => path.endsWith('.md'))).toEqual(
    Object.keys(before).filter((path) => path.endsWith('.md')),
  );
  const { blocked, changes } = (await w.run(`${INSTALL} --skip-blocked --json`)).json;
  expect(blocked).toMatchObject([
    { name: 'bad', findings: expect.arrayContaining([expect.objectContaining({ rule: 'security/path' })]) },
  ]);
  expect(changes).toMatchObject([{ name: 'good' }]);
});
