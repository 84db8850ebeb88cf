import fs from 'node:fs';
import path from 'node:path';
import type { Swept } from '../../audit/context.ts';
import type { Origin } from '../../audit/rule.ts';
import { realPath } from '../../core/disk.ts';
import { RegistryError } from '../../core/errors.ts';
import { toPosix } from '../../core/paths.ts';
import type { ItemFile } from '../../items/item.ts';
import { hasNativeShape, readNative } from '../native-layout.ts';
import { Shelf } from '../shelf.ts';
import { readSettings, SETTINGS_FILE } from '../source-json.ts';
import { Tree, type TreeEntry } from '../tree.ts';
import { createOrigin, type Place } from './origin.ts';
import { ownerOf, repositoryOf } from './owner.ts';
import { BINARY, isBinary, isUnder, Walk } from './walk.ts';

export interface SweepOptions extends Pick<Origin, 'plugin' | 'readOnly'> {
  /** How a report names a folder. */
  show(folder: string): string;
  home: string;
  /** With links resolved. */
  userRoot: string;
  /** For what came from elsewhere: nothing outside this folder is read. */
  boundary?: string;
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
  const boundary = options.boundary ?? repositoryOf(owner, options.home);
  return new Sweep(options, boundary).origin(owner, toPosix(path.relative(owner, location)));
}

function isScope(folder: string, { userRoot }: SweepOptions): boolean {
  const isManaged = fs.existsSync(path.join(folder, 'registry.lock.json'));
  return path.basename(folder) === '.claude' || isManaged || realPath(folder) === userRoot;
}

function layoutOf(tree: Tree, plugin: string | undefined): Exclude<Origin['layout'], 'scope'> {
  if (plugin) return 'plugin';
  if (tree.find(tree.root, SETTINGS_FILE) || hasNativeShape(tree)) return 'registry';
  return tree.find(tree.root, '.claude-plugin/plugin.json') ? 'plugin' : 'folder';
}

class Sweep {
  readonly #options: SweepOptions;
  readonly #boundary: string;
  readonly #visited = new Set<string>();

  constructor(options: SweepOptions, boundary: string) {
    this.#options = options;
    this.#boundary = boundary;
  }

  origin(folder: string, only: string): Swept[] {
    const { show, plugin, readOnly, userRoot, boundary } = this.#options;
    const inScope = isScope(folder, this.#options);
    // People link their own scopes to their dotfiles, so there a link may lead anywhere.
    const isOwnScope = inScope && boundary === undefined;
    const tree = new Tree(folder, undefined, isOwnScope ? false : this.#boundary);
    if (this.#visited.has(tree.root.real)) return [];
    this.#visited.add(tree.root.real);

    const place: Place = { folder, shownAs: show(folder), plugin, readOnly };
    const scope = tree.root.real === userRoot ? 'user' : 'project';
    const origin = createOrigin(place, inScope ? 'scope' : layoutOf(tree, plugin), isOwnScope ? scope : undefined);
    const shelf = new Shelf(tree);
    const inner: Swept[] = [];
    const descend = (entry: TreeEntry): boolean => {
      if (inScope || !isOrigin(tree, entry)) return false;
      const rest = isUnder(entry.path, only) ? only.slice(entry.path.length + 1) : '';
      inner.push(...this.origin(path.join(folder, entry.path), rest));
      return true;
    };
    const walk = new Walk(shelf, origin, { only, descend });
    if (origin.layout === 'registry') readRegistry(shelf, origin, walk);
    else walk.visit(tree.root);
    return [collect(shelf, origin, only), ...inner];
  }
}

function isOrigin(tree: Tree, folder: TreeEntry): boolean {
  const names = tree.list(folder).map(({ name }) => name);
  if (folder.name === '.claude' || names.includes('.claude-plugin') || names.includes(SETTINGS_FILE)) return true;
  return names.some((name) => /^(?:agents|behaviors)$/.test(name)) && hasNativeShape(new Tree(folder.real));
}

function readRegistry(shelf: Shelf, origin: Origin, walk: Walk): void {
  const { tree } = shelf;
  const [settings, hooks] = [SETTINGS_FILE, 'hooks'].map((name) => tree.find(tree.root, name));
  try {
    if (settings) origin.settings = readSettings(tree, settings);
  } catch (error) {
    if (!(error instanceof RegistryError)) throw error;
    const { reason, line, hint: fix } = error;
    origin.unreadable.push({ path: SETTINGS_FILE, reason, line, fix, broken: true });
  }
  readNative(shelf);
  if (hooks) walk.visit(hooks);
}

/** Files are read here, so that one which cannot be is a single finding and no rule trips over it. */
function collect(shelf: Shelf, origin: Origin, only: string): Swept {
  const readable = (files: readonly ItemFile[], folder: string, name?: string): ItemFile[] =>
    files.filter((file) => shelf.attempt({ path: path.posix.join(folder, file.path), name }, file.read));
  const swept: Swept = { origin, items: [], others: [] };
  for (const item of shelf.items) {
    const folder = path.posix.dirname(item.path);
    const isAsked =
      isUnder(only, item.path) || item.files.some((file) => isUnder(only, path.posix.join(folder, file.path)));
    if (!isAsked) swept.others.push(item);
    else if (isBinary(item)) shelf.skip(item.path, BINARY, { name: item.name, broken: true });
    else swept.items.push({ ...item, files: readable(item.files, folder, item.name) });
  }
  origin.looseFiles = readable(origin.looseFiles, '');
  origin.unreadable.push(...shelf.skipped.filter((skipped) => isUnder(only, skipped.path)));
  return swept;
}
