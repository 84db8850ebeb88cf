import { expect, test } from 'vitest';
import { check, planCheck } from '../../lib/operations/check.ts';
import { profile } from '../../lib/operations/profile.ts';
import { changed, FIX, LIBRARY, MEAN, meanTests, packageJson } from '../support/change.ts';
import { criterion, markdown } from '../support/items.ts';
import { world } from '../support/world.ts';

const namesIn = ({ criteria }: { criteria: { name: string }[] }) => criteria.map(({ name }) => name);

test('a branch whose commit says "fix:" is a bug fix, unless the review loop made that commit', async () => {
  const repo = changed(LIBRARY, FIX, { commit: false });
  repo.commit('project', 'fix: the mean of no numbers');
  expect((await planCheck(repo.environment)).taskType).toBe('bugfix');
  expect(await profile(repo.environment)).toMatchObject({ taskType: 'bugfix', taskTypeFrom: 'commits' });
  repo.git('project', 'commit', '-q', '--amend', '-m', 'fix: the mean\n\nReview-Fix: R1');
  expect((await planCheck(repo.environment)).taskType).toBe('feature');
});

test('documents, settings, comments and layout make a chore, and one edit of code does not', async () => {
  const edits = {
    'README.md': 'Means.',
    'testing/data/sample.py': 'x = 1\n',
    '.github/workflows/ci.yml': '',
    'mean.js': `// The mean.\n${MEAN.buggy.replace(' => xs', ' =>\n  xs')}`,
    'a.py': 'def a():\n    """One."""\n    yield  # one\n',
  };
  const repo = changed({ ...LIBRARY, 'a.py': 'def a():\n    yield\n' }, edits, { branch: 'fix/typo' });
  expect(await planCheck(repo.environment)).toMatchObject({
    taskType: 'chore',
    criteria: [{ name: 'all-tests-pass' }],
  });
  repo.edit({ 'a.py': 'def a():\n    return 2\n' });
  expect((await planCheck(repo.environment)).taskType).toBe('bugfix');
});

test('a project with no profile has the usual gates of its task', async () => {
  const { environment } = world({ 'project/Gemfile': '' });
  expect(namesIn(await profile(environment, { task: 'bugfix' }))).toContain('has-regression-test');
  expect(namesIn(await profile(environment, { task: 'bugfix', profile: 'none' }))).toEqual(['all-tests-pass']);
});

test('a TypeScript library has the API gate, and only a change to a user interface has the gates for one', async () => {
  const library = { ...packageJson({ main: 'dist/index.js' }), 'tsconfig.json': '{}', 'docs/index.html': '' };
  const repo = changed(
    { ...library, 'src/index.ts': 'export const a = 1;' },
    { 'src/index.ts': 'export const b = 1;' },
  );
  const statuses = async () => {
    const criteria = ['-all-tests-pass', '-no-new-lint-warnings', '-has-test-coverage'];
    const result = await check(repo.environment, { criteria });
    return [result.profile, ...result.criteria_results.map(({ criterion, status }) => `${criterion} ${status}`)];
  };
  expect(await statuses()).toEqual([
    'frontend',
    'no-accessibility-regression not-applicable',
    'figma-design-match not-applicable',
    'no-breaking-api-change fail',
  ]);
  expect(namesIn(await planCheck(repo.environment, { task: 'refactor' }))).toContain('no-breaking-api-change');
  repo.edit({ 'src/Button.tsx': 'export const Button = () => <button />;' });
  expect(await statuses()).toEqual([
    'frontend',
    'no-accessibility-regression needs-review',
    'figma-design-match needs-review',
  ]);
});

test("a profile of one of the user's sources is detected, and can be named", async () => {
  const lists = { 'criteria-feature': ['docs-build'], 'criteria-bugfix': [], 'criteria-refactor': [] };
  const w = world({
    'project/mix.exs': '',
    'team/profiles/elixir.md': markdown(
      { name: 'elixir', description: 'Mix.', 'detect-files': ['mix.exs'], ...lists },
      '',
    ),
    'team/criteria/docs-build.md': criterion('docs-build'),
  });
  w.write({ 'home/.claude/registry.json': JSON.stringify({ sources: [{ name: 'team', source: w.at('team') }] }) });
  for (const options of [{}, { profile: 'elixir' }]) {
    expect(await profile(w.environment, options)).toMatchObject({
      profile: 'elixir',
      criteria: [{ name: 'docs-build' }],
      notes: [expect.stringContaining('your own sources')],
    });
  }
});

