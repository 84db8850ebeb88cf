import { groupBy } from '../core/lists.ts';

/** Pairs each of `after` with one of `before` that has its key, and returns what is left of both. */
export function unmatched<T>(
  before: T[],
  after: T[],
  keyOf: (entry: T) => string | undefined,
): [before: T[], after: T[]] {
  const waiting = groupBy(before, keyOf);
  const fresh = after.filter((entry) => {
    const key = keyOf(entry);
    return key === undefined || waiting.get(key)?.pop() === undefined;
  });
  return [[...waiting.values()].flat(), fresh];
}
