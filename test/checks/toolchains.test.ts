import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandsOf, projectAt } from '../../lib/checks/toolchains/detect.ts';
import { check } from '../../lib/operations/check.ts';
import { changed, HAS_PYTEST, MEAN, PACKAGES, packageJson, works } from '../support/change.ts';
import { world, writeTree } from '../support/world.ts';

function detected(files: Parameters<typeof writeTree>[1], settings = {}) {
  const w = world();
  writeTree(w.project, files);
  return commandsOf(projectAt({ ...w.environment, variables: {} }, w.project, 'OUT'), settings);
}

describe('detection', () => {
  const scripts = { test: 'jest', lint: 'eslint src', 'test:a11y': 'node axe.js' };

  test.each([
    ['npm', {}, 'npm run test -- --coverage'],
    ['pnpm', { 'pnpm-lock.yaml': '' }, 'pnpm run test --coverage'],
    ['yarn', { 'yarn.lock': '' }, 'yarn run test --coverage'],
    [
      'pnpm',
      { 'yarn.lock': '', ...packageJson({ scripts, packageManager: 'pnpm@9.0.0' }) },
      'pnpm run test --coverage',
    ],
  ])('runs scripts with %s', (manager, files, coverage) => {
    expect(detected({ ...packageJson({ scripts }), ...files })).toMatchObject({
      test: `${manager} test`,
      lint: `${manager} run lint`,
      accessibility: `${manager} run test:a11y`,
      coverage: expect.stringContaining(coverage),
    });
  });

  test.each([
    [{ test: 'c8 mocha' }, 'c8 --reporter=lcovonly --report-dir="OUT" mocha'],
    [{ test: 'tsc && nyc --all mocha' }, 'tsc && nyc --reporter=lcovonly --report-dir="OUT" --all mocha'],
    [{ test: 'npm run lint && npm run unit', unit: 'jest' }, 'npm run test -- -- --coverage '],
  ])('turns coverage on in %j', (scripts, coverage) => {
    expect(detected(packageJson({ scripts })).coverage).toContain(coverage);
  });

  test.each([
    [{ scripts: { 'test:watch': 'a', 'test:unit': 'b' } }, 'npm run test:unit'],
    [{ scripts: { 'test:e2e': 'a', 'test:unit': 'b' } }, undefined],
    [{ scripts: { test: 'a', 'test:unit': 'b' } }, 'npm test'],
    [{ scripts: { test: 'echo "Error: no test specified" && exit 1', 'test:node': 'b' } }, 'npm run test:node'],
    [{ scripts: { 'pretest:unit': 'a', 'test:unit': 'jest --watch' } }, 'npm run pretest:unit && jest'],
    [{ scripts: { 'test:unit': 'a' }, workspaces: ['*'] }, 'npm test --workspaces --if-present'],
  ])('finds the test script of %j', (fields, command) => {
    expect(detected(packageJson(fields)).test).toBe(command);
  });

  test('names the package that vitest needs for coverage, and does not wrap it in c8', () => {
    const commands = detected(packageJson({ scripts: { test: 'vitest' }, devDependencies: { c8: '*' } }));
    expect(commands).toMatchObject({ coverage: undefined, coverageTool: '@vitest/coverage-v8' });
  });

  test('a runner that the test script hides is run by itself for coverage, and not for the verdict', () => {
    const devDependencies = { vitest: '*', '@vitest/coverage-v8': '*' };
    const commands = detected(packageJson({ scripts: { test: 'toolkit test && size-limit' }, devDependencies }));
    expect(commands.coverage).toMatch(/^vitest run --coverage.enabled/);
    expect(commands.coverageRunsTests).toBeUndefined();
  });

  test.each([
    ['vitest watch src', 'vitest run src'],
    ['eslint . && jest --watchAll --silent', 'eslint . && jest --silent'],
    ['mocha -w --recursive', 'mocha --recursive'],
    ['node --test --watch', 'node --test'],
    ['jest -w 2 --watchAll=false', 'npm test'],
    ['jest watch', 'npm test'],
    ['npm run test -w core', 'npm test'],
  ])('runs the test script %j once, as %j', (script, command) => {
    const commands = detected(packageJson({ scripts: { test: script } }));
    expect(commands.test).toBe(command);
    expect(commands.coverage ?? '').not.toMatch(/--watch(All)?( |$)/);
  });

  test("npm's placeholder script is no test command", () => {
    const placeholder = { test: 'echo "Error: no test specified" && exit 1' };
    expect(detected(packageJson({ scripts: placeholder })).test).toBeUndefined();
  });

  test("uses the tools of a project's virtual environment", () => {
    const commands = detected({ 'pyproject.toml': '', '.venv/bin/pytest': '', '.venv/bin/ruff': '' });
    expect(commands).toMatchObject({ test: 'pytest', lint: expect.stringMatching(/^ruff check --no-fix/) });
  });

  test('names a Python suite that is one file, which pytest would not look for', () => {
    expect(detected({ 'setup.py': '', 'test.py': '' }).test).toMatch(/python_files=.* test.py/);
  });

  test('does not run a coverage script that uploads its report', () => {
    const scripts = { test: 'tap', coverage: 'nyc report --reporter=text-lcov | coveralls' };
    expect(detected(packageJson({ scripts })).coverage).toBeUndefined();
  });

  test('runs every suite of a project in several languages', () => {
    expect(detected({ ...packageJson({ scripts }), 'go.mod': '' }).test).toBe('npm test && go test -v ./...');
  });

  test('does not take a requirements file beside another suite for Python tests', () => {
    expect(detected({ 'go.mod': '', 'requirements.txt': 'mkdocs' }).test).toBe('go test -v ./...');
    expect(detected({ 'go.mod': '', 'tests/test_api.py': '' }).test).toBe('go test -v ./... && python3 -m pytest');
  });

  test("the manifest's commands come first", () => {
    const settings = { test: 'make test', lint: 'make lint', coverage: 'make cover', coverageReport: 'out/lcov' };
    expect(detected({ 'Cargo.toml': '' }, settings)).toMatchObject(settings);
  });
});

