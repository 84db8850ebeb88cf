import { Vocabulary, withRoom } from './vocabulary.ts';

/** A sparse vector: the term numbered `terms[i]` occurs `counts[i]` times. */
export interface Vector {
  terms: Int32Array;
  counts: Int32Array;
}

export interface Corpus {
  /** One for each text. */
  vectors: Vector[];
  /** For each term, how many texts have it. */
  frequencies: Int32Array;
}

/** Counts the terms of one text, using up `numbers`. `scratch` is by term, all 0 before and after. */
function tally(numbers: Int32Array, scratch: Int32Array, frequencies: Int32Array): Vector {
  let distinct = 0;
  for (let at = 0; at < numbers.length; at++) {
    const term = numbers[at] as number;
    if ((scratch[term] as number)++ === 0) numbers[distinct++] = term;
  }
  const terms = numbers.slice(0, distinct);
  const counts = new Int32Array(distinct);
  for (let at = 0; at < distinct; at++) {
    const term = terms[at] as number;
    counts[at] = scratch[term] as number;
    scratch[term] = 0;
    (frequencies[term] as number)++;
  }
  return { terms, counts };
}

/** Each text is made when it is counted, so that they are never all held at once. */
export function countTerms<T>(subjects: readonly T[], textOf: (subject: T) => string): Corpus {
  const vocabulary = new Vocabulary();
  let frequencies: Int32Array = new Int32Array(0);
  let scratch: Int32Array = new Int32Array(0);
  const vectors = subjects.map((subject) => {
    const numbers = vocabulary.numbersOf(textOf(subject));
    frequencies = withRoom(frequencies, vocabulary.size);
    scratch = withRoom(scratch, vocabulary.size);
    return tally(numbers, scratch, frequencies);
  });
  return { vectors, frequencies: frequencies.subarray(0, vocabulary.size) };
}

/** TF-IDF: a term weighs its count times ln((n + 1) / (df + 1)) + 1. This is that factor, for each df. */
export function rarities(texts: number): Float64Array {
  return new Float64Array(texts + 1).map((_, frequency) => Math.log((texts + 1) / (frequency + 1)) + 1);
}
