import { expect, test } from 'vitest';
import { staticChecksIn } from '../../lib/checks/static-checks.ts';
import { changed, manifest, packageJson } from '../support/change.ts';

const program = (body: string) => ({ script: `#!/bin/sh\n${body}\n` });
const SCRIPT = 'xo && tsc && echo "  1 passing"';
/** The linter objects to each `var`, and the type checker to a test that names what the declarations lack. */
const BASE = {
  ...packageJson({ scripts: { test: SCRIPT } }),
  ...manifest({ test: SCRIPT }),
  '.gitignore': 'node_modules\n',
  'node_modules/.bin/xo': program('! grep var index.js | sed "s|^|$(realpath node_modules/rules): |" | grep .'),
  'node_modules/rules/index.js': '',
  'node_modules/.bin/tsc': program(
    'grep -qf index.test-d.ts index.d.ts || { echo "index.test-d.ts(1,1): error TS2305: Absent."; exit 2; }',
  ),
  'index.js': 'var a;\n',
  'index.d.ts': 'a\n',
  'index.test-d.ts': 'a\n',
};

test.each([
  ['pass', 'only as it does on the base', { 'index.js': 'var a;\nlet b;\n' }],
  ['fail', 'with a new complaint', { 'index.js': 'var a;\nvar b;\n' }],
  ['fail', 'ahead of a new type error', { 'index.d.ts': 'b\n' }],
])('all-tests-pass is a %s where the linter in the test script fails %s', async (status, _, change) => {
  expect((await changed(BASE, change).decide('all-tests-pass')).status).toBe(status);
});

test('a test of types that fails on the base is a regression test, and the linter stays as it was', async () => {
  const repo = changed(BASE, { 'index.js': 'let a;\n', 'index.d.ts': 'a\nb\n', 'index.test-d.ts': 'b\n' });
  const packages = repo.snapshot('project/node_modules');
  expect(await repo.decide('has-regression-test')).toMatchObject({
    status: 'pass',
    evidence: expect.stringContaining('TS2305'),
  });
  expect(repo.snapshot('project/node_modules')).toEqual(packages);
});

const PASSES = 'echo "  1 passing"';

test.each([
  ['a linter that is not installed', { pretest: 'evalmd README.md', test: PASSES }],
  ['a tester of types that is not installed', { test: `${PASSES} && tsd` }],
  ['an audit that fails on the base too', { test: PASSES, posttest: 'npm audit --offline --omit=dev' }],
])('the tests decide all-tests-pass despite %s', async (_, scripts) => {
  const base = { ...packageJson({ scripts }), '.gitignore': 'node_modules\n', 'node_modules/.bin/other': program('') };
  expect(await changed(base, { 'index.js': 'let a;\n' }).decide('all-tests-pass')).toMatchObject({
    status: 'pass',
    evidence: expect.stringContaining('no complaint that the base lacks'),
  });
});

test('a script whose name only starts with audit is not taken for an audit of dependencies', () => {
  expect(staticChecksIn(['yarn audit-log-tests', 'yarn audit:logs', 'npm audit --omit=dev'])).toEqual([
    'npm audit --omit=dev',
  ]);
});

test("a linter that is not installed does not excuse a new error in the type checker's settings", async () => {
  const base = {
    ...packageJson({ scripts: { test: `eslint . && tsc && ${PASSES}` } }),
    '.gitignore': 'node_modules\n',
    'node_modules/.bin/tsc': program('[ -f a.ts ] || { echo "error TS6053: File a.ts not found."; exit 2; }'),
    'a.ts': '',
  };
  expect((await changed(base, { 'a.ts': null }).decide('all-tests-pass')).status).toBe('needs-review');
});

test("the base's tests run although its linter, which the change drops, is no longer installed", async () => {
  const scripts = (test: string) => packageJson({ scripts: { test } });
  const base = {
    ...scripts(`standard && ${PASSES}`),
    '.gitignore': 'node_modules\n',
    'node_modules/.bin/other': program(''),
  };
  expect((await changed(base, scripts(PASSES)).decide('no-behavior-change')).status).toBe('pass');
});
