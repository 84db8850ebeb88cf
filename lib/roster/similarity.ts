import { lengthOf, type Vector, weigh } from './vectors.ts';

/** A term is common when more than this share of the texts has it. It changes the speed, never a score. */
const COMMON_SHARE = 1 / 8;

/** Common terms are dealt into this many buckets, by their number. */
const BUCKETS = 32;

/** Scores are rounded to this many steps, so that equal texts tie at exactly 1 whatever the order of the sums. */
const STEPS = 1e9;

export interface Match {
  index: number;
  score: number;
}

/** Moves the common terms to the front of a vector, and gives the two parts. */
function split({ terms, weights }: Vector, isCommon: readonly boolean[]): [common: Vector, rare: Vector] {
  let cut = 0;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] as number;
    if (!isCommon[term]) continue;
    const weight = weights[at] as number;
    terms[at] = terms[cut] as number;
    weights[at] = weights[cut] as number;
    terms[cut] = term;
    weights[cut++] = weight;
  }
  return [
    { terms: terms.subarray(0, cut), weights: weights.subarray(0, cut) },
    { terms: terms.subarray(cut), weights: weights.subarray(cut) },
  ];
}

/** For each term, the texts that have it, in order: entries `starts[term]` to `starts[term + 1]` of the two lists. */
interface Postings {
  starts: Int32Array;
  texts: Int32Array;
  weights: Float64Array;
}

function invert(vectors: readonly Vector[], sizes: readonly number[]): Postings {
  const starts = new Int32Array(sizes.length + 1);
  sizes.forEach((size, term) => {
    starts[term + 1] = (starts[term] as number) + size;
  });
  const total = starts[sizes.length] as number;
  const postings = { starts, texts: new Int32Array(total), weights: new Float64Array(total) };
  const next = starts.slice();
  vectors.forEach(({ terms, weights }, text) => {
    for (let at = 0; at < terms.length; at++) {
      const slot = (next[terms[at] as number] as number)++;
      postings.texts[slot] = text;
      postings.weights[slot] = weights[at] as number;
    }
  });
  return postings;
}

/** For each vector in turn, the length of its part in each bucket. */
function bucketLengths(vectors: readonly Vector[]): Float64Array {
  const squares = new Float64Array(vectors.length * BUCKETS);
  vectors.forEach(({ terms, weights }, text) => {
    for (let at = 0; at < terms.length; at++) {
      (squares[text * BUCKETS + ((terms[at] as number) % BUCKETS)] as number) += (weights[at] as number) ** 2;
    }
  });
  return squares.map(Math.sqrt);
}

function boundByBuckets(lengths: Float64Array, a: number, b: number): number {
  let sum = 0;
  for (let at = 0; at < BUCKETS; at++) {
    sum += (lengths[a * BUCKETS + at] as number) * (lengths[b * BUCKETS + at] as number);
  }
  return sum;
}

function dot({ terms, weights }: Vector, dense: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < terms.length; at++) sum += (weights[at] as number) * (dense[terms[at] as number] as number);
  return sum;
}

/**
 * Exact cosine similarity among texts, one text at a time.
 *
 * Nearly all the work of an inverted index goes to the few terms that most texts share. So only rare terms are
 * indexed. What the common terms can add to a score is at most the product of their lengths in the two texts
 * (Cauchy-Schwarz), and more tightly the sum of such products bucket by bucket. They are summed only for a pair that
 * could reach the score asked for by both bounds.
 */
export class Similarity {
  readonly #common: Vector[];
  readonly #commonLengths: number[];
  readonly #bucketLengths: Float64Array;
  readonly #rare: Vector[];
  readonly #postings: Postings;
  readonly #dense: Float64Array;
  readonly #sums: Float64Array;

  constructor(texts: readonly string[]) {
    const { vectors, frequencies } = weigh(texts);
    const isCommon = frequencies.map((frequency) => frequency > Math.max(1, texts.length * COMMON_SHARE));
    const parts = vectors.map((vector) => split(vector, isCommon));
    this.#common = parts.map(([common]) => common);
    this.#commonLengths = this.#common.map(({ weights }) => lengthOf(weights));
    this.#bucketLengths = bucketLengths(this.#common);
    this.#rare = parts.map(([, rare]) => rare);
    const sizes = frequencies.map((frequency, term) => (isCommon[term] ? 0 : frequency));
    this.#postings = invert(this.#rare, sizes);
    this.#dense = new Float64Array(frequencies.length);
    this.#sums = new Float64Array(texts.length);
  }

  /** Every other text among the first `limit` that shares a token with text `index` and scores `floor` or more. */
  matches(index: number, floor: number, limit = this.#sums.length): Match[] {
    const sums = this.#sumRareTerms(index, limit);
    const { terms, weights } = this.#common[index] as Vector;
    const lengths = this.#commonLengths;
    const length = lengths[index] as number;
    const needed = floor - 1 / STEPS;
    const found: Match[] = [];
    for (let at = 0; at < terms.length; at++) this.#dense[terms[at] as number] = weights[at] as number;
    for (let other = 0; other < limit; other++) {
      const rare = sums[other] as number;
      if (rare + length * (lengths[other] as number) < needed || other === index) continue;
      if (rare + boundByBuckets(this.#bucketLengths, index, other) < needed) continue;
      const score = Math.round((rare + dot(this.#common[other] as Vector, this.#dense)) * STEPS) / STEPS;
      if (score >= floor && score > 0) found.push({ index: other, score });
    }
    for (let at = 0; at < terms.length; at++) this.#dense[terms[at] as number] = 0;
    return found;
  }

  #sumRareTerms(index: number, limit: number): Float64Array {
    const sums = this.#sums.fill(0, 0, limit);
    const { starts, texts, weights } = this.#postings;
    const own = this.#rare[index] as Vector;
    for (let at = 0; at < own.terms.length; at++) {
      const term = own.terms[at] as number;
      const weight = own.weights[at] as number;
      const end = starts[term + 1] as number;
      for (let slot = starts[term] as number; slot < end; slot++) {
        const other = texts[slot] as number;
        if (other >= limit) break;
        (sums[other] as number) += weight * (weights[slot] as number);
      }
    }
    return sums;
  }
}
