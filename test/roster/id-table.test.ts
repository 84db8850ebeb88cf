import { expect, test } from 'vitest';
import { IdTable } from '../../lib/roster/id-table.ts';

test('keeps every one of many similar ids apart as it grows', () => {
  const table = new IdTable();
  const ids = Array.from({ length: 200_000 }, (_, number) => `toolu_${number.toString(36)}`);
  for (const [number, id] of ids.entries()) table.set(id, number);
  expect(ids.filter((id, number) => table.get(id) !== number)).toEqual([]);
  expect(table.get('toolu_other')).toBeUndefined();
});
