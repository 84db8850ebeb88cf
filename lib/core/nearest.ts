import { distance } from 'fastest-levenshtein';

/** The candidate that a mistyped word most likely meant, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestScore = Math.max(2, typed.length / 3) + 0.5;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const score = Math.min(distance(typed, known), typed.length > 3 && known.includes(typed) ? 2 : Infinity);
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** `Did you mean "x"? `, ready to go before a hint, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const match = nearest(word, candidates);
  return match ? `Did you mean "${match}"? ` : '';
}
