import { expect, test } from 'vitest';
import { isTestPath } from '../../../lib/checks/file-roles.ts';
import { secondsToHang } from '../../../lib/checks/workbench.ts';
import { changed, FIX, HAS_PYTEST, LIBRARY, MEAN, manifest, meanTests, nodeTests } from '../../support/change.ts';

const NAME = 'has-regression-test';

/** Where all the tests are in one file, one process can run them. */
const ONE_FILE = { ...LIBRARY, ...manifest({ test: 'node test/mean.test.js' }) };
const HANGS_ON_THE_BUG = "grep -q '||' mean.js || sleep 600\n";

test('passes a test that fails on the base and passes on the change, though neither is committed', async () => {
  const change = { 'mean.js': MEAN.fixed, 'test/é new.test.js': meanTests({ 'of none': 'mean([]) === 0' }) };
  const result = await changed(LIBRARY, change, { commit: false }).decide(NAME);
  expect(result).toMatchObject({ status: 'pass', value: 1, evidence: expect.stringContaining('\nof none') });
});

test("passes a project's first test", async () => {
  const { 'test/mean.test.js': _, ...untested } = LIBRARY;
  expect((await changed(untested, FIX).decide(NAME)).status).toBe('pass');
});

test.each([
  ['no test changed', { 'mean.js': MEAN.fixed }, 'adds or alters no test'],
  [
    'the new test passes on the base too',
    { ...FIX, 'test/mean.test.js': meanTests({ one: 'mean([4]) === 4' }) },
    'pass on the base too',
  ],
  ['the bug is not fixed', { ...FIX, 'mean.js': `${MEAN.buggy}// looked at\n` }, 'do not pass on the change'],
])('fails when %s', async (_, change, reason) => {
  expect(await changed(ONE_FILE, change).decide(NAME)).toMatchObject({
    status: 'fail',
    evidence: expect.stringContaining(reason),
  });
});

test('a base that cannot run any test proves nothing', async () => {
  const result = await changed({ ...LIBRARY, 'mean.js': 'export const mean = (;\n' }, FIX).decide(NAME);
  expect(result).toMatchObject({
    status: 'needs-review',
    evidence: expect.stringContaining('No test passes on the base'),
  });
});

test('a test that fails on the base only because it imports a new name proves nothing', async () => {
  const change = {
    'mean.js': `${MEAN.buggy}export const marker = () => true;\n`,
    'test/mean.test.js': nodeTests("import { marker } from '../mean.js';", { marker: 'marker()' }),
  };
  expect((await changed(LIBRARY, change).decide(NAME)).status).toBe('needs-review');
});

test('an old failure counts only if its own file changed', async () => {
  const base = { ...ONE_FILE, ...FIX, 'mean.js': MEAN.buggy };
  const change = { 'mean.js': MEAN.fixed, 'test/idle.txt': 'idle\n' };
  const repo = changed(base, change);
  expect((await repo.decide(NAME)).status).toBe('needs-review');
  repo.edit({
    'test/mean.test.js': meanTests({ 'of two': 'mean([1, 3]) === 2', 'of none': 'Object.is(mean([]), 0)' }),
  });
  expect((await repo.decide(NAME)).status).toBe('pass');
});

test('deleting one test does not make a regression test of an old failure beside it', async () => {
  const kept = { 'of two': 'mean([1, 3]) === 2', 'of none': 'mean([]) === 0' };
  const base = { ...ONE_FILE, 'test/mean.test.js': meanTests({ 'of one': 'mean([4]) === 4', ...kept }) };
  const change = { 'mean.js': MEAN.fixed, 'test/mean.test.js': meanTests(kept) };
  expect(await changed(base, change).decide(NAME)).toMatchObject({
    status: 'fail',
    evidence: expect.stringContaining('writes no test'),
  });
});

test('a test that the change switches on by deleting a line is a regression test', async () => {
  const tests = meanTests({ 'of two': 'mean([1, 3]) === 2' });
  const ofNone = (skip: string) => `test('of none', (t) => {\n${skip}  assert.equal(mean([]), 0);\n});\n`;
  const base = { ...ONE_FILE, 'test/mean.test.js': tests + ofNone('  return t.skip();\n') };
  const change = { 'mean.js': MEAN.fixed, 'test/mean.test.js': tests + ofNone('') };
  expect((await changed(base, change).decide(NAME)).status).toBe('pass');
});

test("a workspace's own package is the base's copy on the base", async () => {
  const uses = (cases: Record<string, string>) => nodeTests("import { mean } from '@app/mean';", cases);
  const base = {
    ...ONE_FILE,
    '.gitignore': 'node_modules\n',
    'packages/mean/package.json': '{"type": "module", "main": "index.js"}',
    'packages/mean/index.js': MEAN.buggy,
    'node_modules/@app/mean': { link: '../../packages/mean' },
    'test/mean.test.js': uses({ one: 'mean([1]) === 1' }),
  };
  const change = { 'packages/mean/index.js': MEAN.fixed, 'test/mean.test.js': uses({ none: 'mean([]) === 0' }) };
  expect((await changed(base, change).decide(NAME)).status).toBe('pass');
});

test('a test that fails on the base only for want of a file that git ignores proves nothing', async () => {
  const tests = nodeTests("import fs from 'node:fs';", { built: "fs.existsSync('./dist/cli.js')" });
  const change = { 'dist/cli.js': '', 'mean.js': MEAN.fixed, 'test/mean.test.js': tests };
  const result = await changed({ ...ONE_FILE, '.gitignore': 'dist\n' }, change).decide(NAME);
  expect(result).toMatchObject({
    status: 'needs-review',
    evidence: expect.stringContaining('dist/, which git ignores'),
  });
});

