import { tokenize } from './tokenize.ts';

const RECENT_BITS = 16;
const NON_ASCII = 37;

/** For each byte: 1 to 36 for a digit or a letter of either case, 0 for other ASCII. */
const DIGITS = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte > 0x7f ? NON_ASCII : Number.parseInt(String.fromCharCode(byte), 36) + 1 || 0,
);

/** Read as a number in base 37, a word of up to this many characters is exact in a double. */
const LONGEST_PACKED = 10;

/**
 * Numbers the tokens of texts, from 0. It gives what `tokenize` and a `Map` would, several times faster: a large roster
 * has millions of words, and a short ASCII word that was seen lately is found without making a string of it.
 */
export class Vocabulary {
  readonly #numbers = new Map<string, number>();
  readonly #recentWords = new Float64Array(1 << RECENT_BITS);
  readonly #recentNumbers = new Int32Array(1 << RECENT_BITS);

  numbersOf(text: string): number[] {
    const bytes = Buffer.from(`${text} `);
    const numbers: number[] = [];
    let start = 0;
    let packed = 0;
    let isAscii = true;
    for (let at = 0; at < bytes.length; at++) {
      const digit = DIGITS[bytes[at] as number] as number;
      if (digit === NON_ASCII) isAscii = false;
      else if (digit !== 0) packed = packed * 37 + digit;
      else {
        if (!isAscii)
          for (const token of tokenize(bytes.toString('utf8', start, at))) numbers.push(this.#numberOf(token));
        else if (at > start) numbers.push(this.#numberAt(bytes, start, at, packed));
        start = at + 1;
        packed = 0;
        isAscii = true;
      }
    }
    return numbers;
  }

  #numberAt(bytes: Buffer, start: number, end: number, packed: number): number {
    const slot = Math.imul(packed, 0x9e3779b1) >>> (32 - RECENT_BITS);
    if (end - start <= LONGEST_PACKED && this.#recentWords[slot] === packed) return this.#recentNumbers[slot] as number;
    const number = this.#numberOf(bytes.toString('latin1', start, end).toLowerCase());
    this.#recentWords[slot] = packed;
    this.#recentNumbers[slot] = number;
    return number;
  }

  #numberOf(word: string): number {
    const number = this.#numbers.get(word) ?? this.#numbers.size;
    if (number === this.#numbers.size) this.#numbers.set(word, number);
    return number;
  }
}