/** Statuses by criterion, with the toolchain's programs added to the world's PATH. */
async function statuses(repo: ReturnType<typeof changed>, criteria: string[], variables = {}) {
  const environment = { ...repo.environment, variables: { ...repo.env, ...variables } };
  const { criteria_results } = await check(environment, { criteria });
  return Object.fromEntries(
    criteria_results.map(({ criterion, status, evidence }) => [criterion, `${status}: ${evidence}`]),
  );
}

const ALL = ['all-tests-pass', 'has-regression-test', 'no-behavior-change'];
const starting = (text: string) => expect.stringMatching(new RegExp(`^${text}`, 's'));
const expected = (failure: string) => ({
  'all-tests-pass': starting('pass: 2 tests passed'),
  'has-regression-test': starting(`pass: 1 test failed on the base.*${failure}`),
  'no-behavior-change': starting('pass: 1 test of the base'),
});

test('vitest', async () => {
  const tests = (more: string) =>
    `import { expect, test } from 'vitest';\nimport { mean } from './mean.js';\ntest('one', () => expect(mean([1])).toBe(1));\n${more}`;
  const repo = changed(
    { ...PACKAGES, ...packageJson({ scripts: { test: 'vitest' } }), 'mean.js': MEAN.buggy, 'mean.test.js': tests('') },
    { 'mean.js': MEAN.fixed, 'mean.test.js': tests("test('none', () => expect(mean([])).toBe(0));") },
  );
  expect(await statuses(repo, ['has-regression-test'])).toEqual({
    'has-regression-test': starting('pass: .*mean.test.js > none: AssertionError: expected NaN'),
  });
});

test.skipIf(!HAS_PYTEST)('pytest with coverage, which leaves no cache in the project', async () => {
  const tests = 'from stats import mean\n\ndef test_one():\n    assert mean([1]) == 1\n';
  const repo = changed(
    {
      'requirements.txt': '',
      'pytest.ini': '[pytest]\naddopts = -qq -rs\n',
      'stats.py': 'def mean(xs):\n    return sum(xs) / len(xs)\n',
      'tests/test_stats.py': tests,
    },
    {
      'stats.py': 'def mean(xs):\n    if xs is None:\n        raise ValueError\n    return sum(xs) / (len(xs) or 1)\n',
      'tests/test_stats.py': `${tests}\ndef test_none():\n    assert mean([]) == 0\n`,
    },
  );
  const before = repo.snapshot('project');
  expect(await statuses(repo, [...ALL, 'has-test-coverage'], { PATH: '/usr/bin:/bin' })).toEqual({
    ...expected('test_none: ZeroDivisionError'),
    'has-test-coverage': starting('fail: Tests run 2 of 3 changed lines.*stats.py:3 not run'),
  });
  expect(repo.snapshot('project')).toEqual(before);
});

