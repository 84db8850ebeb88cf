import { type Corpus, rarities, type Vector } from './vectors.ts';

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

/** Lists of weighted numbers, end to end: list `i` is entries `starts[i]` to `starts[i + 1]` of the other two. */
interface Lists {
  starts: Int32Array;
  numbers: Int32Array;
  weights: Float64Array;
}

function listsOf(starts: Int32Array, entries: number): Lists {
  return { starts, numbers: new Int32Array(entries), weights: new Float64Array(entries) };
}

/** Room for the texts of each rare term. One that a single text has adds to no score, so it gets none. */
function postingsFor(frequencies: Int32Array, mostRare: number): Lists {
  const starts = new Int32Array(frequencies.length + 1);
  let total = 0;
  for (let term = 0; term < frequencies.length; term++) {
    const frequency = frequencies[term] as number;
    if (frequency > 1 && frequency <= mostRare) total += frequency;
    starts[term + 1] = total;
  }
  return listsOf(starts, total);
}

function boundByBuckets(lengths: Float64Array, a: number, b: number): number {
  let sum = 0;
  for (let at = 0; at < BUCKETS; at++) {
    sum += (lengths[a * BUCKETS + at] as number) * (lengths[b * BUCKETS + at] as number);
  }
  return sum;
}

function dot({ starts, numbers, weights }: Lists, list: number, dense: Float64Array): number {
  const end = starts[list + 1] as number;
  let sum = 0;
  for (let at = starts[list] as number; at < end; at++) {
    sum += (weights[at] as number) * (dense[numbers[at] as number] as number);
  }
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
  readonly #vectors: Vector[];
  readonly #frequencies: Int32Array;
  readonly #rarities: Float64Array;
  readonly #mostRare: number;
  /** For each text, its common terms. */
  readonly #common: Lists;
  /** For each rare term, the texts that have it, in order. */
  readonly #postings: Lists;
  /** The lengths of each text's weights: of all, of the common terms', and of those in each bucket. */
  readonly #lengths: Float64Array;
  readonly #commonLengths: Float64Array;
  readonly #bucketLengths: Float64Array;
  readonly #dense: Float64Array;
  readonly #sums: Float64Array;

  constructor({ vectors, frequencies }: Corpus) {
    const { length } = vectors;
    this.#vectors = vectors;
    this.#frequencies = frequencies;
    this.#rarities = rarities(length);
    this.#mostRare = Math.max(1, Math.floor(length * COMMON_SHARE));
    this.#postings = postingsFor(frequencies, this.#mostRare);
    const entries = vectors.reduce((sum, { terms }) => sum + terms.length, 0);
    this.#common = listsOf(new Int32Array(length + 1), entries - this.#postings.numbers.length);
    this.#lengths = new Float64Array(length);
    this.#commonLengths = new Float64Array(length);
    this.#bucketLengths = new Float64Array(length * BUCKETS);
    this.#dense = new Float64Array(frequencies.length);
    this.#sums = new Float64Array(length);
    const next = this.#postings.starts.slice();
    for (let text = 0; text < length; text++) this.#index(text, next);
  }

  /** Every other text among the first `limit` that shares a token with text `index` and scores `floor` or more. */
  matches(index: number, floor: number, limit: number = this.#sums.length): Match[] {
    const sums = this.#sumRareTerms(index, limit);
    const lengths = this.#lengths;
    const commonLengths = this.#commonLengths;
    const found: Match[] = [];
    this.#spread(index, 1);
    for (let other = 0; other < limit; other++) {
      const rare = sums[other] as number;
      const scale = (lengths[index] as number) * (lengths[other] as number);
      const needed = (floor - 1 / STEPS) * scale - rare;
      if ((commonLengths[index] as number) * (commonLengths[other] as number) < needed || other === index) continue;
      if (boundByBuckets(this.#bucketLengths, index, other) < needed) continue;
      const score = Math.round(((rare + dot(this.#common, other, this.#dense)) / scale) * STEPS) / STEPS;
      if (score >= floor && score > 0) found.push({ index: other, score });
    }
    this.#spread(index, 0);
    return found;
  }

  /** Weighs a text, and files each term as common or rare. `next` is the free slot of each term's postings. */
  #index(text: number, next: Int32Array): void {
    const { terms, counts } = this.#vectors[text] as Vector;
    const common = this.#common;
    const buckets = this.#bucketLengths.subarray(text * BUCKETS, (text + 1) * BUCKETS);
    let end = common.starts[text] as number;
    let squares = 0;
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] as number;
      const frequency = this.#frequencies[term] as number;
      const weight = (counts[at] as number) * (this.#rarities[frequency] as number);
      squares += weight * weight;
      if (frequency > this.#mostRare) {
        common.numbers[end] = term;
        common.weights[end++] = weight;
        (buckets[term % BUCKETS] as number) += weight * weight;
      } else if (frequency > 1) {
        const slot = (next[term] as number)++;
        this.#postings.numbers[slot] = text;
        this.#postings.weights[slot] = weight;
      }
    }
    common.starts[text + 1] = end;
    this.#lengths[text] = Math.sqrt(squares);
    this.#commonLengths[text] = Math.sqrt(buckets.reduce((sum, part) => sum + part));
    buckets.set(buckets.map(Math.sqrt));
  }

  /** Writes the weights of a text's common terms, times `factor`, to their places in the dense vector. */
  #spread(text: number, factor: 0 | 1): void {
    const { starts, numbers, weights } = this.#common;
    const end = starts[text + 1] as number;
    for (let at = starts[text] as number; at < end; at++) {
      this.#dense[numbers[at] as number] = factor * (weights[at] as number);
    }
  }

  #sumRareTerms(index: number, limit: number): Float64Array {
    const sums = this.#sums.fill(0, 0, limit);
    const { starts, numbers, weights } = this.#postings;
    const { terms, counts } = this.#vectors[index] as Vector;
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] as number;
      const start = starts[term] as number;
      const end = starts[term + 1] as number;
      if (start === end) continue;
      const weight = (counts[at] as number) * (this.#rarities[end - start] as number);
      for (let slot = start; slot < end && (numbers[slot] as number) < limit; slot++) {
        (sums[numbers[slot] as number] as number) += weight * (weights[slot] as number);
      }
    }
    return sums;
  }
}
