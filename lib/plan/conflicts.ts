import { sha256, withLf } from '../core/hash.ts';
import { jsonText, parseOrNothing } from '../core/json.ts';
import { CONFLICTS } from '../core/scope.ts';
import type { Draft } from './draft.ts';
import { hasMarkers } from './merge.ts';

const CONFLICT_INDEX = `${CONFLICTS}/index.json`;

/** The hashes of the two sides of a conflict. A merge is good only for the sides that it was made from. */
export interface Sides {
  ours: string;
  theirs: string;
}

interface Waiting extends Sides {
  /** The id of the item. */
  item: string;
  /** The hash of the merge as we wrote it, to tell when the person has edited it. */
  merge: string;
}

export function mergePathOf(unit: string): string {
  return `${CONFLICTS}/${unit.replace(/^\.registry\//, '').replace(/#agent:([\w-]+)$/, '.$1.md')}`;
}

/** The merges that wait under `.registry/`, where no client sees their markers. */
export class Conflicts {
  readonly #draft: Draft;
  readonly #waiting: Map<string, Waiting>;

  constructor(draft: Draft) {
    this.#draft = draft;
    const index = parseOrNothing<{ conflicts?: Record<string, Waiting> }>(draft.file(CONFLICT_INDEX)?.bytes);
    this.#waiting = new Map(Object.entries(index?.conflicts ?? {}));
  }

  unitsOf(item: string): string[] {
    return [...this.#waiting].flatMap(([unit, waiting]) => (waiting?.item === item ? unit : []));
  }

  /** The merge, once the person has edited it and no marker is left. */
  settled(unit: string, sides: Sides): Buffer | undefined {
    const edited = this.#isFor(unit, sides) ? this.#edited(unit) : undefined;
    return edited && !hasMarkers(edited) ? edited : undefined;
  }

  /** Returns whether it took away a merge that the person had worked on, as `clear` does. */
  record(item: string, unit: string, sides: Sides, merge: Buffer): boolean {
    if (this.#isFor(unit, sides) && this.#draft.file(mergePathOf(unit))) return false;
    const worked = this.#edited(unit) !== undefined;
    this.#waiting.set(unit, { item, ...sides, merge: sha256(withLf(merge)) });
    this.#draft.save(mergePathOf(unit), merge);
    this.#save();
    return worked;
  }

  clear(unit: string): boolean {
    const worked = this.#edited(unit) !== undefined;
    this.#waiting.delete(unit);
    this.#draft.remove(mergePathOf(unit));
    this.#save();
    return worked;
  }

  #isFor(unit: string, { ours, theirs }: Sides): boolean {
    const waiting = this.#waiting.get(unit);
    return waiting?.ours === ours && waiting.theirs === theirs;
  }

  #edited(unit: string): Buffer | undefined {
    const bytes = this.#draft.file(mergePathOf(unit))?.bytes;
    return bytes && sha256(withLf(bytes)) !== this.#waiting.get(unit)?.merge ? bytes : undefined;
  }

  #save(): void {
    const text = jsonText({ conflictsVersion: 1, conflicts: Object.fromEntries(this.#waiting) });
    if (this.#waiting.size === 0) this.#draft.remove(CONFLICT_INDEX);
    else this.#draft.save(CONFLICT_INDEX, Buffer.from(text));
  }
}
