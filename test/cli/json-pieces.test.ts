import { expect, test } from 'vitest';
import { jsonPieces } from '../../lib/cli/json-pieces.ts';

const list = (length: number) => Array.from({ length }, (_, at) => ({ at, text: '\n  "findings": [', findings: [] }));

test.each([
  ['nothing long', { findings: list(3) }, 1],
  ['a list', [list(201)], 1],
  ['null', null, 1],
  ['a long list last', { status: 'pass', findings: list(400) }, 4],
  ['two long lists', { inner: { findings: [] }, findings: list(401), gone: undefined, items: list(300) }, 5],
])('the pieces of %s join up to its JSON', (_, data, count) => {
  const pieces = [...jsonPieces(data)];
  expect(pieces.join('')).toBe(`${JSON.stringify(data, null, 2)}\n`);
  expect(pieces).toHaveLength(count);
});
