import { expect, test } from 'vitest';
import { changed, MEAN, manifest, packageJson } from '../support/change.ts';

/** A runner of the project's own, which prints no totals. */
const suite = (...checks: string[]) => ({
  'test/run.js': `import { mean } from '../mean.js';\n${checks.join('\n')}\nconsole.log('all done');\n`,
});
const holds = (claim: string) => `if (!(${claim})) throw new Error('It is not so.');`;
const OF_TWO = holds('mean([1, 3]) === 2');
const BASE = { ...packageJson({}), ...manifest({ test: 'node test/run.js' }), 'mean.js': MEAN.buggy, ...suite(OF_TWO) };
const FIX = { 'mean.js': MEAN.fixed };

test('a suite that fails when the code is made to throw has passed if it exits 0', async () => {
  const result = await changed(BASE, FIX).decide('all-tests-pass');
  expect(result).toMatchObject({ status: 'pass', evidence: expect.stringContaining('made to throw') });
});

test.each([
  ['only loads the code', suite()],
  [
    'only loads code that calls other code',
    {
      'zero.js': "import { mean } from './mean.js';\nexport const zero = mean([0]);\n",
      'test/run.js': "import '../zero.js';\n",
    },
  ],
  ['is run in a loop', manifest({ test: 'for file in test/*.js; do node $file; done' })],
  ['swallows its errors', suite(`try { ${OF_TWO} } catch {}`)],
  ['has its exit code thrown away', manifest({ test: 'node test/run.js || true' })],
  ['tells of a failure and exits 0', suite("if (mean([1]) !== 2) console.log('FAIL: of one');")],
])('a suite that %s is no pass', async (_, files) => {
  expect((await changed({ ...BASE, ...files }, FIX).decide('all-tests-pass')).status).toBe('needs-review');
});

test.each([
  ['pass', suite(OF_TWO, holds('mean([]) === 0'))],
  ['fail', suite(OF_TWO, holds('mean([4]) === 4'))],
  [
    'needs-review',
    { 'mean.js': `${MEAN.buggy}export const one = 1;\n`, ...suite("import { one } from '../mean.js';", OF_TWO) },
  ],
])('a regression test in such a suite can be a %s', async (status, tests) => {
  expect((await changed(BASE, { ...FIX, ...tests }).decide('has-regression-test')).status).toBe(status);
});

test('such a suite is no pass if the change edits any script', async () => {
  const change = { ...FIX, ...packageJson({ scripts: { unit: 'node test/run.js' } }) };
  expect((await changed(BASE, change).decide('all-tests-pass')).status).toBe('needs-review');
});

test('a refactor that edits such a suite to fit fails', async () => {
  const change = { 'mean.js': 'export const mean = (xs) => xs[0];\n', ...suite(holds('mean([1, 3]) === 1')) };
  expect((await changed(BASE, change).decide('no-behavior-change')).status).toBe('fail');
});

test.each([
  ['pass', 'code.mean([]) === 0'],
  ['needs-review', 'code.first?.([1]) === 1'],
])('under a runner that prints totals and names no test, it is a %s to add %s', async (status, claim) => {
  const counting = (...claims: string[]) => ({
    'test/run.js': `import * as code from '../mean.js';
      const results = [code.mean([1]) === 1, ${claims}];
      console.log(results.filter(Boolean).length + ' of ' + results.length + ' tests passed');`,
  });
  const fixed = claim.includes('first') ? `${MEAN.fixed}export const first = (xs) => xs[0];\n` : MEAN.fixed;
  const repo = changed({ ...BASE, ...counting() }, { 'mean.js': fixed, ...counting(claim) });
  expect((await repo.decide('has-regression-test')).status).toBe(status);
});
