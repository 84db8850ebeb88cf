import { expect, test } from 'vitest';
import { readTap } from '../../../lib/checks/formats/tap.ts';
import { readOwnTotals, readTestOutput, sumTotals } from '../../../lib/checks/formats/test-output.ts';

function read(output: string) {
  const totals = sumTotals([...readTap(output, () => true), ...readTestOutput(output)]);
  const names = totals?.failures.map(({ name, unloaded }) => (unloaded ? `(${name})` : name));
  return totals && [totals.passed, totals.failed, ...(names ?? [])];
}

test.each([
  [
    'jest',
    'FAIL test/h.test.js\n  ● odd › one\n\n    assert.equal\n\nTests:       1 failed, 1 passed, 2 total',
    [1, 1, 'odd › one'],
  ],
  [
    'jest, with a file that does not load',
    'FAIL a.test.js\n  ● Test suite failed to run\n\nTests:       0 total',
    [0, 0, '(a.test.js)'],
  ],
  ['mocha', '  1 passing (4ms)\n  1 failing\n\n  1) odd\n       one:\n\n      AssertionError', [1, 1, 'odd one']],
  [
    'TAP, with a result for each file and its output below',
    '1..2\nnot ok 1 test/a.js\n  Failed: one\n\n    AssertionError: 1 == 2\nnot ok 2 test/b.js\n  SyntaxError\n',
    [0, 2, 'test/a.js', '(test/b.js)'],
  ],
  [
    "Node's spec reporter, with a bare script of assertions",
    "AssertionError: 1 == 2\n✖ /p/test/a.js (40.1ms)\n  'test failed'\n\nℹ pass 0\nℹ fail 1\n",
    [0, 1, '/p/test/a.js'],
  ],
  ['mocha, with a test that prints a list', '  1) first item\n\n  2 passing (4ms)', [2, 0]],
  ['pytest, with a file that does not load', 'ERROR tests/test_a.py\n1 error in 0.05s', [0, 1, '(tests/test_a.py)']],
  [
    'pytest, with subtests and spaces in a parameter',
    'SUBFAILED(k=2) t.py::T::test_a - assert 0\nFAILED t.py::test_b[a b] - assert [1] == [2]\n2 failed, 1 passed, 2 subtests passed in 0.29s',
    [1, 2, 't.py::T::test_a', 't.py::test_b[a b]'],
  ],
  ['pytest, with nothing to run', '=========== 2 skipped, 1 deselected in 0.01s ===========', [0, 0]],
  [
    'unittest',
    'FAIL: test_a (t.T.test_a)\n\nRan 4 tests in 0.001s\n\nFAILED (failures=1, skipped=1)',
    [2, 1, 'test_a (t.T.test_a)'],
  ],
  ['go, with a package that does not build', 'FAIL\texample.com/a [build failed]', [0, 0, '(example.com/a)']],
  ['go, with no test files', '?   \texample.com/a\t[no test files]', [0, 0]],
  ['ava', '  ✔ a\n  ─\n\n  2 tests passed\n  1 known failure', [2, 0]],
  [
    'ava, with a file that does not load',
    '  ✘ [fail]: url › b\n\n  Uncaught exception in test/z.js\n\n  1 test failed\n  1 uncaught exception',
    [0, 2, 'url › b', '(test/z.js)'],
  ],
  ['tape, ended by a throw', 'TAP version 13\n# a\nok 1 fine\n# b\nindex.js:3\n\nURIError: malformed', [1, 1, 'b']],
  ['tape, ended by an error with no stack', 'TAP version 13\n# a\n[TypeError: no]\n\nNode.js v20.1.0', [0, 1, 'a']],
  ['tape, ended with no error', 'TAP version 13\n# a\nok 1 fine', undefined],
  ['ava, whose totals name only failures', '  ✔ a\n  ✘ [fail]: b\n  ─\n\n  1 test failed', [1, 1, 'b']],
  ['uvu', 'a.js\n• ✘ •   (2 / 3)\n\n   FAIL  "two"\n    Expected values', [2, 1, '"two"']],
  ['jasmine', 'Failures:\n1) s two\n  Message:\n\n3 specs, 1 failure, 1 pending spec', [1, 1, 's two']],
  ['jasmine-node', '  1) s two\n   Message:\n\n3 tests, 5 assertions, 1 failure, 0 skipped', [2, 1, 's two']],
  ['lab', '  2) two:\n\n      no\n\n1 of 3 tests failed\nTest duration: 86 ms', [2, 1, 'two']],
  ['tap-spec', '    ✖ equal\n\n  total:     2\n  passing:   1\n  failing:   1', [1, 1, 'equal']],
  ['lab, in its older words', '3 tests complete\nTest duration: 86 ms', [3, 0]],
  [
    'tap-arc',
    '    ✗ [2] equal\n        At: e.js\n\n    ✗ [2] equal\n\ntotal:     2\npassing:   1\nfailing:   1',
    [1, 1, 'equal'],
  ],
  ['tap-dot', '  2 tests\n  1 passed\n  1 failed  \n\n    x equal', [1, 1, 'equal']],
  ['tap-summary', 'assertions: 2\npass: 1\nfail: 1\n\n# Fails\n\n## two\n  ✖ equal', [1, 1, 'two']],
  ["tap's classic reporter", '  two\n  not ok equal\n    at:\n\n  1 passing (2s)\n  1 failing', [1, 1, 'equal']],
  ['nodeunit', '✔ one\n✖ two\n\nFAILURES: 1/2 assertions failed (3ms)', [1, 1, 'two']],
  ['nodeunit, with no failure', '✔ one\n\nOK: 2 assertions (3ms)', [2, 0]],
  [
    'line-reporter',
    'test/a.js\n\tline: 3, column: 1\n\t\tError\n\nPassed: 2\nFailed: 1\nTotal: 3',
    [2, 1, 'test/a.js'],
  ],
  ['poku', '1 test file(s) failed:\n\n1) test/a.js\n\n  ✘ two\n\n PASS › 2   FAIL › 1 ', [2, 1, 'test/a.js']],
  ["poku's compact reporter", ' PASS  test/a.js\n\n12 test file(s) passed\n0 test file(s) failed', [12, 0]],
  ['vows', '    ✓ one\n    ✗ two \n\n✗ Broken » 1 honored ∙ 1 broken (0.002s)', [1, 1, 'two']],
  ['tap, whose names end in a time', '1..1\nnot ok 1 - two # time=76.3ms', [0, 1, 'two']],
  ['plain TAP', 'ok 1 - a\nnot ok 2 - b\nok 3 - c # SKIP\n1..3', [1, 1, 'b']],
  ["Node, after a linter's warning", '✖ 1 problem (0 errors, 1 warning)\n✔ a (1.2ms)\nℹ pass 1\nℹ fail 0', [1, 0]],
  ['no runner', 'All tests passed!\nERROR app.py is old', undefined],
])('reads the output of %s', (_, output, expected) => {
  expect(read(output)).toEqual(expected);
});

test("finds ava's explanation of a failure, which comes after the list of all of them", () => {
  const list = '  ✘ [fail]: a Error thrown in test\n  ✘ [fail]: b\n  ─\n';
  const [totals] = readTestOutput(`${list}\n  a\n\n  TypeError: f is not a function\n\n  2 tests failed`);
  expect(totals?.failures[0]?.detail).toContain('f is not a function');
});

test.each([
  ['Testing a... 2 of 2 tests passed\n\n In total, 5 of 7 tests passed in 12 ms \n', { passed: 5, failed: 2 }],
  ['3 of 3 tests passed in 1.6 secs.', { passed: 3, failed: 0 }],
  ['Results: 3/3 passed', { passed: 3, failed: 0 }],
  ['4 passed, 1 failed.', { passed: 4, failed: 1 }],
  ['2 of 2 tests passed\nSegmentation fault', undefined],
])("reads a project's own totals only from the last line of %j", (stdout, totals) => {
  expect(readOwnTotals(stdout)).toEqual(
    totals && {
      ...totals,
      failures: totals.failed ? [{ name: 'suite', detail: stdout, unloaded: false, isSuite: true }] : [],
    },
  );
});
