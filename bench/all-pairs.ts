export interface PlainPair {
  a: number;
  b: number;
  score: number;
}

function countTokens(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const token of text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    counts.set(token, (counts.get(token) ?? 0) + 1);
  return counts;
}

function cosine(a: Map<string, number>, b: Map<string, number>): number {
  let sum = 0;
  for (const [token, weight] of a) sum += weight * (b.get(token) ?? 0);
  return sum;
}

/** TF-IDF cosine the plain way, over token maps, best first: what the roster's overlap is checked and timed against. */
export function allPairs(texts: readonly string[]): PlainPair[] {
  const vectors = texts.map(countTokens);
  const frequencies = countTokens(vectors.flatMap((vector) => [...vector.keys()]).join(' '));
  for (const vector of vectors) {
    for (const [token, count] of vector) {
      vector.set(token, count * (Math.log((texts.length + 1) / ((frequencies.get(token) ?? 0) + 1)) + 1));
    }
    const length = Math.sqrt(cosine(vector, vector));
    for (const [token, weight] of vector) vector.set(token, weight / length);
  }
  return vectors
    .flatMap((second, b) => vectors.slice(0, b).map((first, a) => ({ a, b, score: cosine(first, second) })))
    .sort((x, y) => y.score - x.score);
}
