import type { SourceSettings } from '../generated/source.ts';
import type { Item, Kind } from './item.ts';

/** Something that looks like an item and is not offered. */
export interface Skipped {
  path: string;
  reason: string;
  /** Set where it would have had a name, so that asking for that name gives the reason. */
  kind?: Kind;
  name?: string;
  /** It is broken (unreadable, past a limit), not merely of a sort that we do not install. */
  broken?: boolean;
  /** It is a file that could not be had, so the item whose folder holds it is not whole. */
  omitted?: boolean;
}

/** What a source offers. */
export interface Catalogue {
  native: boolean;
  settings: SourceSettings;
  /** In order of preference: where several share a kind and a name, the first is the one that the name means. */
  items: Item[];
  skipped: Skipped[];
}
