import fs from 'node:fs';
import path from 'node:path';
import type { Swept } from '../audit/context.ts';
import type { Origin } from '../audit/rule.ts';
import { realPath } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { canStart } from '../core/find-program.ts';
import { parseOrNothing } from '../core/json.ts';
import { toPosix } from '../core/paths.ts';
import type { ItemFile } from '../items/item.ts';
import { PLUGIN_MANIFEST, type PluginManifest, type PluginPrompt } from '../items/plugin/find-parts.ts';
import { CatalogueBuilder } from '../sources/layouts/catalogue-builder.ts';
import { hasNativeShape, isNativeByChance, readNative } from '../sources/layouts/native.ts';
import { readPrompts } from '../sources/plugins/read-prompts.ts';
import { readSettings, SETTINGS_FILE } from '../sources/source-json.ts';
import { Tree, type TreeEntry } from '../sources/tree.ts';
import { createOrigin, type OriginFolder } from './create-origin.ts';
import { findListedPlugins } from './find-listed-plugins.ts';
import { ownerOf, repositoryOf } from './find-owner.ts';
import { addStandingFiles } from './standing-files.ts';
import { unreadScriptsOf } from './started-scripts.ts';
import { BINARY, isBinary, isUnder, Walk } from './walk.ts';

export interface SweepOptions extends Pick<Origin, 'plugin' | 'readOnly'> {
  /** How a report names a folder. */
  show(folder: string): string;
  /** With links resolved. */
  userRoot: string;
  environment: Environment;
  /** For what came from elsewhere: nothing outside this folder is read. */
  boundary?: string;
  /** What a marketplace says of the installed plugin that is read. */
  entry?: PluginManifest;
}

/**
 * Every agent, skill, command and hook script at a path. Unlike a catalogue, which offers what can be installed, this
 * keeps duplicates and broken files. Each registry, plugin and scope on the way is an origin of its own.
 */
export function sweep(location: string, options: SweepOptions): Swept[] {
  const isFile = !fs.statSync(location).isDirectory();
  // An installer reads a source from where it was told to start, whatever lies around it.
  const start = isFile ? path.dirname(location) : location;
  const owner = options.boundary === undefined ? ownerOf(location, isFile) : start;
  if (!isScope(owner, options) && fs.lstatSync(location).isSymbolicLink()) return sweep(realPath(location), options);
  const boundary = options.boundary ?? repositoryOf(owner, options.environment.home);
  return new Sweep(options, boundary).origin(owner, toPosix(path.relative(owner, location)));
}

function isScope(folder: string, { userRoot }: SweepOptions): boolean {
  const isManaged = fs.existsSync(path.join(folder, 'registry.lock.json'));
  return path.basename(folder) === '.claude' || isManaged || realPath(folder) === userRoot;
}

function looksLikeRegistry(tree: Tree): boolean {
  return hasNativeShape(tree) && !isNativeByChance(tree);
}

function layoutOf(tree: Tree, plugin: string | undefined, isListed: boolean): Exclude<Origin['layout'], 'scope'> {
  if (plugin) return 'plugin';
  if (tree.find(tree.root, SETTINGS_FILE) || looksLikeRegistry(tree)) return 'registry';
  return isListed || tree.find(tree.root, PLUGIN_MANIFEST) ? 'plugin' : 'folder';
}

class Sweep {
  readonly #options: SweepOptions;
  readonly #boundary: string;
  readonly #visited = new Set<string>();
  readonly #listed = new Map<string, PluginManifest>();

  constructor(options: SweepOptions, boundary: string) {
    this.#options = options;
    this.#boundary = boundary;
  }

