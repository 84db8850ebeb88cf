import { quickHash } from '../core/quick-hash.ts';

/** Ids to small numbers at 12 bytes a slot. A `Map` of the calls in a gigabyte of transcripts would take ten times that. */
export class IdTable {
  #keys = new Float64Array(1024);
  #values = new Int32Array(1024);
  #size = 0;

  get(id: string): number | undefined {
    const slot = this.#slotOf(quickHash(id));
    return this.#keys[slot] === 0 ? undefined : this.#values[slot];
  }

  set(id: string, value: number): void {
    this.#put(quickHash(id), value);
    if (this.#size > this.#keys.length * 0.8) this.#grow();
  }

  #slotOf(key: number): number {
    const mask = this.#keys.length - 1;
    let slot = key & mask;
    while (this.#keys[slot] !== 0 && this.#keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  #put(key: number, value: number): void {
    const slot = this.#slotOf(key);
    if (this.#keys[slot] === 0) this.#size++;
    this.#keys[slot] = key;
    this.#values[slot] = value;
  }

  #grow(): void {
    const [keys, values] = [this.#keys, this.#values];
    this.#keys = new Float64Array(keys.length * 2);
    this.#values = new Int32Array(keys.length * 2);
    this.#size = 0;
    keys.forEach((key, slot) => {
      if (key !== 0) this.#put(key, values[slot] ?? 0);
    });
  }
}
