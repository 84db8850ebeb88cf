import path from 'node:path';
import { isMap } from '../../core/is-map.ts';
import { isPlainRelative } from '../../core/paths.ts';
import { lineAt } from '../../core/text.ts';
import type { Item, Listing } from '../../items/item.ts';
import { keptName } from '../../items/names.ts';
import { PLUGIN_MANIFEST, type PluginManifest, pluginPath } from '../../items/plugin/find-parts.ts';
import { JsonDocument } from '../../syntax/json-document.ts';
import type { CatalogueBuilder } from '../layouts/catalogue-builder.ts';
import { isFixture } from '../layouts/file-roles.ts';
import type { TreeEntry } from '../tree.ts';
import { addressOfEntry, EntryFault } from './locate-entry.ts';

/** A marketplace's file, read. */
export interface Marketplace {
  folder: TreeEntry;
  file: string;
  text: string;
  data: Record<string, unknown>;
}

/** The folder of an entry whose source is a path. A bare name starts at the marketplace's `pluginRoot`. */
function localRoot(source: string, { folder, data }: Marketplace, { tree }: CatalogueBuilder): TreeEntry {
  const { pluginRoot } = Object(data.metadata);
  const places = [source, `${typeof pluginRoot === 'string' ? pluginRoot : '.'}/${source}`].map((place) =>
    pluginPath(path.posix.join(folder.path, pluginPath(place))),
  );
  const inside = places.filter(
    (place) => !pluginPath(source).startsWith('/') && (place === '' || isPlainRelative(place)),
  );
  const found = (source.startsWith('.') ? inside : inside.toReversed()).map((place) => tree.find(tree.root, place));
  const root = found.find((entry) => entry?.type === 'folder');
  if (root) return root;
  const leaves = inside.length === 0 || found.some((entry) => entry?.type === 'escape');
  throw new EntryFault(`its source is ${source}, which ${leaves ? 'leaves the marketplace' : 'is not a folder'}`);
}

/** A plugin as a list shows it. Only `readPlugin` looks at its files. */
export function listedPlugin(name: string, fields: PluginManifest, listing: Listing, root?: TreeEntry): Item {
  const data = { ...fields, name };
  const text = JSON.stringify(data);
  return {
    kind: 'plugin',
    name: keptName(name),
    native: false,
    path: root ? path.posix.join(root.path, PLUGIN_MANIFEST) : listing.file,
    bytes: Buffer.from(text),
    document: new JsonDocument(text, listing.file, data),
    package: root && { name: keptName(name), root: root.path },
    listing,
    files: [],
    escapes: [],
  };
}

/** Offers each entry of a marketplace, and fetches none. `onLocal` hears of each that lies in this source, and gives its manifest. */
export function listEntries(
  marketplace: Marketplace,
  builder: CatalogueBuilder,
  onLocal: (root: TreeEntry, entry: PluginManifest) => PluginManifest | undefined,
): void {
  const { folder, file, text, data } = marketplace;
  let offset = Math.max(0, text.indexOf('"plugins"'));
  let line = lineAt(text, offset);
  for (const entry of Array.isArray(data.plugins) ? data.plugins : []) {
    const { name, source } = Object(entry);
    if (!isMap(entry) || typeof name !== 'string') {
      builder.skip(file, 'an entry has no name');
      continue;
    }
    const next = Math.max(offset, text.indexOf(JSON.stringify(name), offset));
    line += lineAt(text.slice(offset, next), next - offset) - 1;
    offset = next;
    try {
      const isPath = typeof source === 'string' && !/^[^/]+:/.test(source);
      const root = isPath ? localRoot(source, marketplace, builder) : undefined;
      const where = root ? { sharesRoot: root.path === folder.path } : addressOfEntry(source);
      const fields = { ...entry, ...(root && onLocal(root, entry)) };
      const listing = { file, line, entry, marketplace: String(data.name), ...where };
      if (!isFixture(file)) builder.items.push(listedPlugin(name, fields, listing, root));
    } catch (error) {
      if (!(error instanceof EntryFault)) throw error;
      const reason = `the plugin "${name}" on line ${line} cannot be used: ${error.message}`;
      builder.skip(file, reason, { kind: 'plugin', name: keptName(name), broken: true });
    }
  }
}
