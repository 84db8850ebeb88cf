import { expect, test } from 'vitest';
import { check } from '../../../lib/operations/check.ts';
import { changed, manifest, PACKAGES, packageJson } from '../../support/change.ts';

const NAME = 'no-new-lint-warnings';
const FILLER = Array.from({ length: 12 }, (_, at) => `export const n${at} = ${at};\n`).join('');
const OLD = `export const same = (a, b) => a == b;\n${FILLER}`;
const BIOME = { ...PACKAGES, ...packageJson({ devDependencies: { '@biomejs/biome': '*' } }), 'a.js': OLD };
const ESLINT = {
  ...PACKAGES,
  ...packageJson({ scripts: { lint: 'eslint .' }, devDependencies: { eslint: '*' } }),
  'eslint.config.js': "export default [{ rules: { eqeqeq: 'warn', 'no-var': 'warn' } }];\n",
  'a.js': OLD,
};

test.each([
  ['moved down its file', { 'a.js': `// One.\n// Two.\n${OLD}` }],
  ['in a renamed file', { 'a.js': null, 'b.js': OLD }],
  ['moved to another file', { 'a.js': FILLER, 'b.js': OLD.replace(FILLER, '') }],
  ['on an edited line', { 'a.js': OLD.replace('same', 'alike') }],
])('an old finding %s is not new', async (_, change) => {
  const result = await changed(BIOME, change).decide(NAME);
  expect(result).toMatchObject({
    status: 'pass',
    evidence: expect.stringContaining('1 on the base and 1 on the change'),
  });
});

test('mending one finding does not pay for another of the same rule', async () => {
  const result = await changed(BIOME, {
    'a.js': `${OLD.replace('==', '===')}export const zero = (a) => a == 0;\n`,
  }).decide(NAME);
  expect(result).toMatchObject({
    status: 'fail',
    value: 1,
    evidence: expect.stringMatching(/\na\.js:14 .*noDoubleEquals/),
  });
});

test("a new warning of ESLint's fails the criterion, but not the verdict", async () => {
  const repo = changed(ESLINT, { 'a.js': `export const zero = (a) => a == 0;\n${OLD}` });
  const { verdict, criteria_results } = await check(repo.environment, { criteria: [NAME] });
  expect(criteria_results[0]).toMatchObject({ gate: false, status: 'fail', value: 1 });
  expect(criteria_results[0].evidence).toMatch(/\na\.js:1 .*eqeqeq/);
  expect(verdict).toBe('pass');
});

test('a lint script that would rewrite files is not the one that runs', async () => {
  const scripts = { lint: 'npm run lint:js', 'lint:js': 'eslint --fix .' };
  const text = 'var a = 1;\nexport const b = a;\n';
  const repo = changed({ ...ESLINT, ...packageJson({ scripts, devDependencies: { eslint: '*' } }) }, { 'b.js': text });
  expect(await repo.decide(NAME)).toMatchObject({ status: 'fail', value: 1 });
  expect(repo.read('project/b.js')).toBe(text);
});

test('a linter that crashes is no pass', async () => {
  const result = await changed(BIOME, manifest({ lint: 'echo bad config; exit 2' })).decide(NAME);
  expect(result).toMatchObject({ status: 'needs-review', evidence: expect.stringContaining('bad config') });
});

test.each([
  ['as grep does', 'a.js:3:// TODO', 'fail'],
  ['as rustc does', 'warning: unused variable\n --> src/lib.rs:2:9\n  |\n2 |     let x = 1;', 'fail'],
  ['in a format of its own', 'Warning in a.js, near the top', 'needs-review'],
  ['nothing but its totals', 'Found 0 warnings and no errors', 'pass'],
])('a linter that exits 0 and prints %s', async (_, output, status) => {
  const base = { ...manifest({ lint: 'cat out.txt' }), 'out.txt': 'warning: no license field\n' };
  expect((await changed(base, { 'out.txt': `${base['out.txt']}${output}\n` }).decide(NAME)).status).toBe(status);
});

test('a lint script that the change silences is no pass', async () => {
  const scripted = (lint: string) => packageJson({ scripts: { lint } });
  expect((await changed(scripted('eslint .'), scripted('true')).decide(NAME)).status).toBe('needs-review');
});
