import path from 'node:path';
import { remembered, rememberedFor } from '../../core/remembered.ts';
import type { SourceFiles } from '../../items/catalogue.ts';
import type { Item, ItemFile } from '../../items/item.ts';
import { pluginPath } from '../../items/plugin/find-parts.ts';
import { findPaths } from '../../items/references/find-paths.ts';
import { readPage, useIn } from './find-ties.ts';

const { dirname, join } = path.posix;

/** More than this is no longer a file or two that a prompt uses, and is better had as a whole plugin. */
const MOST_FILES = 300;
const PROGRAM = /\.(?:sh|bash|zsh|ps1|py|rb|pl|[cm]?[jt]s)$/i;
/** A path in a script that climbs out of its folder, as in `"$here/../lib/util.sh"` or `require('../lib/util')`. */
const CLIMBS = /(?<![\w.])(?:\.\.\/){1,6}[\w-][\w./-]{0,200}/g;
/** A script that names such a folder works on its repository, and is no help to an installed item. */
const WHOLE_COLLECTION = /\.\.\/(?:agents|skills|commands|rules|docs|tests?)\/?$/;
/** It may hold a secret. */
const NEVER_BROUGHT = /(?:^|\/)\.env(?:\.(?!example$|sample$)[^/]*)?$/;

/** What a file that comes along needs in its turn, by paths of the source. */
function neededBy(file: ItemFile, root: string | undefined): string[] {
  const folder = dirname(file.path);
  if (file.executable || PROGRAM.test(file.path)) {
    const written = file.read().toString().match(CLIMBS) ?? [];
    const climbed = written.flatMap((place) => (WHOLE_COLLECTION.test(place) ? [] : join(folder, place)));
    // A program loads its neighbours in ways that no reading finds.
    return [folder, ...climbed.flatMap((place) => (/\.\w+$/.test(place) ? place : [place, `${place}.js`]))];
  }
  const document = readPage(file.path, file.read);
  return (document ? findPaths(document.text, new Set()) : []).flatMap((reference) => {
    const { form, target, isOpen } = reference;
    const base = form === 'plugin' ? root : form === 'link' || form === 'parent' ? folder : undefined;
    const isNeeded = document && !isOpen && useIn(document, reference) === 'needed';
    return base !== undefined && isNeeded ? join(base, target) : [];
  });
}

/** Many items bring the same file along, so this is asked once for it and the folder of each plugin. */
const needsOf = rememberedFor((file: ItemFile) =>
  remembered((root: string | undefined) => neededBy(file, root).map(pluginPath)),
);

/**
 * The files at some paths of the source, with all that those need, by their paths in the source. A path that would bring
 * too many brings none.
 */
export function gatherFiles(
  places: readonly string[],
  item: Item,
  source: SourceFiles,
  isPublished: (file: string) => boolean,
): ItemFile[] {
  const gathered = new Map<string, ItemFile>();
  const queue = new Set(places);
  for (const place of queue) {
    // A folder that holds the item itself is its plugin or its repository.
    const isAround = place !== item.path && item.path.startsWith(place && `${place}/`);
    const found = isAround ? [] : source.filesAt(place).filter((file) => !gathered.has(file.path));
    const files = found.filter((file) => isPublished(file.path) && !NEVER_BROUGHT.test(file.path));
    if (gathered.size + files.length > MOST_FILES) continue;
    for (const file of files) {
      gathered.set(file.path, file);
      for (const next of needsOf(file)(item.package?.root)) queue.add(next);
    }
  }
  return [...gathered.values()];
}
