import { isMap } from '../../core/is-map.ts';
import type { Listing } from '../../items/item.ts';
import { type PluginManifest, PROMPT_KEYS, pathsOf, valuesOf } from '../../items/plugin/find-parts.ts';

// A plugin under `skills/` has no marketplace, so all that its entry adds must be in its manifest.

/** These describe the entry itself, and mean nothing in a manifest. */
const ENTRY_ONLY = new Set(['source', 'strict', 'category', 'tags']);

export interface PluginDependency {
  name: string;
  version?: string;
  marketplace?: string;
}

/** A dependency is `NAME`, `NAME@MARKETPLACE` or an object. */
export function dependenciesOf(manifest: PluginManifest): PluginDependency[] {
  return valuesOf(manifest, 'dependencies').flatMap((written) => {
    if (isMap(written)) return typeof written.name === 'string' ? { ...written, name: written.name } : [];
    const [name = '', marketplace] = String(written).split('@');
    return { name, marketplace };
  });
}

/** The client would wait for that very marketplace's copy, so the name stands alone. */
function withBareDependencies(manifest: PluginManifest): PluginManifest {
  const dependencies = dependenciesOf(manifest);
  if (!dependencies.some(({ marketplace }) => marketplace)) return manifest;
  return { ...manifest, dependencies: dependencies.map(({ name, version }) => (version ? { name, version } : name)) };
}

/** An entry's prompts add to the plugin's own, where a manifest's list of agents or commands would replace them. */
function addedPrompts(own: PluginManifest, entry: PluginManifest, files: readonly string[]): PluginManifest {
  const pagesIn = (folder: string): string[] =>
    files.filter((file) => file.startsWith(`${folder}/`) && file.endsWith('.md'));
  // A manifest may name agents only by their files.
  const usual = { agents: pagesIn('agents'), commands: pagesIn('commands').length > 0 ? ['commands'] : [], skills: [] };
  const added = PROMPT_KEYS.filter((key) => entry[key] !== undefined).flatMap((key) => {
    if (isMap(entry[key]) || isMap(own[key])) return [[key, { ...Object(own[key]), ...Object(entry[key]) }]];
    const before = own[key] === undefined ? usual[key] : pathsOf(own, key);
    const more = pathsOf(entry, key).flatMap((place) =>
      key === 'agents' && pagesIn(place).length > 0 ? pagesIn(place) : place,
    );
    const isKnown = (place: string): boolean => [...before, key].some((known) => `${place}/`.startsWith(`${known}/`));
    const addsNothing =
      own[key] === undefined && more.every((place) => isKnown(place) && files.some((file) => file.startsWith(place)));
    return addsNothing ? [] : [[key, [...new Set([...before, ...more])].map((place) => `./${place}`)]];
  });
  return Object.fromEntries(added);
}

/** An entry's hooks, servers and styles come on top of the plugin's own. */
function addedSettings(own: PluginManifest, entry: PluginManifest): PluginManifest {
  const added = ['hooks', 'mcpServers', 'lspServers', 'outputStyles'].flatMap((key) => {
    const known = new Set(valuesOf(own, key).map((value) => JSON.stringify(value)));
    const more = valuesOf(entry, key).filter((value) => !known.has(JSON.stringify(value)));
    return more.length > 0 ? [[key, [...valuesOf(own, key), ...more]]] : [];
  });
  return Object.fromEntries(added);
}

/** The manifest that gives the same plugin as the client makes of its own manifest, if it has one, and its entry. */
export function mergeManifest(
  own: PluginManifest | undefined,
  { entry }: Pick<Listing, 'entry'>,
  files: readonly string[],
): PluginManifest {
  if (!entry) return withBareDependencies(own ?? {});
  const described = Object.entries(entry).filter(
    ([key]) => !ENTRY_ONLY.has(key) && !PROMPT_KEYS.some((known) => known === key),
  );
  const needs = own && entry.dependencies && !own.dependencies ? { dependencies: entry.dependencies } : {};
  const added = { ...addedPrompts(own ?? {}, entry, files), ...(own && addedSettings(own, entry)), ...needs };
  const base = own ?? Object.fromEntries(described);
  return withBareDependencies(Object.keys(added).length > 0 ? { ...base, ...added } : base);
}