test('a change to tests of types alone is a chore', async () => {
  const repo = changed(LIBRARY, { 'types/index.test-d.ts': 'expectType<number>(mean([]));' });
  expect((await planCheck(repo.environment)).taskType).toBe('chore');
});

test('a refactor gets the gate for an unsafe migration or a broken description, and none for an unreadable one', async () => {
  const api = (paths: string) => `openapi: 3.0.3\npaths: { ${paths} }\n`;
  const base = { ...LIBRARY, 'api.yaml': api('/a: { get: { responses: { 200: {} } } }') };
  const repo = changed(base, { 'api.yaml': api(''), 'migrations/2_tidy.sql': 'ALTER TABLE t DROP COLUMN c;' });
  const added = async () => namesIn(await planCheck(repo.environment, { task: 'refactor' })).slice(3);
  expect(await added()).toEqual(['no-breaking-api-change', 'has-migration-safety']);
  repo.edit({ 'api.yaml': api('['), 'migrations/2_tidy.sql': 'ALTER TABLE t ADD COLUMN c text;' });
  expect(await added()).toEqual([]);
});

test('a comment about the DOM is no user interface', async () => {
  const repo = changed(LIBRARY, { 'mean.js': `/**\n * Not for document.body.\n */\n${MEAN.fixed}` });
  expect((await repo.decide('figma-design-match')).status).toBe('not-applicable');
});

test("markup that a library's unpublished script writes is no user interface", async () => {
  const repo = changed(
    { ...LIBRARY, ...packageJson({ files: ['mean.js'] }) },
    { 'scripts/readme.js': "write('<b>a</b>');" },
  );
  expect((await repo.decide('figma-design-match')).status).toBe('not-applicable');
});

test('a change with no clue and no test may be a fix, so it does not pass until its task is named', async () => {
  const { environment } = changed(LIBRARY, { 'mean.js': MEAN.buggy.replace('a + b', 'b + a') });
  const criteria = ['-has-test-coverage', '-no-breaking-api-change'];
  const { verdict, criteria_results } = await check(environment, { criteria });
  expect(verdict).toBe('needs-review');
  expect(criteria_results.at(-1)).toMatchObject({ criterion: 'not-an-untested-fix', status: 'needs-review' });
  expect((await check(environment, { criteria, task: 'feature' })).verdict).toBe('pass');
  const unasked = await planCheck(environment, { criteria: ['-has-regression-test'] });
  expect(namesIn(unasked)).not.toContain('not-an-untested-fix');
});

test('a change with no clue may be a fix, although it takes a case out of the tests', async () => {
  const change = { 'mean.js': MEAN.fixed, 'test/mean.test.js': meanTests({}) };
  expect(namesIn(await planCheck(changed(LIBRARY, change).environment))).toContain('not-an-untested-fix');
});

test.each([
  ['pass', 'mean([]) === 0'],
  ['needs-review', 'mean([0]) === 0'],
])(
  'a change with no clue and no new case is a %s by whether its edited test fails on the base',
  async (status, claim) => {
    const tests = (one: string) => ({ 'test/mean.test.js': meanTests({ one, two: 'mean([1]) === 1' }) });
    const repo = changed({ ...LIBRARY, ...tests('mean([0, 0]) === 0') }, { 'mean.js': MEAN.fixed, ...tests(claim) });
    const { criteria_results } = await check(repo.environment, { criteria: ['has-regression-test'] });
    expect(criteria_results.at(-1)).toMatchObject({ criterion: 'not-an-untested-fix', status });
  },
);

test('a fix of type hints is a refactor, and is left to a reviewer unless it only satisfies a checker', async () => {
  const hinted = (type: string) => ({ 'sums.py': `def total(xs: ${type}):\n    return sum(xs)\n` });
  const repo = changed(hinted('list'), hinted('object'), { commit: false });
  repo.commit('project', 'Fix the type of total for mypy');
  expect(namesIn(await planCheck(repo.environment))).not.toContain('not-an-untested-fix');
  repo.git('project', 'commit', '-q', '--amend', '-m', 'Fix the type of total for mypy\n\nFixes #7.');
  expect(namesIn(await planCheck(repo.environment))).toContain('not-an-untested-fix');
  repo.git('project', 'commit', '-q', '--amend', '-m', 'Fix the type of total');
  const plan = await planCheck(repo.environment);
  expect(plan.taskType).toBe('refactor');
  expect(namesIn(plan)).toContain('not-an-untested-fix');
});

test('a fix: of typing that edits what runs is left to a reviewer too', async () => {
  const code = (body: string) => ({ 'sums.py': `def total(xs):\n    return ${body}\n` });
  const repo = changed(code('sum(xs)'), code('sum(list(xs))'), { commit: false });
  repo.commit('project', 'fix: improve typing');
  expect(namesIn(await planCheck(repo.environment))).toContain('not-an-untested-fix');
});

