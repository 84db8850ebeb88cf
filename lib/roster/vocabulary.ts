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
  /** Three entries a slot: the two halves of a packed word, and its number. */
  readonly #recent = new Float64Array(3 << RECENT_BITS);
  #found = new Int32Array(0);

  /** The answer is valid until the next call. */
  numbersOf(text: string): Int32Array {
    const bytes = Buffer.from(text);
    const { length } = bytes;
    if (this.#found.length < length) this.#found = new Int32Array(2 * length);
    const [found, recent] = [this.#found, this.#recent];
    let count = 0;
    for (let at = 0; at < length; at++) {
      const start = at;
      let head = 0;
      let tail = 0;
      let isPacked = true;
      for (; at < length; at++) {
        const digit = DIGITS[bytes[at] as number] as number;
        if (digit === 0) break;
        if (digit === NON_ASCII || at - start >= 2 * PACKED) isPacked = false;
        else if (at - start < PACKED) head = head * 37 + digit;
        else tail = tail * 37 + digit;
      }
      if (at === start) continue;
      if (!isPacked) {
        for (const token of tokenize(bytes.toString('utf8', start, at))) found[count++] = this.#numberOf(token);
        continue;
      }
      const slot = 3 * (Math.imul(head ^ tail, 0x9e3779b1) >>> (32 - RECENT_BITS));
      if (recent[slot] !== head || recent[slot + 1] !== tail) {
        recent[slot] = head;
        recent[slot + 1] = tail;
        recent[slot + 2] = this.#numberOf(bytes.toString('latin1', start, at).toLowerCase());
      }
      found[count++] = recent[slot + 2] as number;
    }
    return found.subarray(0, count);
  }

  #numberOf(word: string): number {
    const number = this.#numbers.get(word) ?? this.#numbers.size;
    if (number === this.#numbers.size) this.#numbers.set(word, number);
    return number;
  }
}
