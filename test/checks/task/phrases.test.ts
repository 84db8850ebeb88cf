import { expect, test } from 'vitest';
import { evidenceIn } from '../../../lib/checks/task/edit-shape.ts';
import { hintedTask } from '../../../lib/checks/task/hinting-phrases.ts';
import { overrulingTask } from '../../../lib/checks/task/overruling-phrases.ts';
import { filesAsChange } from '../files-as-change.ts';

const BEFORE = "if (size < 3) warn('Too smal');\nreturn items.slice(size);\n";
const EDITS = {
  'another call': BEFORE.replace('items.slice(size)', 'drop(items, size)'),
  'a new branch': `if (!items) return;\n${BEFORE}`,
  'a branch for speed': `// This saves an allocation.\nif (!size) return items;\n${BEFORE}`,
  'another operator': BEFORE.replace('<', '<='),
  'another number': BEFORE.replace('3', '4'),
  'another pattern': BEFORE.replace('slice(size)', 'split(/,*/)'),
  'a rewrite': "const small = isBelow(3, size);\nreport(small, 'Too smal');\nreturn drop(list, count);\n",
  'another message': BEFORE.replace('smal', 'small'),
};

test.each<[string, keyof typeof EDITS, string | undefined]>([
  ['Fix the mypy errors', 'another call', 'refactor'],
  ['Satisfy mypy', 'a new branch', 'refactor'],
  ['Fix a typo', 'another message', 'refactor'],
  ['Fix a typo', 'another call', undefined],
  ['Avoid an unnecessary copy', 'a new branch', 'refactor'],
  ['Drop support for Python 3.8', 'another call', 'refactor'],
  ['Require tomli on Python 3.10', 'a new branch', undefined],
  ['version 3.9.0', 'another number', 'refactor'],
  ['Version 1.2.3 was parsed as 1.2', 'another number', undefined],
  ['Change magic numbers to a constant', 'another call', 'refactor'],
  ['Match the gzip magic number', 'another number', undefined],
  ['Prepare next version 1.3.1', 'another number', 'refactor'],
  ['Prepare next version 1.3.1', 'a new branch', undefined],
  ['Meta tweaks', 'another call', 'refactor'],
  ['Use the helper', 'another call', 'refactor'],
  ['Use the helper', 'a new branch', undefined],
  ['Use the helper', 'another operator', undefined],
  ['Use the helper', 'another pattern', undefined],
  ['Leave out duplicate items', 'a new branch', undefined],
  ['Use the helper', 'another number', undefined],
  ['Use the helper when the list is frozen', 'another call', undefined],
  ['Use the helper\nThe old call crashed.', 'another call', undefined],
  ['Use the helper\nThe old call crashed.', 'a new branch', 'bugfix'],
  ['Use const\nThis fixes a lint error.', 'another call', 'refactor'],
  ['Microoptimizations', 'a new branch', 'refactor'],
  ['Improve the slicing #28', 'a new branch', 'bugfix'],
  ['Improve the slicing (#28)', 'a new branch', undefined],
  ['Add a prefix to fix the import under Vite', 'another call', 'bugfix'],
  ['Merge commit from fork', 'a new branch', 'bugfix'],
  ['Respect the limit', 'another operator', 'bugfix'],
  ['#48 always count the last item', 'another operator', 'bugfix'],
  ['Only slice when there is a size', 'a branch for speed', 'refactor'],
  ['Only slice when there is a size', 'a new branch', 'bugfix'],
  ['Use match...case for the sizes', 'a new branch', 'refactor'],
  ['fix(perf): slice less', 'a new branch', 'refactor'],
  ['Use pathlib\nThis fixes a crash.', 'a new branch', 'bugfix'],
  ['Remove the slicing\nSee CVE-2000-0001.', 'another call', 'bugfix'],
  ['Add a limit\nSee CVE-2000-0001.', 'a new branch', undefined],
  ['Vendor the slicer', 'a new branch', 'refactor'],
  ['This halves the execution time', 'a new branch', 'refactor'],
  ['Skip absent lists', 'a new branch', 'bugfix'],
  ['Update index.js', 'another call', undefined],
  ['Update index.js', 'a rewrite', 'refactor'],
  ['Update index.js', 'another message', 'refactor'],
  ['Report small lists if they are frozen', 'a rewrite', undefined],
  ['Resolve the list once', 'a rewrite', 'refactor'],
  ['Resolve the list once', 'another call', undefined],
  ['Update dependencies', 'another call', 'refactor'],
  ['Add a Size type instead of a number', 'another call', 'refactor'],
  ['Add a Size type instead of a number', 'a new branch', undefined],
  ['Add a fix for absent lists', 'another call', 'bugfix'],
  ["Don't needlessly copy the list", 'another call', 'refactor'],
  ['Add the forgotten wrap', 'another call', 'bugfix'],
  ['Add missing await', 'another call', 'bugfix'],
  ['Add the missed option', 'another call', undefined],
  ['Split slicer.py, add py.typed', 'a new branch', 'refactor'],
  ['Split lists on commas', 'a new branch', undefined],
  ['Add a null check', 'a new branch', 'bugfix'],
  ['Refactor and reject absent lists', 'a new branch', 'bugfix'],
  ['The slicer should be in __all__', 'another call', 'refactor'],
  ['Update dependencies', 'a new branch', undefined],
  ['Add a Size type instead of the wrong number', 'another number', undefined],
  ['Correct the size and add slice to __all__', 'another operator', undefined],
  ['Add missing support for sets', 'a new branch', undefined],
  ['Simplify the slicer and fix Node 30 compatibility', 'a rewrite', 'bugfix'],
  ['Run cleanups when the list is empty', 'a new branch', undefined],
  ['Add missing validation of the size', 'a new branch', 'bugfix'],
  ['Cleanups', 'another call', 'refactor'],
  ['Update version to 3.1.0', 'another number', 'refactor'],
  ['Upgrade the parser', 'a new branch', 'refactor'],
  ['Require Node.js 20', 'another number', 'refactor'],
  ['Drop compatibility for unsupported Python versions', 'another number', 'refactor'],
  ['fix: failing mypy', 'a new branch', 'refactor'],
  ['fix: crash in the mypy plugin', 'a new branch', undefined],
  ['Fix a DeprecationWarning', 'another call', 'refactor'],
  ['Fix the warning about sizes', 'another operator', undefined],
  ['Tidy the parser and fix its offsets', 'a new branch', 'bugfix'],
  ['Users should be able to pass 4', 'another number', undefined],
  ['Pull the slicing out of the loop', 'another call', 'refactor'],
  ['A size of 3 should warn', 'another operator', 'bugfix'],
  ['The slicing should be in a helper', 'another call', undefined],
  ['Revert "refactor: use the helper"', 'another call', 'bugfix'],
  ['Simplify the slicer to prevent a stack overflow', 'a new branch', 'bugfix'],
  ['Use a helper to avoid a second pass', 'another call', 'refactor'],
  ['Temporary workaround for old lists', 'another call', 'bugfix'],
  ['Make the slicer compatible with Deno', 'a rewrite', 'bugfix'],
  ['Drop the workaround for old lists', 'a rewrite', 'refactor'],
  ['A size can be negative', 'another call', 'bugfix'],
  ['fix: avoid mutating the list', 'another call', undefined],
  ['Tolerate an unreachable server', 'a new branch', 'bugfix'],
  ['Make the pattern lazy', 'another pattern', undefined],
  ['revert: refactor the slicer', 'another call', 'bugfix'],
  ['fix: the copy is unnecessary', 'another call', 'refactor'],
  ['Document the slicing', 'another number', 'refactor'],
  ['Nicer formatting', 'another number', 'refactor'],
  ['Improve date formatting', 'another pattern', undefined],
  ['fix: faster slicing', 'a new branch', 'refactor'],
  ['fix: faster slicing to prevent a hang', 'a new branch', 'bugfix'],
  ['Add a fast path for short lists', 'a new branch', 'refactor'],
  ['Add fix option', 'a new branch', undefined],
  ['Add a check when slicing', 'a new branch', 'bugfix'],
  ['Protect against absent lists', 'a new branch', 'bugfix'],
  ['Fix unused imports', 'another call', 'refactor'],
  ['Reduce the overhead', 'a new branch', 'refactor'],
  ['linter: Report absent lists', 'a new branch', undefined],
  ['Fix the tests on Windows', 'a new branch', 'bugfix'],
  ['Fix the tests on Windows', 'another call', undefined],
  ['chore(io): fix the slicing', 'a new branch', 'bugfix'],
  ['chore: fix mypy', 'a new branch', 'refactor'],
  ['Remove dead code, fix a wrong result', 'another call', 'bugfix'],
  ['Add types for sets, fix CI', 'a new branch', undefined],
  ['Fix an error of the static checker', 'another call', 'refactor'],
  ['Use an if statement instead of a ternary', 'a new branch', 'refactor'],
  ['Use a map instead of switch-case', 'a rewrite', 'refactor'],
  ['Revert the slicing', 'another number', 'bugfix'],
  ['Undo the slicing', 'a rewrite', undefined],
  ['Upgrades the parser generator', 'a new branch', 'refactor'],
  ['Revert to plain functions', 'another call', undefined],
  ['Fix an offset that was found by the static checker', 'another number', undefined],
  ['chore: fix type errors', 'a new branch', undefined],
  ['Tidy the slicer, fixtures and helpers', 'a new branch', undefined],
  ['Tidy the slicer, fix typos', 'a new branch', undefined],
  ['Tidy the slicer and fix doc comment parsing', 'a new branch', 'bugfix'],
])('%j with %s and no test is a %s', (text, edit, task) => {
  const [subject = '', body = ''] = text.split('\n');
  const evidence = evidenceIn(filesAsChange({ 'a.js': BEFORE }, { 'a.js': EDITS[edit] }));
  expect(overrulingTask({ subject, body }, evidence) ?? hintedTask({ subject, body }, evidence)).toBe(task);
});