test.skipIf(!HAS_PYTEST)('a Python package under src is tested although it is not installed', async () => {
  const { environment } = changed(
    {
      'pyproject.toml': '[project]\nname = "stats"\n',
      'src/stats/__init__.py': 'LIMIT = 1\n',
      'tests/test_stats.py': 'import stats\n\ndef test_limit():\n    assert stats.LIMIT == 2\n',
    },
    { 'src/stats/__init__.py': 'LIMIT = 2\n' },
  );
  const variables = { ...environment.variables, PATH: '/usr/bin:/bin' };
  expect((await check({ ...environment, variables }, { criteria: ['all-tests-pass'] })).verdict).toBe('pass');
});

test.skipIf(!works('go', 'version'))('go, with its own coverage profile and vet', async () => {
  const code = (body: string) => `package stats\n\nfunc Half(n int) int {\n${body}\treturn n / 2\n}\n`;
  const tests =
    'package stats\n\nimport "testing"\n\nfunc TestTwo(t *testing.T) {\n\tif Half(2) != 1 {\n\t\tt.Fail()\n\t}\n}\n';
  const repo = changed(
    { 'go.mod': 'module example.com/stats\n\ngo 1.20\n', 'half.go': code(''), 'half_test.go': tests },
    {
      'half.go': code('\tn = n\n\tn++\n'),
      'odd_test.go': tests.replace('TestTwo', 'TestOne').replace('Half(2)', 'Half(1)'),
    },
  );
  const GOCACHE = execFileSync('go', ['env', 'GOCACHE'], { encoding: 'utf8' }).trim();
  const variables = { PATH: process.env.PATH, GOCACHE, GOTOOLCHAIN: 'local' };
  expect(await statuses(repo, [...ALL, 'has-test-coverage', 'no-new-lint-warnings'], variables)).toEqual({
    ...expected('TestOne'),
    'has-test-coverage': starting('pass: Tests run 2 of 2'),
    'no-new-lint-warnings': starting('fail: 1 new finding.*half.go:4 self-assignment'),
  });
});

test.skipIf(!works('cargo', '--version'))('cargo, with tests in the file that they test', async () => {
  const lib = (body: string, ...cases: number[]) => {
    const tests = cases.map(
      (n) => `    #[test]\n    fn of_${n}() {\n        assert_eq!(super::half(${n}), 1);\n    }\n`,
    );
    return `pub fn half(n: u32) -> u32 {\n    ${body}\n}\n\n#[cfg(test)]\nmod tests {\n${tests.join('')}}\n`;
  };
  const crate = '[package]\nname = "stats"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n';
  const repo = changed(
    { 'Cargo.toml': crate, 'src/lib.rs': lib('n / 2', 2) },
    { 'src/lib.rs': lib('(n + 1) / 2', 2, 1) },
  );
  const RUSTUP_HOME = process.env.RUSTUP_HOME ?? path.join(os.homedir(), '.rustup');
  expect(await statuses(repo, ALL, { PATH: process.env.PATH, RUSTUP_HOME })).toEqual(expected('tests::of_1'));
  expect(fs.readdirSync(repo.project).sort()).toEqual(['.git', 'Cargo.toml', 'src']);
});

test("pytest runs under the project's virtual environment when that takes it from the system", () => {
  const w = world({ 'project/pytest.ini': '', 'project/.venv/bin/python': '', 'system/pytest': '' });
  const environment = { ...w.environment, variables: { PATH: w.at('system') } };
  const command = () => commandsOf(projectAt(environment, w.project, w.at('tmp')), {}).test;
  expect(command()).toBe('python -m pytest');
  w.write({ 'project/.venv/bin/pytest': '' });
  expect(command()).toBe('pytest');
});

test.each([
  ['python -m pytest', 'true'],
  ['pytest', 'false'],
])("%s runs under an active environment with no pytest, if its sight of the system's packages is %s", (test, sees) => {
  const settings = `include-system-site-packages = ${sees}\n`;
  const w = world({ 'project/pytest.ini': '', 'env/bin/python': '', 'env/pyvenv.cfg': settings, 'system/pytest': '' });
  const environment = { ...w.environment, variables: { PATH: w.at('system'), VIRTUAL_ENV: w.at('env') } };
  expect(commandsOf(projectAt(environment, w.project, w.at('tmp')), {}).test).toBe(test);
});