  /** `plugin` is the name of the installed plugin that the folder is, or is part of. */
  origin(folder: string, only: string, plugin: string | undefined = this.#options.plugin): Swept[] {
    const { show, readOnly, userRoot, boundary } = this.#options;
    const inScope = isScope(folder, this.#options);
    // People link their own scopes to their dotfiles, so there a link may lead anywhere.
    const isOwnScope = inScope && boundary === undefined;
    const tree = new Tree(folder, undefined, isOwnScope || (plugin && boundary === undefined) ? false : this.#boundary);
    if (this.#visited.has(tree.root.real)) return [];
    this.#visited.add(tree.root.real);

    const place: OriginFolder = { folder, top: this.#boundary, shownAs: show(folder), plugin, readOnly };
    const scope = tree.root.real === userRoot ? 'user' : 'project';
    const listing = this.#listed.get(tree.root.real);
    const layout = inScope ? 'scope' : layoutOf(tree, plugin, listing !== undefined);
    const origin = createOrigin(place, layout, isOwnScope ? scope : undefined);
    for (const [real, entry] of findListedPlugins(tree)) this.#listed.set(real, entry);
    if (boundary === undefined || plugin) origin.canStart = (program) => canStart(program, this.#options.environment);
    const builder = new CatalogueBuilder(tree);
    const inner: Swept[] = [];
    const descend = (entry: TreeEntry): boolean => {
      const installed = inScope ? pluginInSkills(tree, entry) : undefined;
      if (inScope ? !installed : !(this.#listed.has(entry.real) || isOrigin(tree, entry))) return false;
      const rest = isUnder(entry.path, only) ? only.slice(entry.path.length + 1) : '';
      inner.push(...this.origin(path.join(folder, entry.path), rest, isOwnScope ? installed : plugin));
      return true;
    };
    const read = (): PluginPrompt[] => readPrompts(tree, listing ?? this.#options.entry);
    // A folder that cannot be read is reported by the walk.
    const prompts = origin.layout === 'plugin' ? new CatalogueBuilder(tree).attempt({ path: '' }, read) : undefined;
    if (prompts?.length) origin.loaded = new Set(prompts.map((prompt) => prompt.path));
    const walk = new Walk(builder, origin, { only, descend, prompts });
    if (origin.layout === 'registry') readRegistry(builder, origin, walk);
    else walk.visit(tree.root);
    const started = origin.layout === 'plugin' && only === '' ? unreadScriptsOf(origin, builder.items) : [];
    for (const file of started.flatMap((script) => tree.find(tree.root, script) ?? [])) walk.keepLoose(file);
    if (only === '') addStandingFiles(origin, this.#options);
    return [collect(builder, origin, only), ...inner];
  }
}

/** The client loads a folder under a scope's `skills` as a plugin if it has a manifest. */
function pluginInSkills(tree: Tree, folder: TreeEntry): string | undefined {
  const manifest = /^skills\/[^/]+$/.test(folder.path) ? tree.find(folder, PLUGIN_MANIFEST) : undefined;
  if (manifest?.type !== 'file') return undefined;
  return String(parseOrNothing<PluginManifest>(tree.read(manifest))?.name ?? folder.name);
}

function isOrigin(tree: Tree, folder: TreeEntry): boolean {
  const names = tree.list(folder).map(({ name }) => name);
  if (folder.name === '.claude' || names.includes('.claude-plugin') || names.includes(SETTINGS_FILE)) return true;
  return names.some((name) => /^(?:agents|behaviors)$/.test(name)) && looksLikeRegistry(new Tree(folder.real));
}

function readRegistry(builder: CatalogueBuilder, origin: Origin, walk: Walk): void {
  const { tree } = builder;
  const [settings, hooks] = [SETTINGS_FILE, 'hooks'].map((name) => tree.find(tree.root, name));
  try {
    if (settings) origin.settings = readSettings(tree, settings);
  } catch (error) {
    if (!(error instanceof RegistryError)) throw error;
    const { reason, line, hint: fix } = error;
    origin.unreadable.push({ path: SETTINGS_FILE, reason, line, fix, broken: true });
  }
  readNative(builder);
  if (hooks) walk.visit(hooks);
}

/** Files are read here, so that one which cannot be is a single finding and no rule trips over it. */
function collect(builder: CatalogueBuilder, origin: Origin, only: string): Swept {
  const readable = (files: readonly ItemFile[], folder: string, name?: string): ItemFile[] =>
    files.filter((file) => builder.attempt({ path: path.posix.join(folder, file.path), name }, file.read));
  const swept: Swept = { origin, items: [], others: [] };
  for (const item of builder.items) {
    const folder = path.posix.dirname(item.path);
    const isAsked =
      isUnder(only, item.path) || item.files.some((file) => isUnder(only, path.posix.join(folder, file.path)));
    if (!isAsked) swept.others.push(item);
    else if (isBinary(item)) builder.skip(item.path, BINARY, { name: item.name, broken: true });
    else swept.items.push({ ...item, files: readable(item.files, folder, item.name) });
  }
  origin.looseFiles = readable(origin.looseFiles, '');
  origin.unreadable.push(...builder.skipped.filter((skipped) => isUnder(only, skipped.path) && !skipped.isExpected));
  return swept;
}