test("a test that happens to name a folder in a runner's cache does not need it", async () => {
  const tests = meanTests({ 'of two': 'mean([1, 3]) === 2', v: 'mean([]) === 0' });
  const cache = { '.pytest_cache/.gitignore': '*\n', '.pytest_cache/v/ids': '' };
  const repo = changed(ONE_FILE, { 'mean.js': MEAN.fixed, 'test/mean.test.js': tests, ...cache });
  expect((await repo.decide(NAME)).status).toBe('pass');
});

test('a test that the change skips has not passed on it', async () => {
  const skipping = "test('never', { skip: mean([]) === 0 }, () => assert.fail());\n";
  const change = { 'mean.js': MEAN.fixed, 'test/mean.test.js': LIBRARY['test/mean.test.js'] + skipping };
  expect((await changed(ONE_FILE, change).decide(NAME)).status).toBe('needs-review');
});

test.each([
  ['pass', 'crashes in the mended code', "printf 'RangeError: no\\n    at f (mean.js:1:1)\\n'; exit 1"],
  ['pass', 'runs out of memory', "echo 'FATAL ERROR: JavaScript heap out of memory'; exit 134"],
  ['needs-review', 'crashes elsewhere', "printf 'RangeError: no\\n    at f (tool.js:1:1)\\n'; exit 1"],
  [
    'fail',
    'only misses a threshold of coverage',
    'echo "  1 passing\nCoverage does not meet global threshold"; exit 1',
  ],
  ['fail', "only misses lab's threshold", 'echo "  1 passing\nCode coverage below threshold: 99 < 100"; exit 1'],
])('is a %s where the run on the base names no failed test, and %s', async (status, _, onBase) => {
  const passes = 'echo "  1 passing"\n';
  const base = { ...manifest({ test: 'sh test/run.sh' }), 'mean.js': MEAN.buggy, 'test/run.sh': passes };
  const change = { 'mean.js': MEAN.fixed, 'test/run.sh': `grep -q '||' mean.js || { ${onBase}; }\n${passes}` };
  expect((await changed(base, change).decide(NAME)).status).toBe(status);
});

test.each([
  ['pass', 'end', ''],
  ['needs-review', 'hang too', HANGS_ON_THE_BUG],
])("is a %s where the changed tests hang on the base, and the base's own tests %s", async (status, _, ofBase) => {
  const passes = 'echo "  1 passing"\n';
  const base = {
    ...manifest({ test: 'sh test/run.sh', timeout: 2 }),
    'mean.js': MEAN.buggy,
    'test/run.sh': ofBase + passes,
  };
  const change = { 'mean.js': MEAN.fixed, 'test/run.sh': `${HANGS_ON_THE_BUG}${passes}${passes}` };
  const evidence = expect.stringMatching(status === 'pass' ? /hang on the base/ : /timed out/);
  expect(await changed(base, change).decide(NAME)).toMatchObject({ status, evidence });
});

test('waits for a hang ten times as long as the slowest other run, and at least half a minute', () => {
  expect([secondsToHang([0.2, 0.4]), secondsToHang([2, 45])]).toEqual([30, 450]);
});

test.skipIf(!HAS_PYTEST).each([
  ['pass', 'the bug', 'from stats import mean\nNONE = mean([])\n'],
  ['needs-review', 'a new name', 'from stats import mean, NONE\n'],
])('is a %s where a file of Python tests does not load on the base because of %s', async (status, _, opening) => {
  const code = (count: string) => `def mean(xs):\n    return sum(xs) / ${count}\n`;
  const base = {
    ...manifest({ test: '/usr/bin/python3 -m pytest' }),
    'stats.py': code('len(xs)'),
    'tests/test_one.py': 'def test_one():\n    assert 1\n',
  };
  const change = {
    'stats.py': `${code('(len(xs) or 1)')}NONE = 0\n`,
    'tests/test_none.py': `${opening}def test_none():\n    assert NONE == 0\n`,
  };
  expect((await changed(base, change).decide(NAME)).status).toBe(status);
});

test.skipIf(!HAS_PYTEST)("an old file's crash at load is not put down to a new test", async () => {
  const base = {
    ...manifest({ test: '/usr/bin/python3 -m pytest --continue-on-collection-errors' }),
    'stats.py': 'def mean(xs):\n    return sum(xs) / len(xs)\n',
    'tests/test_a.py': 'from stats import mean\nmean([])\n',
    'tests/test_one.py': 'def test_one():\n    assert 1\n',
  };
  const change = {
    'stats.py': `${base['stats.py']}NONE = 0\n`,
    'tests/test_none.py': 'from stats import NONE\ndef test_none():\n    assert NONE == 0\n',
  };
  expect((await changed(base, change).decide(NAME)).status).toBe('needs-review');
});

test('a doctest inside the mended code is left to a reviewer', async () => {
  const code = (more: string) => ({ 'stats.py': `def mean(xs):\n    """The mean.\n${more}    """\n` });
  const result = await changed(code(''), code('    >>> mean([])\n')).decide(NAME);
  expect(result).toMatchObject({ status: 'needs-review', evidence: expect.stringContaining('doctest') });
});

test("what a runner left behind is not one of the change's tests", async () => {
  const change = { 'mean.js': MEAN.fixed, '.tap/test-results/test/mean.test.js.tap': 'ok 1\n' };
  const result = await changed(ONE_FILE, change, { commit: false }).decide(NAME);
  expect(result.evidence).toBe('The change adds or alters no test.');
});

test.each(['spec/none.js', 'lib/__tests/none.js', 'src/_tests/none.py'])('%s is a test', (path) => {
  expect(isTestPath(path)).toBe(true);
});
