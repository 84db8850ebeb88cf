import { tokenize } from './tokenize.ts';

const CHAIN_BITS = 16;
const SPACE = 0x20;
const NON_ASCII = 37;

/** For each byte: 1 to 36 for a digit or a letter of either case, 0 for other ASCII. */
const DIGITS = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte > 0x7f ? NON_ASCII : Number.parseInt(String.fromCharCode(byte), 36) + 1 || 0,
);

/** At six bits a character, a word of this length fits three small integers, for which V8 allocates nothing. */
const PACKED = 15;
const THIRTY_BITS = 2 ** 30 - 1;
const IS_PACKABLE = /^[a-z\d]{1,15}$/;

/** Random, so that no text can be written to fill one chain. A token's number does not depend on them. */
const [LOW, MIDDLE, HIGH] = [0, 0, 0].map(() => (Math.random() * 2 ** 32) | 1) as [number, number, number];

/** The array, or a copy of it that is at least this long. */
export function withRoom(array: Int32Array, length: number): Int32Array {
  if (array.length >= length) return array;
  const larger = new Int32Array(2 * length);
  larger.set(array);
  return larger;
}

/**
 * Numbers the tokens of texts, from 0. It gives what `tokenize` and a `Map` would, several times faster: a large roster
 * has millions of words, and no string is made of a short ASCII one.
 */
export class Vocabulary {
  /** A hash table. A link is 1 more than a token's number, and 0 ends a chain. */
  readonly #chains = new Int32Array(1 << CHAIN_BITS);
  /** Four entries a token: its three packed parts, and the next link of its chain. */
  #packed: Int32Array = new Int32Array(0);
  readonly #unpackable = new Map<string, number>();
  #size = 0;
  #bytes = Buffer.alloc(0);
  #found: Int32Array = new Int32Array(0);
  #count = 0;

  get size(): number {
    return this.#size;
  }

  /** The answer is valid until the next call. */
  numbersOf(text: string): Int32Array {
    if (this.#bytes.length <= 3 * text.length) this.#bytes = Buffer.allocUnsafe(6 * text.length + 1);
    const length = this.#bytes.write(text);
    this.#bytes[length] = SPACE;
    const bytes = this.#bytes.subarray(0, length + 1);
    // No text has more tokens than bytes.
    this.#found = withRoom(this.#found, bytes.length);
    this.#packed = withRoom(this.#packed, 4 * (this.#size + bytes.length));
    this.#count = 0;
    for (let start = this.#addPackable(bytes, 0); start < bytes.length; ) {
      let end = start;
      while (DIGITS[bytes[end] as number]) end++;
      for (const token of tokenize(bytes.toString('utf8', start, end))) this.#add(token);
      start = this.#addPackable(bytes, end);
    }
    return this.#found.subarray(0, this.#count);
  }

  #add(token: string): void {
    if (IS_PACKABLE.test(token)) this.#addPackable(Buffer.from(`${token} `), 0);
    else {
      if (!this.#unpackable.has(token)) this.#unpackable.set(token, this.#size++);
      this.#found[this.#count++] = this.#unpackable.get(token) as number;
    }
  }

  /** Adds the words of `bytes`, which end in a space, up to one that cannot be packed. Gives where it stopped. */
  #addPackable(bytes: Buffer, from: number): number {
    const { length } = bytes;
    let start = from;
    let low = 0;
    let middle = 0;
    let high = 0;
    for (let at = from; at < length; at++) {
      const digit = DIGITS[bytes[at] as number] as number;
      if (digit === 0) {
        if (low !== 0) this.#found[this.#count++] = this.#numberOf(low, middle, high);
        low = middle = high = 0;
        start = at + 1;
      } else if (digit === NON_ASCII || at - start === PACKED) break;
      else {
        high = (high << 6) | (middle >> 24);
        middle = ((middle << 6) | (low >> 24)) & THIRTY_BITS;
        low = ((low << 6) | digit) & THIRTY_BITS;
      }
    }
    return start;
  }

  #numberOf(low: number, middle: number, high: number): number {
    const packed = this.#packed;
    const chain = (Math.imul(low, LOW) ^ Math.imul(middle, MIDDLE) ^ Math.imul(high, HIGH)) >>> (32 - CHAIN_BITS);
    const first = this.#chains[chain] as number;
    for (let link = first; link !== 0; link = packed[4 * link - 1] as number) {
      const at = 4 * (link - 1);
      if (packed[at] === low && packed[at + 1] === middle && packed[at + 2] === high) return link - 1;
    }
    const at = 4 * this.#size;
    packed[at] = low;
    packed[at + 1] = middle;
    packed[at + 2] = high;
    packed[at + 3] = first;
    this.#chains[chain] = ++this.#size;
    return this.#size - 1;
  }
}
