import { expect, test } from 'vitest';
import { check } from '../../../lib/operations/check.ts';
import { changed, LIBRARY, MEAN, manifest, nodeTests, PACKAGES, packageJson } from '../../support/change.ts';

const NAME = 'has-test-coverage';
const BASE = { ...LIBRARY, ...manifest({}) };
const CLAMP = `export function clamp(x) {
  if (x < 0) {
    x = -x;
    return x % 10;
  }
  return x;
}
`;
const clampTests = (cases: Record<string, string>) => ({
  'test/clamp.test.js': nodeTests("import { clamp } from '../clamp.js';", cases),
});

test('passes when tests run the changed lines, however bare the old code is', async () => {
  const base = { ...BASE, 'old.js': CLAMP };
  const result = await changed(base, {
    'clamp.js': CLAMP.replace('10', '9'),
    ...clampTests({ both: 'clamp(-1) === clamp(1)' }),
  }).decide(NAME);
  expect(result).toMatchObject({ status: 'pass', value: 100 });
});

test('fails with the lines that did not run, and comments do not pad the share', async () => {
  const change = { 'clamp.js': CLAMP + '// padding\n'.repeat(50), ...clampTests({ one: 'clamp(1) === 1' }) };
  const result = await changed(BASE, change).decide(NAME);
  expect(result).toMatchObject({
    status: 'fail',
    value: 60,
    evidence: expect.stringContaining('clamp.js:3-4 not run'),
  });
});

test('a file that no test loads is uncovered, though no report lists it', async () => {
  const result = await changed(BASE, { 'clamp.js': CLAMP, 'types.ts': 'export type Id = string;\n' }).decide(NAME);
  expect(result).toMatchObject({ status: 'fail', value: 0 });
  expect(result.evidence.split('\n').slice(1)).toEqual(['clamp.js:1-4, 6 in a file that no test loads']);
});

test.each([
  ['pass', 'is built into the published file', ['clamp.js'], CLAMP],
  ['fail', 'is newer than its build', ['clamp.js'], CLAMP.replace('<', '>')],
  ['fail', 'is published too', ['clamp.js', 'src'], CLAMP],
  ['fail', 'has another edit than its namesake', ['clamp.js'], MEAN.fixed + MEAN.fixed.replace('mean', 'average')],
])('is a %s where no test loads a source that %s', async (status, _, files, source) => {
  const published = JSON.stringify({ ...JSON.parse(BASE['package.json']), files });
  const change = { 'clamp.js': CLAMP, 'src/clamp.js': source, ...clampTests({ both: 'clamp(-1) === clamp(1)' }) };
  expect((await changed({ ...BASE, 'package.json': published }, change).decide(NAME)).status).toBe(status);
});

test('code that the change excludes from coverage is measured all the same', async () => {
  const change = { 'clamp.js': `/* node:coverage disable */\n${CLAMP}`, ...clampTests({ one: 'clamp(1) === 1' }) };
  expect(await changed(BASE, change).decide(NAME)).toMatchObject({ status: 'fail', value: 50 });
});

test('a report that the run did not write is not believed', async () => {
  const forged = { 'coverage/lcov.info': 'SF:mean.js\nDA:1,1\nend_of_record\n', ...manifest({ coverage: 'true' }) };
  const repo = changed(BASE, { 'mean.js': MEAN.fixed, ...forged });
  expect(await repo.decide(NAME)).toMatchObject({
    status: 'needs-review',
    evidence: expect.stringContaining('wrote no'),
  });
  expect(repo.exists('project/coverage/lcov.info')).toBe(true);
});

test("takes the project's own command, minimum and exceptions, and leaves no report behind", async () => {
  const coverage = "mkdir coverage && printf 'SF:clamp.js\\nDA:1,1\\nDA:3,0\\n' > coverage/lcov.info";
  const settings = manifest({ coverage, minCoverage: 50, coverageIgnore: ['scripts/**'] });
  const repo = changed(BASE, { 'clamp.js': CLAMP, 'scripts/release.js': MEAN.fixed, ...settings });
  expect(await repo.decide(NAME)).toMatchObject({ status: 'pass', value: 50 });
  expect(repo.exists('project/coverage')).toBe(false);
});

test("reads a report that names files from a package's folder, unless the name is another file's", async () => {
  const coverage = "printf 'SF:src/clamp.js\\nDA:1,1\\n' > lcov.info";
  const change = { 'packages/a/src/clamp.js': CLAMP, ...manifest({ coverage }) };
  expect(await changed(BASE, change).decide(NAME)).toMatchObject({ status: 'pass', value: 100 });
  expect(await changed({ ...BASE, 'src/clamp.js': CLAMP }, change).decide(NAME)).toMatchObject({ status: 'fail' });
});

test('a file of types needs no test, whatever words its comments, strings and fields use', async () => {
  const types = "/** The default class. */\nexport default interface Look {\n  class?: 'default';\n}\n";
  const result = await changed(BASE, { 'look.ts': types }).decide(NAME);
  expect(result).toMatchObject({ status: 'not-applicable', evidence: 'None of the changed lines is executable.' });
});

