import { expect, test } from 'vitest';
import { decide } from '../../lib/plan/decide.ts';

const _ = undefined;

test.each([
  [_, _, _, 'nothing'],
  [_, _, 'a', 'nothing'],
  [_, 'a', _, 'nothing'],
  [_, 'a', 'a', 'remove'],
  [_, 'b', 'a', 'keep'],
  ['a', _, _, 'write'],
  ['a', _, 'a', 'write'],
  ['b', _, 'a', 'write'],
  ['a', 'a', _, 'occupied'],
  ['a', 'b', _, 'occupied'],
  ['a', 'a', 'a', 'nothing'],
  ['b', 'b', 'a', 'nothing'],
  ['b', 'a', 'a', 'write'],
  ['a', 'b', 'a', 'keep'],
  ['c', 'b', 'a', 'merge'],
])('wanted %s, on disk %s, last written %s: %s', (wanted, onDisk, lastWritten, decision) => {
  expect(decide({ wanted, onDisk, lastWritten })).toBe(decision);
});
