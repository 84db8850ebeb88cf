import { tokenize } from './tokenize.ts';

const RECENT_BITS = 16;
const NON_ASCII = 37;

/** For each byte: 1 to 36 for a digit or a letter of either case, 0 for other ASCII. */
const DIGITS = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte > 0x7f ? NON_ASCII : Number.parseInt(String.fromCharCode(byte), 36) + 1 || 0,
);

/** Read as a number in base 37, this many characters are exact in a double. A word is packed into two. */
const PACKED = 10;

/**
 * Numbers the tokens of texts, from 0. It gives what `tokenize` and a `Map` would, several times faster: a large roster
 * has millions of words, and an ASCII word that was seen lately is found without making a string of it.
 */
export class Vocabulary {
  readonly #numbers = new Map<string, number>();
  readonly #recentHeads = new Float64Array(1 << RECENT_BITS);
  readonly #recentTails = new Float64Array(1 << RECENT_BITS);
  readonly #recentNumbers = new Int32Array(1 << RECENT_BITS);

  numbersOf(text: string): number[] {
    const bytes = Buffer.from(text);
    const numbers: number[] = [];
    for (let at = 0; at < bytes.length; at++) {
      const start = at;
      let head = 0;
      let tail = 0;
      let isPacked = true;
      for (; at < bytes.length; at++) {
        const digit = DIGITS[bytes[at] as number] as number;
        if (digit === 0) break;
        if (digit === NON_ASCII || at - start >= 2 * PACKED) isPacked = false;
        else if (at - start < PACKED) head = head * 37 + digit;
        else tail = tail * 37 + digit;
      }
      if (at === start) continue;
      if (!isPacked) {
        for (const token of tokenize(bytes.toString('utf8', start, at))) numbers.push(this.#numberOf(token));
        continue;
      }
      const slot = Math.imul(head ^ tail, 0x9e3779b1) >>> (32 - RECENT_BITS);
      if (this.#recentHeads[slot] !== head || this.#recentTails[slot] !== tail) {
        this.#recentHeads[slot] = head;
        this.#recentTails[slot] = tail;
        this.#recentNumbers[slot] = this.#numberOf(bytes.toString('latin1', start, at).toLowerCase());
      }
      numbers.push(this.#recentNumbers[slot] as number);
    }
    return numbers;
  }

  #numberOf(word: string): number {
    const number = this.#numbers.get(word) ?? this.#numbers.size;
    if (number === this.#numbers.size) this.#numbers.set(word, number);
    return number;
  }
}