test('does not apply to a change with no code in it', async () => {
  const result = await changed(BASE, {
    'README.md': 'Hello\n',
    '.claude/skills/a/scripts/a.mjs': CLAMP,
    'mean.js': `// Why.\n${MEAN.buggy}`,
  }).decide(NAME);
  expect(result).toMatchObject({ status: 'not-applicable', pass: null });
});

test('measures TypeScript under vitest, and the checks that follow still have the change to read', async () => {
  const base = { ...PACKAGES, ...packageJson({ scripts: { test: 'vitest' } }), 'src/clamp.ts': '' };
  const change = {
    'src/clamp.ts': CLAMP.replace('(x)', '(x: number)'),
    'src/clamp.test.ts':
      "import { test } from 'vitest';\nimport { clamp } from './clamp.ts';\ntest('one', () => { clamp(1); });\n",
  };
  const { environment } = changed(base, change, { commit: false });
  const { criteria_results } = await check(environment, { criteria: ['all-tests-pass', NAME] });
  expect(criteria_results).toMatchObject([
    { status: 'pass' },
    { status: 'fail', value: 50, evidence: expect.stringContaining('src/clamp.ts:3-4 not run') },
  ]);
});

test('a function of one line is covered only if a test calls it', async () => {
  const added = 'export const twice = (x) => x * 2;\nexport function next(x) { return x + 1; }\n';
  const calls = nodeTests("import { twice } from '../mean.js';", { twice: 'twice(1) === 2' });
  const result = await changed(BASE, { 'mean.js': MEAN.buggy + added, 'test/twice.test.js': calls }).decide(NAME);
  expect(result).toMatchObject({ status: 'fail', value: 50, evidence: expect.stringContaining('mean.js:3 not run') });
});

test.each(['src\\clamp.js', 'packages\\a\\src\\clamp.js', 'C:\\work\\app\\packages\\a\\src\\clamp.js'])(
  'reads a report that names a file as Windows does: %s',
  async (name) => {
    const base = {
      ...BASE,
      'report.txt': `SF:${name}\r\nDA:1,1\r\n`,
      ...manifest({ coverage: 'cat report.txt > lcov.info' }),
    };
    const result = await changed(base, { 'packages/a/src/clamp.js': CLAMP }).decide(NAME);
    expect(result).toMatchObject({ status: 'pass', value: 100 });
  },
);

test('in a workspace, each changed package is measured by its own tests', async () => {
  const base = {
    ...packageJson({ workspaces: ['packages/*'] }),
    'packages/a/package.json': JSON.stringify({ name: 'a', type: 'module', scripts: { test: 'node --test' } }),
  };
  const repo = changed(base, {
    'packages/a/clamp.js': CLAMP,
    'packages/a/test/clamp.test.js': clampTests({ both: 'clamp(-1) === clamp(1)' })['test/clamp.test.js'],
  });
  const { criteria_results } = await check(repo.environment, { criteria: ['all-tests-pass', NAME] });
  expect(criteria_results).toMatchObject([{ status: 'pass' }, { status: 'pass', value: 100 }]);
});

test('a project with no coverage tool is measured by probes, also where its tests run what it builds', async () => {
  const base = {
    ...packageJson({ main: 'dist/clamp.js', files: ['dist'], scripts: { build: 'mkdir dist && cp clamp.js dist' } }),
    ...manifest({ test: 'node test/run.js' }),
    '.gitignore': 'dist\n',
    'dist/clamp.js': CLAMP,
    'test/run.js': "import { clamp } from '../dist/clamp.js';\nclamp(1);\n",
  };
  const repo = changed(base, { 'clamp.js': CLAMP, 'scripts/release.js': MEAN.fixed });
  expect((await repo.decide(NAME)).evidence.split('\n').slice(1)).toEqual(['clamp.js:3-4 not run']);
  expect(repo.read('project/clamp.js')).toBe(CLAMP);
});

test('tests that do not run with probes leave the gate undecided', async () => {
  const base = manifest({ test: '! grep -q registryRan clamp.js && echo "  1 passing"' });
  expect((await changed(base, { 'clamp.js': CLAMP }).decide(NAME)).status).toBe('needs-review');
});

test.each([
  ['not-applicable', "'a // b'; // A reason."],
  ['fail', "'a // c';"],
])('is %s where a line that no test runs comes to end in %s', async (status, ending) => {
  const code = (end: string) => ({ 'note.js': `export const note = ${end}\n` });
  expect((await changed({ ...BASE, ...code("'a // b';") }, code(ending)).decide(NAME)).status).toBe(status);
});

test.each([
  ['fail', 'no test', {}],
  ['needs-review', 'a test', { 'test/command.js': "export const COMMAND = 'bin/tally';\n" }],
])('is a %s where a command with no extension changes, and %s names it', async (status, _, tests) => {
  const command = (code: string) => ({ 'bin/tally': `#!/usr/bin/env node\n${code}\n` });
  const repo = changed({ ...BASE, ...tests, ...command('console.log(1);') }, command('console.log(2);'));
  expect(await repo.decide(NAME)).toMatchObject({ status, evidence: expect.stringContaining('\nbin/tally') });
  expect((await repo.decide('no-breaking-api-change')).status).toBe('not-applicable');
});