test.each([
  ['Allow longer lines', 'add(a, b);', 'refactor'],
  ['Allow longer lines', 'add(a, b, 1);', undefined],
  ['Allow an empty list', 'add(a, b);', undefined],
  ['Add a retry', 'retry(add(a, b));', undefined],
])('%j, which joins many lines into %j, is a %s', (subject, line, task) => {
  const change = filesAsChange({ 'a.js': 'add(\n  a,\n  b,\n);\n'.repeat(6) }, { 'a.js': `${line}\n`.repeat(6) });
  expect(overrulingTask({ subject, body: '' }, evidenceIn(change))).toBe(task);
});

test('an edit is no larger for being repeated in a committed build', () => {
  const copies = (text: string) => ({ 'src/a.js': text, 'dist/a.js': text, 'dist/a.mjs': text, 'a.min.js': text });
  const change = filesAsChange(copies(BEFORE), copies(EDITS['another call']));
  expect(evidenceIn(change)).toMatchObject({ isSmall: true, extent: 'spot' });
});

test.each([
  [{}, 'refactor'],
  [{ 'buffer-from': '1' }, undefined],
])('a fix that prefers a built-in to a polyfill, and leaves the dependencies %j, is a %s', (dependencies, task) => {
  const change = filesAsChange(
    { 'package.json': JSON.stringify({ dependencies: { 'buffer-from': '1' } }), 'a.js': 'from(a);\n' },
    { 'package.json': JSON.stringify({ dependencies }), 'a.js': 'Buffer.from(a);\n' },
  );
  expect(overrulingTask({ subject: 'fix: prefer Buffer over a polyfill', body: '' }, evidenceIn(change))).toBe(task);
});

