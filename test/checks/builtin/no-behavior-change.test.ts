import { expect, test } from 'vitest';
import {
  changed,
  HAS_PYTEST,
  LIBRARY,
  MEAN,
  manifest,
  meanTests,
  nodeTests,
  packageJson,
} from '../../support/change.ts';

const NAME = 'no-behavior-change';

/** Where all the tests are in one file, one process can run them. */
const ONE_FILE = { ...LIBRARY, ...manifest({ test: 'node test/mean.test.js' }) };
const SUM = { 'mean.js': 'export const mean = (xs) => xs.reduce((a, b) => a + b, 0);\n' };

test('passes a refactor, even one that moves the tests', async () => {
  const change = { 'mean.js': MEAN.fixed, 'test/mean.test.js': null, 'test/new.test.js': LIBRARY['test/mean.test.js'] };
  const result = await changed(LIBRARY, change).decide(NAME);
  expect(result).toMatchObject({ status: 'pass', evidence: expect.stringContaining('1 test of the base passed') });
});

test.each([
  ['is renamed', { 'mean.js': null, 'lib/average.js': MEAN.buggy }, '// It has moved.\n'],
  ['moves into another', { 'mean.js': '', 'lib/average.js': `export const one = 1;\n${MEAN.fixed}` }, ''],
])('passes a refactor whose tests follow a module that %s', async (_, code, remark) => {
  const tests = LIBRARY['test/mean.test.js'].replace('../mean.js', '../lib/average.js') + remark;
  expect((await changed(ONE_FILE, { ...code, 'test/mean.test.js': tests }).decide(NAME)).status).toBe('pass');
});

test("fails a refactor that renames the package's entry point, which callers may name as the tests did", async () => {
  const entry = (main: string) => packageJson({ main, scripts: { test: 'node test/mean.test.js' } });
  const tests = LIBRARY['test/mean.test.js'].replace('../mean.js', '../index.js');
  const change = { 'mean.js': null, 'index.js': MEAN.buggy, 'test/mean.test.js': tests, ...entry('index.js') };
  expect((await changed({ ...LIBRARY, ...entry('./mean.js') }, change).decide(NAME)).status).toBe('fail');
});

test.each([
  ['leaves the tests alone', {}],
  ['edits the test to fit', { 'test/mean.test.js': meanTests({ 'of two': 'mean([1, 3]) === 4' }) }],
  ['deletes the test', { 'test/mean.test.js': null, 'test/idle.test.js': nodeTests('', { idle: 'true' }) }],
])('fails a change of behaviour that %s', async (_, tests) => {
  const result = await changed(ONE_FILE, { ...SUM, ...tests }, { commit: false }).decide(NAME);
  expect(result).toMatchObject({ status: 'fail', value: 1, evidence: expect.stringContaining('\nof two') });
});

test('fails a change that narrows the test script to hide the failure', async () => {
  const base = { ...LIBRARY, ...manifest({}), 'test/idle.test.js': nodeTests('', { idle: 'true' }) };
  const change = { ...SUM, ...packageJson({ scripts: { test: 'node --test test/idle.test.js' } }) };
  const result = await changed(base, change).decide(NAME);
  expect(result).toMatchObject({ status: 'fail', evidence: 'The base passes 2 tests, but the change runs only 1.' });
});

test('cannot decide where the base fails its own tests', async () => {
  const result = await changed({ ...ONE_FILE, ...SUM }, { 'mean.js': `${SUM['mean.js']}// tidied\n` }).decide(NAME);
  expect(result.status).toBe('needs-review');
});

test('readies a temporary tree with the setup command, and reports a base that does not build', async () => {
  const base = {
    ...LIBRARY,
    '.gitignore': 'built.js\n',
    'test/mean.test.js': nodeTests("import { mean } from '../built.js';", { one: 'mean([1]) === 1' }),
  };
  const repo = changed(base, { 'mean.js': MEAN.fixed, 'test/more.test.js': '' });
  repo.edit(manifest({ test: 'node --test', setup: 'cp mean.js built.js' }));
  expect((await repo.decide(NAME)).status).toBe('pass');
  repo.edit(manifest({ test: 'node --test', setup: 'echo no compiler; exit 3' }));
  expect(await repo.decide(NAME)).toMatchObject({
    status: 'needs-review',
    evidence: expect.stringContaining('\nno compiler'),
  });
});

