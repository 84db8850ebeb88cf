import { expect, test } from 'vitest';
import { commandsOf, projectAt } from '../../lib/checks/toolchains/detect.ts';
import { check } from '../../lib/operations/check.ts';
import { changed, works } from '../support/change.ts';
import { world, writeTree } from '../support/world.ts';

const WORKFLOW = '.github/workflows/ci.yml';
const RUNS_UNITTEST = { Makefile: 'test:\n\tpython -m unittest\n' };

test.each([
  ['unittest discover tests', { 'tox.ini': 'commands =\r\n  coverage run -m unittest discover {toxinidir}/tests\r\n' }],
  ['unittest', { 'tox.ini': 'commands = {envpython} -m unittest -v {posargs}\n' }],
  ['unittest discover test', { Makefile: 'test:\n\tpython -m unittest discover -s test -v\n' }],
  ['unittest', { [WORKFLOW]: 'run: python -m unittest tests.test_meta\nrun: python -m unittest --verbose\n' }],
  ['pytest', { [WORKFLOW]: 'run: python -m unittest tests.test_meta\n' }],
  ['pytest', { [WORKFLOW]: 'run: python -m unittest\n', Makefile: 'test:\n\tpytest\n' }],
  ['pytest', { 'tox.ini': 'changedir = tests\ncommands = python -m unittest\n' }],
  ['pytest', { Makefile: 'test:\n\tcd tests && python -m unittest\n' }],
  ['pytest', { Makefile: '# Once python -m unittest\n' }],
  ['pytest', { Makefile: 'a:\n\tpython -m unittest discover a\nb:\n\tpython -m unittest discover b\n' }],
  ['pytest', { Makefile: 'a:\n\tpython -m unittest discover -p test_fast.py\n' }],
  ['unittest', { ...RUNS_UNITTEST, 'tests/__init__.py': '', 'tests/test_a.py': '', 'tests/data': 'a file' }],
  ['pytest', { ...RUNS_UNITTEST, 'tests/__init__.py': '', 'tests/more/test_a.py': '' }],
  ['pytest', { ...RUNS_UNITTEST, 'test_a.py': 'def test_one(): pass\n' }],
])('runs %s for %j', (runner, files) => {
  const w = world();
  writeTree(w.project, { 'setup.py': '', ...files });
  const project = projectAt({ ...w.environment, variables: {} }, w.project, 'OUT');
  expect(commandsOf(project, {}).test).toBe(`python3 -m ${runner}`);
});

test.skipIf(!works('/usr/bin/python3', '-V'))("a project's unittest suite proves a fix and measures it", async () => {
  const suite = (claim: string) =>
    `import unittest\nfrom stats import mean\n\nclass Mean(unittest.TestCase):\n    def test_one(self):\n        assert mean([1]) == 1\n${claim}`;
  const { environment } = changed(
    {
      'tox.ini': '[testenv]\ncommands = python -m unittest\n',
      'stats.py': 'def mean(xs):\n    return sum(xs) / len(xs)\n',
      'test_stats.py': suite(''),
    },
    {
      'stats.py': 'def mean(xs):\n    return sum(xs) / (len(xs) or 1)\n',
      'test_stats.py': suite('    def test_none(self):\n        assert mean([]) == 0\n'),
    },
  );
  const variables = { ...environment.variables, PATH: '/usr/bin:/bin' };
  const criteria = ['all-tests-pass', 'has-regression-test', 'has-test-coverage'];
  const { criteria_results } = await check({ ...environment, variables }, { criteria });
  expect(criteria_results.map(({ status }) => status)).toEqual(['pass', 'pass', 'pass']);
  expect(criteria_results[0]?.evidence).toContain('python3 -m unittest');
});