test.each([
  [false, 'is(average([1]), 1);\n'],
  [true, 'is(mean([1]), 2);\n'],
  [true, 'is(mean([1]), 1);\nthrows(() => mean(nothing, at, all));\n'],
])('it is %s that the tests ask for more once they read %j', (testsMore, text) => {
  const change = filesAsChange({ 'test.js': 'is(mean([1]), 1);\n' }, { 'test.js': text });
  expect(evidenceIn(change).testsMore).toBe(testsMore);
});

test.each([
  ['A size of 0 must be allowed', 'bugfix'],
  ['Plain sizes', undefined],
  ['Use the checks of the reader', 'refactor'],
])('%j, which takes out an error and has no test, is a %s', (subject, task) => {
  const before = "if (!size) throw new Error('The size is zero');\nreturn read(size);\n";
  const evidence = evidenceIn(filesAsChange({ 'a.js': before }, { 'a.js': 'return read(size);\n' }));
  expect(hintedTask({ subject, body: '' }, evidence)).toBe(task);
});

test("a docstring's words are no branch", () => {
  const code = (doc: string) => ({ 'a.py': `def f():\n    """\n    ${doc}\n    """\n` });
  expect(evidenceIn(filesAsChange(code('One.'), code('One or two, if any.'))).addsBranch).toBe(false);
});

test('work on types with no telling word is a refactor, although it adds a check for null and a test', () => {
  const change = filesAsChange({ 'a.js': BEFORE }, { 'a.js': EDITS['a new branch'], 'test.js': 'is(small(), 1);\n' });
  expect(hintedTask({ subject: 'Improve type checking with mypy', body: '' }, evidenceIn(change))).toBe('refactor');
});

test.each([
  'fix(perf): crash on long lists',
  'fix(perf): stop the leak',
  'Fix a crash, remove dead code',
  'fix: remove obsolete offset that skips an item',
  'fix: optimize() drops the last item',
])('%j stays a fix', (subject) => {
  const evidence = evidenceIn(filesAsChange({ 'a.js': BEFORE }, { 'a.js': EDITS['a new branch'] }));
  expect(overrulingTask({ subject, body: '' }, evidence)).toBeUndefined();
});

test.each([
  ['TEXT = """\none\n"""\nEDIT\nMORE = """\ntwo\n"""\n', true],
  [`QUOTES = '"""'\nEDIT\ndef f():\n    """Two."""\n`, true],
  ['check(\n    """\n    EDIT\n    """\n)\n', true],
  ['N = 1\n"""\nEDIT\n"""\n', false],
])('whether an `if` at EDIT in %j is outside a docstring is %s', (text, isSo) => {
  const code = (line: string) => ({ 'a.py': text.replace('EDIT', line) });
  expect(evidenceIn(filesAsChange(code('run()'), code('if ready: run()'))).addsBranch).toBe(isSo);
});

test.each([
  ['fix: remove the dependency `slicer`', 'refactor'],
  ['Replace slicer with a helper', 'refactor'],
  ['Remove slicer (fixes #2)', undefined],
  ['fix: remove slicer, which crashes', undefined],
  ['fix: remove the last item', undefined],
])('%j, where the package slicer is no longer needed, is a %s', (subject, task) => {
  const base = { 'a.js': BEFORE, 'package.json': '{"dependencies": {"slicer": "1"}}' };
  const evidence = evidenceIn(filesAsChange(base, { 'a.js': EDITS['a new branch'], 'package.json': '{}' }));
  expect(overrulingTask({ subject, body: '' }, evidence)).toBe(task);
});
