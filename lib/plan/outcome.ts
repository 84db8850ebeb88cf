import type { LockedItem } from '../generated/lockfile.ts';
import type { Sides } from './conflicts.ts';

/** One unit of an item's pristine output. */
export interface Content {
  /** The bytes that land where there is no edit. */
  landing: Buffer;
  /** The same in canonical form: what is hashed, and merged from. */
  base: Buffer;
}

/** An item as it should be once the transaction is done. */
export interface Wanted {
  entry: LockedItem;
  /** Absent for an item that stays as it is locked. Its files are then not even looked at. */
  contents?: ReadonlyMap<string, Content>;
}

export function entriesOf(wanted: ReadonlyMap<string, Wanted>): Record<string, LockedItem> {
  return Object.fromEntries([...wanted].map(([id, { entry }]) => [id, entry]));
}

export interface Conflict {
  path: string;
  sides: Sides;
  merge: Buffer;
  /** False where the text that both sides came from was not to be had. */
  hasBase: boolean;
  /** Why the merge that the person has edited does not parse. */
  fault?: string;
}

/** What a plan does to one item, by scope path. */
export class Outcome {
  /** The bytes of each unit that is written. A link has none. */
  readonly written = new Map<string, Buffer | undefined>();
  readonly removed: string[] = [];
  readonly merged: string[] = [];
  /** Edits that stand. */
  readonly kept: string[] = [];
  /** Where the person has something of their own in place of our link, so that no update reaches the client. */
  readonly unlinked: string[] = [];
  /** Unedited and no longer wanted, but left in place because the person's edits need them. */
  readonly spared = new Set<string>();
  /** To be removed, and already gone. */
  readonly absent: string[] = [];
  /** The person's, replaced at their word. The history keeps a copy. */
  readonly replaced: string[] = [];
  readonly conflicts: Conflict[] = [];
  /** In the way, and not ours to replace. `owner` is the id of another item that has the path. */
  readonly occupied: { path: string; owner?: string }[] = [];
}