test.each([
  ['pytest stats tests', '--doctest-modules', 'python -m pytest --cov=stats --ignore tools stats {posargs:tests}'],
  ['pytest stats tests', '\n  -v\n  --doctest-modules', 'pytest stats tests'],
  ['pytest tests/ stats/inner', '--doctest-modules', 'pytest tests/ stats/inner'],
  ['pytest', '--doctest-modules', 'pytest stats'],
  ['pytest', '-ra', 'pytest stats tests'],
])('runs %s where pytest is set to %s, and tox runs %s', (test, options, command) => {
  const files = { 'stats/inner/a.py': '', 'tools/b.py': '', 'tests/test_a.py': '' };
  const settings = { 'pytest.ini': `[pytest]\naddopts=${options}\n`, 'tox.ini': `commands = ${command}\n` };
  expect(detected({ ...files, ...settings }).test).toBe(`python3 -m ${test}`);
});

test('the package manager that devEngines names runs the scripts', () => {
  const fields = { scripts: { test: 'node --test' }, devEngines: { packageManager: { name: 'bun' } } };
  expect(detected(packageJson(fields)).test).toBe('bun run test');
});

test('nyc measures a test script that does not name it', () => {
  const fields = { scripts: { test: 'mocha' }, devDependencies: { nyc: '15' } };
  expect(detected(packageJson(fields)).coverage).toMatch(/^nyc --reporter=lcovonly .* npm test$/);
});

describe('a package manager that is not installed', () => {
  const project = (more = {}) => ({
    ...packageJson({ scripts: { 'test:unit': 'runner', test: 'pnpm -s test:unit 1 && pnpm runner 2' }, ...more }),
    'pnpm-lock.yaml': '',
    '.gitignore': 'node_modules\n',
    'node_modules/.bin/runner': { script: '#!/bin/sh\necho "  $1 passing"\n' },
  });

  test.skipIf(works('pnpm', '--version'))(
    'is stood in for by npm, in the scripts too, and a note says so',
    async () => {
      const { environment } = changed(project(), { 'index.js': 'let a;\n' });
      expect(await check(environment, { criteria: ['all-tests-pass'] })).toMatchObject({
        notes: ['pnpm is not installed, so npm runs the scripts.'],
        criteria_results: [{ status: 'pass', evidence: '3 tests passed under `npm test`.' }],
      });
    },
  );

  test.each([
    ['a single package', {}, 'npm test'],
    [
      'a package that it would start more scripts of',
      { packageManager: 'yarn@4.1.0', scripts: { test: 'a', posttest: 'b' } },
      'yarn test',
    ],
    ['a workspace', { workspaces: ['packages/*'] }, 'pnpm test'],
    [
      'a workspace whose root runs its tests itself',
      { workspaces: ['examples/*'], scripts: { test: 'a' } },
      'npm test',
    ],
    ['a package that npm would refuse', { devEngines: { packageManager: { name: 'pnpm' } } }, 'pnpm test'],
  ])('leaves %s with the right command', (_, more, command) => {
    expect(detected(project(more)).test).toBe(command);
  });
});

test.skipIf(!HAS_PYTEST).each(['tests/numbers_of_stats.py', 'src/tests.py', 'numbers_kit/tests/smoke.py'])(
  'pytest finds a module that lies alone in src, and the suite %s',
  async (suite) => {
    const base = {
      'setup.py': 'setup(\n    name="Stats",\n)\n',
      'src/stats.py': 'ONE = 1\n',
      [suite]:
        'import unittest, stats\ndef testfile(name):\n    return name\nclass Numbers(unittest.TestCase):\n    def testOne(self):\n        assert stats.ONE\n',
    };
    expect(await statuses(changed(base, { 'README.md': '' }), ['all-tests-pass'], { PATH: '/usr/bin:/bin' })).toEqual({
      'all-tests-pass': starting('pass: 1 test passed'),
    });
  },
);

test('a script that is only named like a suite does not hide the real one', () => {
  const files = { 'stats/test.py': 'class Mean(TestCase):\n    def test_one(self):\n        pass\n' };
  expect(detected({ ...files, 'test_memory.py': 'print(1)\n' }).test).toContain('stats/test.py');
  expect(detected({ ...files, 'test_mean.py': 'def test_one(): pass\n' }).test).not.toContain('stats/test.py');
});

test('pytest is not given the base class of suites that have the usual names', () => {
  const suite = 'class Base(TestCase):\n    def test_one(self):\n        pass\n';
  const files = { 'setup.py': '', 'stats/tests/base.py': suite };
  expect(detected(files).test).toContain('stats/tests/base.py');
  expect(detected({ ...files, 'stats/tests/unit/test_mean.py': '' }).test).not.toContain('base.py');
  expect(detected({ ...files, 'sums/tests/test_sum.py': '' }).test).toContain('stats/tests/base.py');
});
