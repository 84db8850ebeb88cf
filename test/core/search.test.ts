import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allMatchesAt } from '../../lib/core/search.ts';

test('a search from an anchor finds what matchAll does', () => {
  const pattern = /\/(?<!b.)[a/]{1,3}/;
  const property = fc.property(fc.string({ unit: fc.constantFrom(...'ab/ '), maxLength: 40, size: 'max' }), (text) => {
    expect(allMatchesAt(text, '/', new RegExp(pattern, 'y'))).toEqual([...text.matchAll(new RegExp(pattern, 'g'))]);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