test('a new version number is a chore, unless other code changes with it', async () => {
  const repo = changed(
    { 'sums.py': '__version__ = "1.0"\nN = 1\n', 'conf.py': "release = '1.0'\n" },
    { 'sums.py': '__version__ = "1.1.dev0"\nN = 1\n', 'conf.py': "release = '1.1'\n" },
  );
  expect((await planCheck(repo.environment)).taskType).toBe('chore');
  const info = (minor: number) => ({ 'sums.py': `__version_info__ = Version(1, ${minor}, "final")\n` });
  expect((await planCheck(changed(info(0), info(1)).environment)).taskType).toBe('chore');
  repo.edit({ 'sums.py': '__version__ = "1.1"\nN = 2\n' });
  expect((await planCheck(repo.environment)).taskType).toBe('feature');
});

test('an edit to declarations alone, with no clue, is a refactor that the API gate judges', async () => {
  const declaring = (type: string) => ({ 'mean.d.ts': `export function mean(xs: ${type}): number;` });
  const plan = await planCheck(changed({ ...LIBRARY, ...declaring('1[]') }, declaring('number[]')).environment);
  expect([plan.taskType, namesIn(plan).at(-1)]).toEqual(['refactor', 'no-breaking-api-change']);
});

test('a fix of declared types is a fix, which a test of types can show', async () => {
  const typed = (type: string) => ({ 'sum.ts': `export const first = (xs: ${type}) => xs[0];` });
  const repo = changed({ ...LIBRARY, ...typed('1[]') }, typed('number[]'), { branch: 'fix/first' });
  expect(namesIn(await planCheck(repo.environment))).toContain('has-regression-test');
});

test('a small addition to declared types is not left to a reviewer', async () => {
  const typed = (type: string) => ({ 'sum.ts': `export const first = (xs: ${type}) => xs[0];` });
  const repo = changed({ ...LIBRARY, ...typed('1[]') }, typed('(1 | 2)[]'), { commit: false });
  repo.commit('project', 'Allow a 2');
  expect(namesIn(await planCheck(repo.environment))).not.toContain('not-an-untested-fix');
});

test.each([
  [true, 'Allow an empty list', MEAN.fixed],
  [false, 'feat: allow an empty list', MEAN.fixed],
  [true, 'feat: count one at least, to prevent a NaN', MEAN.fixed],
  [false, 'Deprecate the mean of nothing', MEAN.fixed],
  [false, 'Add a count', `${MEAN.buggy}export const count = (xs) => xs.length;\n`],
])('it is %s that %j, a small edit with no test, is left to a reviewer', async (isLeft, subject, text) => {
  const repo = changed(LIBRARY, { 'mean.js': text }, { commit: false });
  repo.commit('project', subject);
  expect(namesIn(await planCheck(repo.environment)).includes('not-an-untested-fix')).toBe(isLeft);
});

test.each([
  ['refactor', 'fix: swap the operands', '* refactor: swap the operands'],
  ['refactor', 'fix(cleanup): swap the operands', '* Swap the operands'],
  ['bugfix', 'fix: swap the operands', '* Swap the operands'],
  ['bugfix', 'fix: a crash on long lists', '* refactor: swap the operands'],
])(
  'it is a %s to commit %j with the note %j, and a fix that is overruled gets the API gate',
  async (task, subject, note) => {
    const repo = changed(
      LIBRARY,
      { 'mean.js': MEAN.buggy.replace('a + b', 'b + a'), 'HISTORY.md': note },
      { commit: false },
    );
    repo.commit('project', subject);
    const plan = await planCheck(repo.environment);
    expect([plan.taskType, namesIn(plan).includes('no-breaking-api-change')]).toEqual([task, task === 'refactor']);
  },
);

test('a refactor whose tests follow a renamed module gets the API gate', async () => {
  const change = { 'mean.js': null, 'average.js': MEAN.buggy, 'test/mean.test.js': '' };
  const plan = await planCheck(changed(LIBRARY, change).environment, { task: 'refactor' });
  expect(namesIn(plan)).toContain('no-breaking-api-change');
});

test('a word inside a name from the code does not tell the task', async () => {
  const { environment } = changed(LIBRARY, FIX);
  for (const title of ['Give the tangent of a move as a complex', 'Pass over Move()'])
    expect((await planCheck(environment, { title })).taskType).not.toBe('refactor');
  expect((await planCheck(environment, { title: 'Fix #4: Improve bump_version' })).taskType).toBe('bugfix');
});
