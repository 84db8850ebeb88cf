import { expect, test } from 'vitest';
import { MissingOnBase } from '../../lib/checks/missing-on-base.ts';
import type { Inputs } from '../../lib/checks/workbench.ts';
import { filesAsChange } from './files-as-change.ts';

const change = filesAsChange({}, { 'data/in.txt': '', 'test/a.test.js': 'all.marker(); marker(); call.call(this);' });

test.each([
  [true, 'ReferenceError: marker is not defined'],
  [true, 'TypeError: all.marker is not a function'],
  [true, "ENOENT: no such file or directory, open 'data/in.txt'"],
  [false, 'TypeError: xs.reduce is not a function'],
  [false, 'TypeError: this is not a function'],
])('it is %s that the base only lacks what the change brings, where a test says %s', (isMissing, detail) => {
  expect(new MissingOnBase({ change } as Inputs).explains({ name: 'a', detail, unloaded: false })).toBe(isMissing);
});

test.each([
  ['test/a.test.js', true],
  ['test/cases.txt', false],
])('where %s is edited, it is %s that a file of tests may fail to load for want of new code', (file, isMissing) => {
  const edited = filesAsChange({ 'index.js': 'a', [file]: 'a' }, { 'index.js': 'b', [file]: 'b' });
  const failure = { name: 'test/a.test.js', detail: '', unloaded: true };
  expect(new MissingOnBase({ change: edited } as Inputs).explains(failure)).toBe(isMissing);
});

test.each([
  ['rows = Object.create(null);', false],
  ['function push(row) {}', true],
  ["module.exports = require('./stack');", true],
])('where the change adds %j, it is %s that it may bring the `push` that the base lacks', (line, isMissing) => {
  const edited = filesAsChange(
    { 'index.js': 'rows = {}; values.push(1);' },
    { 'index.js': line, 'test/a.test.js': 'parser.push();' },
  );
  const failure = { name: 'a', detail: 'parser.push is not a function', unloaded: false };
  expect(new MissingOnBase({ change: edited } as Inputs).explains(failure)).toBe(isMissing);
});

test.each([
  [false, 'TypeError: name.trim is not a function'],
  [true, 'TypeError: label.trim is not a function'],
  [false, "AttributeError: 'int' object has no attribute 'trim'"],
  [true, "AttributeError: 'Label' object has no attribute 'trim'"],
])('it is %s that %s is for want of a name, although the fix and the test both use it', (isMissing, detail) => {
  const edited = filesAsChange(
    { 'index.js': 'return name.trim();' },
    { 'index.js': 'return String(name).trim();', 'test/a.test.js': 'label.trim();' },
  );
  expect(new MissingOnBase({ change: edited } as Inputs).explains({ name: 'a', detail, unloaded: false })).toBe(
    isMissing,
  );
});
