import path from 'node:path';
import { RegistryError } from '../../core/errors.ts';
import { isMap } from '../../core/is-map.ts';
import { jsonText } from '../../core/json.ts';
import { isPlainRelative } from '../../core/paths.ts';
import { lineAt, withoutBom } from '../../core/text.ts';
import type { Skipped } from '../../items/catalogue.ts';
import { createItem } from '../../items/create-item.ts';
import type { Item, ItemFile, Listing } from '../../items/item.ts';
import { manifestFaultOf } from '../../items/plugin/check-manifest.ts';
import { findAutoruns } from '../../items/plugin/find-autoruns.ts';
import {
  findAllSettingsFiles,
  PART_KEYS,
  PLUGIN_MANIFEST,
  type PluginManifest,
  pathsOf,
  SETTINGS_FILES,
} from '../../items/plugin/find-parts.ts';
import { lineOfPath } from '../../syntax/jsonc.ts';
import { parseStrictJson } from '../../syntax/strict-json.ts';
import { listItemFiles } from '../read-item.ts';
import type { Tree } from '../tree.ts';
import { copiesOfAddedAgents } from './gather-agents.ts';
import { dependenciesOf, mergeManifest, type PluginDependency } from './merge-manifest.ts';

export interface WholePlugin {
  item: Item;
  /** As they were written, with the marketplaces that they name. */
  dependencies: PluginDependency[];
  /** Its files that could not be had. */
  omitted: Skipped[];
}

function refusal(message: string, hint: string, file: string, line: number = 1): RegistryError {
  return new RegistryError('bad-plugin', message, { file, line, hint: `${hint} Nothing was written.`, exitCode: 1 });
}

function readManifest(text: string, file: string): PluginManifest {
  const data = parseStrictJson(text, file);
  if (isMap(data) && typeof data.name === 'string' && /^\S+$/.test(data.name)) return data;
  throw refusal('the manifest has no "name" that the client accepts', 'Give it a name without spaces.', file);
}

function assertInside(manifest: PluginManifest, blame: (written: string) => [file: string, line: number]): void {
  for (const key of PART_KEYS) {
    const outside = pathsOf(manifest, key).find((place) => place !== '' && !isPlainRelative(place));
    if (outside === undefined) continue;
    const hint = "Keep each part inside the plugin's folder, and start its path with ./.";
    throw refusal(`"${key}" names ${outside}, which leaves the plugin`, hint, ...blame(path.posix.basename(outside)));
  }
}

function assertLoadable(manifest: PluginManifest, blame: (key: string) => [file: string, line: number]): void {
  const fault = manifestFaultOf(manifest);
  if (!fault) return;
  throw refusal(`"${fault.key}" ${fault.message}, so the client refuses the plugin`, fault.hint, ...blame(fault.key));
}

/** The files that the client would pass over because of the entry, and would load from a plugin that has none. */
function isPassedOver({ path: file }: ItemFile, { entry = {}, sharesRoot }: Listing, hasManifest: boolean): boolean {
  const hooks = SETTINGS_FILES.hooks;
  if (file === hooks) return !hasManifest && isMap(entry.hooks);
  const listed = pathsOf(entry, 'skills');
  const isListed = listed.some((place) => place === '' || file.startsWith(`${place}/`));
  return Boolean(sharesRoot) && listed.length > 0 && /^skills\/[^/]+\//.test(file) && !isListed;
}

/** The client reads no hooks and no servers from a file that starts with a byte order mark. */
function withReadableSettings(manifest: PluginManifest, files: readonly ItemFile[]): ItemFile[] {
  const paths = files.map((file) => file.path);
  const settings = findAllSettingsFiles(manifest, paths);
  return files.map((file) => {
    if (!settings.includes(file.path) || !file.read().toString().startsWith('\uFEFF')) return file;
    const bytes = file.read().subarray(Buffer.byteLength('\uFEFF'));
    return { ...file, read: () => bytes };
  });
}

/** Reads all of a plugin that was only listed so far. `root` is its folder in `tree`. Throws if the client could not load it. */
export function readPlugin(listed: Item, listing: Listing, tree: Tree, root: string): WholePlugin {
  const folder = tree.find(tree.root, root);
  if (folder?.type !== 'folder')
    throw refusal(`${listed.name} has no folder`, 'Correct its source.', listing.file, listing.line);
  const { files: all, escapes, dangling } = listItemFiles(tree, folder, () => true);
  const file = path.posix.join(root, PLUGIN_MANIFEST);
  const written = all.find((one) => one.path === PLUGIN_MANIFEST)?.read();
  const text = written && withoutBom(written.toString());
  const own = text === undefined ? undefined : readManifest(text, file);
  const { entry = {} } = listing;
  if (own && entry.strict === false && PART_KEYS.some((key) => key in entry)) {
    const message = `${listed.name} has a manifest, and its entry has "strict": false and names parts too, so the client refuses it`;
    throw refusal(message, 'Take out "strict", or name the parts in one place.', listing.file, listing.line);
  }
  assertInside(entry, () => [listing.file, listing.line]);
  assertInside(own ?? {}, (name) => [file, lineAt(text ?? '', text?.indexOf(name) ?? 0)]);

  const loaded = all.filter((one) => one.path !== PLUGIN_MANIFEST && !isPassedOver(one, listing, own !== undefined));
  const copies = entry.agents !== undefined && own?.agents === undefined ? copiesOfAddedAgents(entry, loaded) : [];
  const files = [...loaded, ...copies];
  const manifest = mergeManifest(
    own,
    copies.length > 0 ? { entry: { ...entry, agents: undefined } } : listing,
    files.map((one) => one.path),
  );
  assertLoadable(manifest, (key) =>
    text !== undefined && own && key in own ? [file, lineOfPath(text, [key])] : [listing.file, listing.line],
  );
  const bytes = written && manifest === own ? written : Buffer.from(jsonText(manifest));
  const { kind, name } = listed;
  const item = createItem({
    kind,
    name,
    native: false,
    path: file,
    bytes,
    files: withReadableSettings(manifest, files),
    escapes,
    package: { name: String(manifest.name), root },
  });
  // This reads every file of hooks and servers, so that a broken one is refused here.
  findAutoruns(item);
  return { item, dependencies: dependenciesOf(own?.dependencies ? own : entry), omitted: dangling };
}
