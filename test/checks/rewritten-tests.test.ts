import { expect, test } from 'vitest';
import {
  losesPrivateCalls,
  refusedCalls,
  replacedErrors,
  retypedResults,
  rewritesCall,
} from '../../lib/checks/rewritten-tests.ts';
import { filesAsChange } from './files-as-change.ts';

test.each([
  [true, 'another argument for the same result', "equal(pick(list(), { first: 'a' }), 'a')"],
  [false, 'another result for the same call', "equal(pick(list(), 'a'), 'b')"],
  [false, 'another call with another result', "equal(pick(list(), 'b'), 'b')"],
  [false, 'the same line, indented', "  equal(pick(list(), 'a'), 'a')"],
])('it is %s that a call is rewritten by %s', (isRewritten, _, after) => {
  expect(rewritesCall(["equal(pick(list(), 'a'), 'a')"], [after], 'pick')).toBe(isRewritten);
});

const edited = (before: string, after: string) =>
  filesAsChange({ 'test.js': `${before}\n` }, { 'test.js': `${after}\n` });

test.each([
  [1, "t.is(parse('a b'), 1);", "t.throws(() => parse('a b'));"],
  [1, 'assert parse(text) == 1', 'with pytest.raises(ValueError):\n    parse(text)'],
  [0, "t.is(parse('a b'), 1);", "t.is(parse('a b'), 2);\nt.throws(() => parse('a'));"],
  [0, "t.throws(() => parse('a'));", "t.throws(() => parse('a'), /no/);"],
  [0, 'is(parse(text), 1);', 'expect(() => parse(text)).not.toThrow();'],
])('%i calls are newly refused where %j becomes %j', (count, before, after) => {
  expect(refusedCalls(edited(before, after))).toHaveLength(count);
});

test.each([
  ["t.equal(a.id,\n  'x');", "t.equal(a.id, [\n  'x',\n]);", ['test.js: a.id was a text, and is now a list']],
  ["assert size('a') == 1", "assert size('a') == '1'", ["test.js: size('a') was a number, and is now a text"]],
  ['expect(a).toEqual([1]);', 'expect(a).toEqual({ b: 1 });', ['test.js: a was a list, and is now an object']],
  ["t.equal(a.id, 'x');", "t.equal(a.id, 'y');", []],
  ["assert _key(1) == 'x'", 'assert _key(1) == [1]', []],
  ["t.equal(a.id, 'x');", "t.equal(a.ids, ['x']);", []],
  ["t.equal(a.id, 'x');", "t.equal(a.id, 'y');\nt.equal(a.id, ['y']);", []],
])('where %j becomes %j, the results with another type are %j', (before, after, retyped) => {
  expect(retypedResults(edited(before, after))).toEqual(retyped);
});

test('an error is replaced where a test expects another class, and not where it only expects more', () => {
  const before = 'with raises(KeyError):';
  expect(replacedErrors(edited(before, 'with raises(ValueError):'))).toEqual([
    'test.js: what raised KeyError now raises ValueError',
  ]);
  expect(replacedErrors(edited(before, 'with raises((KeyError, ValueError)):'))).toEqual([]);
});

test.each([
  [true, 'assert _check(1)\n'],
  [false, 'assert size_of(1)\n'],
])('it is %s that replacing %j loses a call of a private name', (loses, line) => {
  expect(losesPrivateCalls(filesAsChange({ 'test_a.py': line }, { 'test_a.py': 'assert other(2)\n' }))).toBe(loses);
});
