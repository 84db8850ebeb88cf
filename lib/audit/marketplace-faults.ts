import { isMap } from '../core/is-map.ts';
import { manifestFaultOf } from '../items/plugin/check-manifest.ts';
import { PART_KEYS, PLUGIN_MANIFEST } from '../items/plugin/find-parts.ts';
import type { JsonPath } from '../syntax/jsonc.ts';
import loadSemver from '../syntax/load-semver.cjs';
import { manifestIn } from './plugin-of.ts';
import type { Origin, Problem } from './rule.ts';

// What keeps Claude Code 2.1.358 from adding a marketplace, or from installing one of its plugins.

interface Fault extends Problem {
  at: JsonPath;
}

type Fields = Record<string, unknown>;

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}

/** `registry install` can still read such a marketplace, so it does not fail. */
function refusalOf({ name, owner, plugins }: Fields): Fault | undefined {
  const refusal = (key: string, says: string, fix: string): Fault => ({
    at: [key],
    issue: `The marketplace ${says}, so the client cannot add it`,
    fix,
    severity: 'medium',
  });
  if (!isText(name)) return refusal('name', 'has no "name"', 'Add a name of lower-case letters, digits and hyphens.');
  if (name.includes(' ')) return refusal('name', 'has a space in its name', 'Write hyphens for the spaces.');
  if (!isMap(owner) || !isText(owner.name))
    return refusal('owner', 'has no "owner" with a "name"', 'Add "owner": { "name": "…" }.');
  return Array.isArray(plugins) ? undefined : refusal('plugins', 'has no list of "plugins"', 'Put the entries in [ ].');
}

/** `because` completes a sentence about an entry, and `key` is the field to blame. */
interface EntryFault {
  key: string;
  because: string;
  fix: string;
}

function shapeFaultOf(entry: Fields, hasPluginRoot: boolean): EntryFault | undefined {
  const { name, source, author = {} } = entry;
  if (!isText(name) || name.includes(' '))
    return {
      key: 'name',
      because: 'it has no name, or one with a space',
      fix: 'Name it in letters, digits and hyphens.',
    };
  const isPath = isText(source) && (/^\.(?:\/|$)/.test(source) || (hasPluginRoot && /^\w[\w./-]*$/.test(source)));
  if (!isPath && !(isMap(source) && isText(source.source))) {
    const fix = 'Start a path with ./, or write a map such as { "source": "github", "repo": "owner/name" }.';
    return { key: 'source', because: 'its source is neither a path from ./ nor a map with a "source"', fix };
  }
  if (!isMap(author)) return { key: 'author', because: 'its author is not a map', fix: 'Write it as { "name": "…" }.' };
  const fault = manifestFaultOf(entry);
  return fault && { key: fault.key, because: `its "${fault.key}" ${fault.message}`, fix: fault.hint };
}

/** A path is there, or is absent only from this checkout. */
export function isOffered(place: string, origin: Origin): boolean {
  return origin.exists(place) || origin.leftOut(place.replace(/\/$/, '')) !== undefined;
}

function folderOf({ source }: Fields, roots: readonly string[], origin: Origin): string | undefined {
  const places = isText(source) ? roots.map((root) => `${root}/${source}`) : [];
  return places.find((place) => isOffered(`${place}/`, origin));
}

function isBehind(version: string, other: string): boolean {
  const { valid, lte } = loadSemver();
  return valid(version) !== null && valid(other) !== null && lte(version, other);
}

/** The client installs, and compares for updates, by the version in the plugin's own manifest. */
function staleVersionOf(entry: Fields, at: number, folder: string | undefined, origin: Origin): Fault[] {
  if (folder === undefined || !isText(entry.version)) return [];
  const { name, version } = manifestIn(folder, origin);
  if (!isText(version) || version === entry.version || name !== entry.name) return [];
  return [
    {
      at: ['plugins', at, 'version'],
      issue: `The marketplace offers ${name} ${entry.version}, but the client installs it as ${version}, by its manifest`,
      fix: 'Give the version only in the manifest, or make the two agree.',
      // People get the newest version although the entry lags. An entry that is ahead promises an update that never comes.
      severity: isBehind(entry.version, version) ? 'info' : 'low',
      cause: `versions of entries in ${origin.shownAs}`,
    },
  ];
}

function folderFaultOf(entry: Fields, folder: string | undefined, origin: Origin): EntryFault | undefined {
  const { source, strict } = entry;
  if (!isText(source)) return undefined;
  if (folder === undefined) {
    const fix = "Give the path of the plugin's folder, or remove the entry.";
    return { key: 'source', because: `its source ${source} is not a folder`, fix };
  }
  const namesParts = PART_KEYS.some((key) => key in entry);
  if (strict !== false || !namesParts || !origin.exists(`${folder}/${PLUGIN_MANIFEST}`)) return undefined;
  return {
    key: 'strict',
    because: 'it has a manifest of its own, while its entry names parts and is not strict',
    fix: 'Take out "strict": false, or name the parts only in the manifest.',
  };
}

export function marketplaceFaults(marketplace: unknown, origin: Origin): Fault[] {
  if (!isMap(marketplace))
    return [{ at: [], issue: 'The marketplace is not a JSON object, so the client cannot add it' }];
  const { plugins, metadata } = marketplace;
  const { pluginRoot } = Object(metadata);
  const roots = ['.', pluginRoot].filter(isText);
  const inEntries = (Array.isArray(plugins) ? plugins : []).flatMap((written, at): Fault[] => {
    const entry: Fields = Object(written);
    const misshapen = shapeFaultOf(entry, isText(pluginRoot));
    const folder = misshapen ? undefined : folderOf(entry, roots, origin);
    const fault = misshapen ?? folderFaultOf(entry, folder, origin);
    if (!fault) return staleVersionOf(entry, at, folder, origin);
    const { key, because, fix } = fault;
    const issue = `The client cannot use the plugin ${isText(entry.name) ? entry.name : at + 1}, because ${because}`;
    return [
      { at: ['plugins', at, key], issue, fix, severity: 'medium', cause: `${key} of entries in ${origin.shownAs}` },
    ];
  });
  return [refusalOf(marketplace) ?? [], inEntries].flat();
}
