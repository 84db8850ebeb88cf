const BATCH = 200;

/**
 * `JSON.stringify(data, null, 2)` and a line break, in pieces. Printed whole, a large audit would be held three times
 * over, at the peak of its memory.
 */
export function* jsonPieces(data: unknown): Generator<string> {
  const long = Object.entries(data ?? {}).find(([, value]) => Array.isArray(value) && value.length > BATCH);
  if (!long || Array.isArray(data)) return yield `${JSON.stringify(data, null, 2)}\n`;
  const [key, list] = long as [string, unknown[]];
  // No string holds a bare line break, so this is found only as a key of the top level.
  const opening = `\n  ${JSON.stringify(key)}: [`;
  const [before, after] = JSON.stringify({ ...(data as object), [key]: [] }, null, 2).split(opening);
  yield before + opening;
  for (let at = 0; at < list.length; at += BATCH) {
    const nested = JSON.stringify([list.slice(at, at + BATCH)], null, 2);
    yield (at === 0 ? '' : ',') + nested.slice('[\n  ['.length, -'\n  ]\n]'.length);
  }
  yield `\n  ${after}\n`;
}