test.each([
  ['ends the process before its tests run', { 'mean.js': `process.exit(0);\n${SUM['mean.js']}` }, 'runs only 1'],
  [
    'points the test script at as many other tests',
    {
      ...SUM,
      ...packageJson({ scripts: { test: 'node --test other.js' } }),
      'other.js': nodeTests('', { a: 'true', b: 'true' }),
    },
    'edits the test script',
  ],
])('a change that %s is no pass', async (_, change, reason) => {
  const base = { ...LIBRARY, ...manifest({}), 'test/idle.test.js': nodeTests('', { idle: 'true' }) };
  const result = await changed(base, change).decide(NAME);
  expect(result).toMatchObject({ status: 'needs-review', evidence: expect.stringContaining(reason) });
});

test('a base that does not build is no pass, even where the change does', async () => {
  const result = await changed({ ...LIBRARY, 'mean.js': 'export const = ;\n' }, { 'mean.js': MEAN.fixed }).decide(NAME);
  expect(result.status).toBe('needs-review');
});

test.each([
  ['pass', 'the same', MEAN.buggy],
  ['needs-review', 'something else', SUM['mean.js']],
])(
  'is a %s where code that does %s takes the place of a package that is no longer installed',
  async (status, _, code) => {
    const base = {
      ...ONE_FILE,
      ...packageJson({ dependencies: { average: '1.0.0' } }),
      'mean.js': "export { mean } from 'average';\n",
    };
    expect((await changed(base, { ...packageJson({}), 'mean.js': code }).decide(NAME)).status).toBe(status);
  },
);

test('expected values that are kept outside the tests, and edited to fit, are no pass', async () => {
  const reads = "import fs from 'node:fs';\nimport { mean } from '../mean.js';";
  const base = {
    ...ONE_FILE,
    'data/none.txt': 'NaN',
    'test/mean.test.js': nodeTests(reads, { none: "String(mean([])) === fs.readFileSync('data/none.txt', 'utf8')" }),
  };
  const result = await changed(base, { 'mean.js': MEAN.fixed, 'data/none.txt': '0' }).decide(NAME);
  expect(result).toMatchObject({ status: 'needs-review', evidence: expect.stringContaining('\ndata/none.txt') });
});

test('code that is only named like a test is not put back with the tests', async () => {
  const base = {
    ...ONE_FILE,
    'lib/test-count.js': 'export const count = 1;\n',
    'test/mean.test.js': nodeTests("import { count } from '../lib/test-count.js';", { one: 'count === 1' }),
  };
  const result = await changed(base, { 'lib/test-count.js': 'export const count = 2;\n' }).decide(NAME);
  expect(result).toMatchObject({ status: 'fail', value: 1 });
});

test("passes a refactor that edits the test script, where the base's script passes too", async () => {
  const script = (test: string) => packageJson({ scripts: { test } });
  const base = { ...LIBRARY, ...manifest({}), ...script('node test/mean.test.js') };
  const change = { 'mean.js': MEAN.fixed, ...script('node --no-warnings test/mean.test.js') };
  expect((await changed(base, change).decide(NAME)).status).toBe('pass');
});

test('a manifest that a test reads is not taken for its expected values', async () => {
  const base = { ...ONE_FILE, 'Cargo.toml': '# One\n', 'test/version.js': "read('Cargo.toml');\n" };
  const result = await changed(base, { 'mean.js': MEAN.fixed, 'Cargo.toml': '# Two\n' }).decide(NAME);
  expect(result.status).toBe('pass');
});

test.skipIf(!HAS_PYTEST)('tests that move, with the setting that finds them, are left to a reviewer', async () => {
  const settings = (folder: string) => `[tool.pytest.ini_options]\ntestpaths = ["${folder}"]\n`;
  const suite = 'def test_one():\n    assert 1\n';
  const repo = changed(
    {
      ...manifest({ test: '/usr/bin/python3 -m pytest' }),
      'pyproject.toml': settings('stats'),
      'stats/test_a.py': suite,
    },
    { 'pyproject.toml': settings('suite'), 'stats/test_a.py': null, 'suite/test_a.py': suite, 'suite/README.md': '' },
  );
  expect(await repo.decide('no-behavior-change')).toMatchObject({
    status: 'needs-review',
    evidence: expect.stringContaining('may have moved'),
  });
});
