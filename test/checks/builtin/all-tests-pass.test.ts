import { expect, test } from 'vitest';
import { changed, FIX, LIBRARY, MEAN, manifest, nodeTests, packageJson } from '../../support/change.ts';

const NAME = 'all-tests-pass';

test('passes when the tests run and pass', async () => {
  expect(await changed(LIBRARY, FIX).decide(NAME)).toMatchObject({
    status: 'pass',
    pass: true,
    value: 0,
    evidence: '2 tests passed under `node --test`.',
  });
});

test.each(['node --test', 'node --test --test-reporter=spec', 'node --test || true'])(
  'fails, and names the test, under %s',
  async (command) => {
    const result = await changed(LIBRARY, { ...FIX, 'mean.js': MEAN.buggy, ...manifest({ test: command }) }).decide(
      NAME,
    );
    expect(result).toMatchObject({ status: 'fail', pass: false, value: 1 });
    expect(result.evidence).toContain('\nof none');
  },
);

test.each([
  ['no test file', null],
  ['a file with no test in it', '// to do\n'],
  ['a file that exits before its tests run', nodeTests('process.exit(0);', { never: 'false' })],
  ['only skipped tests', nodeTests("test.skip('later', () => {});", {})],
])('fails when the runner finds %s', async (_, file) => {
  const result = await changed(LIBRARY, { 'test/mean.test.js': file }).decide(NAME);
  expect(result).toMatchObject({ status: 'fail', evidence: expect.stringContaining('ran no tests') });
});

test.each([
  ['a command that runs nothing', manifest({ test: 'echo all good' }), 'nothing in its output shows that a test ran'],
  ['a runner that is not installed', manifest({ test: 'no-such-runner' }), 'could not start'],
  [
    'a plugin of pytest that is not installed',
    manifest({ test: 'echo "pytest: error: unrecognized arguments: --cov=stats"; exit 4' }),
    'could not start',
  ],
  [
    'a script that now only prints totals',
    { ...manifest({}), ...packageJson({ scripts: { test: 'echo "  5 passing" && exit 0' } }) },
    'no test runner to start',
  ],
  [
    'a script under another name that only prints totals',
    { ...manifest({}), ...packageJson({ scripts: { 'test:unit': 'echo "  5 passing"' } }) },
    'no test runner to start',
  ],
  ['no test command', { ...manifest({}), ...packageJson({}) }, 'No test command'],
])('%s is no pass', async (_, files, reason) => {
  const result = await changed(LIBRARY, files).decide(NAME);
  expect(result).toMatchObject({ status: 'needs-review', pass: null, evidence: expect.stringContaining(reason) });
});

test('reads the JUnit report that a run writes, and not one that was there before', async () => {
  const command = 'node --test --test-reporter=junit --test-reporter-destination=junit.xml';
  const repo = changed(LIBRARY, { ...FIX, ...manifest({ test: command, testReport: 'junit.xml' }) });
  expect((await repo.decide(NAME)).evidence).toContain('2 tests passed');
  repo.edit(manifest({ test: 'true', testReport: 'junit.xml' }));
  expect((await repo.decide(NAME)).status).toBe('needs-review');
});

test('a bare script of assertions is a test', async () => {
  const script = "import { strictEqual } from 'node:assert';\nstrictEqual(1, 1);\n";
  expect((await changed(LIBRARY, { 'test/mean.test.js': script }).decide(NAME)).status).toBe('pass');
});

test('a test that fails only while coverage is measured does not fail the change', async () => {
  const unmeasured = { 'test/speed.test.js': nodeTests('', { quick: '!process.env.NODE_V8_COVERAGE' }) };
  const repo = changed({ ...LIBRARY, ...manifest({}), ...unmeasured }, FIX);
  const result = await repo.decide(NAME, { criteria: [NAME, 'has-test-coverage'] });
  expect(result).toMatchObject({ status: 'pass', evidence: '3 tests passed under `npm test`.' });
});
