import path from 'node:path';
import type { Swept } from '../audit/context.ts';
import { isInOtherClientsFolder } from '../audit/other-clients.ts';
import type { Origin } from '../audit/rule.ts';
import { realPath } from '../core/disk.ts';
import type { Item } from '../items/item.ts';

/**
 * A collection offers its items to other clients through links in their folders. Such a link is no second item, and
 * its paths do not start from there. One that has files of its own beside it is kept, so that they are read.
 */
export function withoutMirrors(swept: Swept[]): Swept[] {
  const mayMirror = (item: Item): boolean => isInOtherClientsFolder(item.path);
  if (!swept.some(({ items }) => items.some(mayMirror))) return swept;
  const placesOf = ({ folder }: Origin, { path: entry, files }: Item): string[] =>
    [entry, ...files.map((file) => path.join(path.dirname(entry), file.path))].map((file) =>
      realPath(path.join(folder, file)),
    );
  const read = new Set(
    swept.flatMap(({ origin, items }) => items.flatMap((item) => (mayMirror(item) ? [] : placesOf(origin, item)))),
  );
  return swept.map(({ origin, items, others }) => {
    const isMirror = (item: Item): boolean =>
      origin.layout !== 'scope' && mayMirror(item) && placesOf(origin, item).every((place) => read.has(place));
    return { origin, items: items.filter((item) => !isMirror(item)), others };
  });
}
