import { expect, test } from 'vitest';
import { isHarmless } from '../../lib/checks/failure-kinds.ts';

test.each([
  [true, " - DeprecationWarning: 'pragma' is deprecated"],
  [false, " - AssertionError: assert 'DeprecationWarning: old' in ''"],
])('it is %s that a test of the base which ends in %j takes nothing from a caller', (isSo, detail) => {
  expect(isHarmless({ name: 'test_a', detail, unloaded: false })).toBe(isSo);
});
