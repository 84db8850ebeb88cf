import { RegistryError } from '../../core/errors.ts';
import { groupBy } from '../../core/lists.ts';
import type { Catalogue } from '../../items/catalogue.ts';
import { versionOf } from '../../items/fields.ts';
import type { Item, Kind } from '../../items/item.ts';
import type { Offer, Query } from '../../resolve/graph.ts';
import { idOf, isSameSource, type LockedKind } from '../../resolve/request.ts';
import { satisfies } from '../../resolve/versions.ts';
import type { Source } from '../../sources/source.ts';
import type { Place, Sources } from './sources.ts';

const indexes = new WeakMap<Catalogue, Map<string, Item[]>>();

/** The items of one kind and name, in the source's order of preference. */
export function itemsNamed(catalogue: Catalogue, kind: Kind | LockedKind, name: string): Item[] {
  const index = indexes.get(catalogue) ?? groupBy(catalogue.items, idOf);
  indexes.set(catalogue, index);
  return index.get(idOf({ kind: kind === 'block' ? 'agent' : kind, name })) ?? [];
}

export function offerOf(item: Item, { pin, catalogue, folder }: Source, { sourceName }: Place): Offer {
  return { item, pin, catalogue, folder, sourceName };
}

/** Throws the reason, if the source has an item of this name that could not be read. */
export function refuseBroken({ catalogue }: Source, name: string, kind?: string): void {
  const broken = catalogue.skipped.find(
    (entry) => entry.broken && entry.name === name && (kind ?? entry.kind) === entry.kind,
  );
  if (!broken) return;
  const hint = 'Mend it in its source, then run the command again.';
  throw new RegistryError('broken-item', broken.reason, { file: broken.path, hint, exitCode: 1 });
}

function placesFor({ request, locked, asker }: Query, sources: Sources): Place[] {
  if (request?.from) return [{ address: sources.address(request.from) }];
  if (request?.sourceName) return [sources.named(request.sourceName)];
  const { offer } = asker ?? {};
  const own = offer ? [{ address: offer.pin.address, sourceName: offer.sourceName }] : [];
  if (locked) {
    // A dependency that came with its asker goes with it to another ref or range of that source.
    const cameAlong = !request && asker?.locked?.source.address === locked.source.address;
    return [...(cameAlong && offer && isSameSource(offer.pin, locked.source) ? own : []), sources.placeOf(locked)];
  }
  // A foreign agent's `skills` is a wish, which its own source alone can grant.
  return offer && !offer.item.native ? own : [...own, ...sources.searchOrder()];
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Of several items with one name: the one whose path was chosen, else the one nearest to what needs it. */
function choose(items: Item[], { request, locked, asker }: Query): Item | undefined {
  const path = request?.path ?? locked?.path;
  const near = asker?.offer?.item.path ?? '';
  const exact = items.find((item) => item.path === path);
  if (exact || request?.path) return exact;
  return items.toSorted((a, b) => sharedLength(b.path, near) - sharedLength(a.path, near))[0];
}

/** The first offer that is in range; else the first at all, so that the conflict can be named. */
export async function findOffer(query: Query, sources: Sources): Promise<Offer | undefined> {
  const { kind, name, range, locked, pinned } = query;
  const pin = pinned ? locked?.source : undefined;
  let outOfRange: Offer | undefined;
  for (const place of pin ? [{ address: pin.address, sourceName: locked?.sourceName }] : placesFor(query, sources)) {
    const source = await sources.open(place.address, pin);
    const item = choose(itemsNamed(source.catalogue, kind, name), query);
    if (!item) continue;
    if (satisfies(versionOf(item), range)) return offerOf(item, source, place);
    outOfRange ??= offerOf(item, source, place);
  }
  return outOfRange;
}
