import { Vocabulary } from './vocabulary.ts';

/** A sparse vector: `weights[i]` belongs to the term numbered `terms[i]`. */
export interface Vector {
  terms: Int32Array;
  weights: Float64Array;
}

export interface Corpus {
  /** One for each text, of length 1, or empty for a text with no tokens. */
  vectors: Vector[];
  /** For each term, how many texts have it. */
  frequencies: number[];
}

/** Counts the terms of one text, using up `numbers`. `counts` is scratch space by term, all 0 before and after. */
function tally(numbers: Int32Array, counts: number[], frequencies: number[]): Vector {
  let distinct = 0;
  for (let at = 0; at < numbers.length; at++) {
    const term = numbers[at] as number;
    if (term === counts.length) {
      counts.push(0);
      frequencies.push(0);
    }
    if ((counts[term] as number)++ === 0) numbers[distinct++] = term;
  }
  const terms = numbers.slice(0, distinct);
  const weights = new Float64Array(distinct);
  for (let at = 0; at < distinct; at++) {
    const term = terms[at] as number;
    weights[at] = counts[term] as number;
    counts[term] = 0;
    (frequencies[term] as number)++;
  }
  return { terms, weights };
}

function countTerms(texts: readonly string[]): Corpus {
  const vocabulary = new Vocabulary();
  const frequencies: number[] = [];
  const counts: number[] = [];
  return { vectors: texts.map((text) => tally(vocabulary.numbersOf(text), counts, frequencies)), frequencies };
}

export function lengthOf(weights: Float64Array): number {
  let squares = 0;
  for (let at = 0; at < weights.length; at++) squares += (weights[at] as number) ** 2;
  return Math.sqrt(squares);
}

/** TF-IDF: a term weighs its count times ln((n + 1) / (df + 1)) + 1. */
export function weigh(texts: readonly string[]): Corpus {
  const corpus = countTerms(texts);
  const rarity = corpus.frequencies.map((frequency) => Math.log((texts.length + 1) / (frequency + 1)) + 1);
  for (const { terms, weights } of corpus.vectors) {
    for (let at = 0; at < terms.length; at++) (weights[at] as number) *= rarity[terms[at] as number] as number;
    const length = lengthOf(weights);
    for (let at = 0; at < terms.length; at++) (weights[at] as number) /= length;
  }
  return corpus;
}
