import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent, realPath } from '../../core/disk.ts';
import type { Environment } from '../../core/environment.ts';
import { errorMessage } from '../../core/errors.ts';
import { upwards } from '../../core/paths.ts';
import type { ScopeName } from '../../core/scope.ts';
import { descriptionOf, textField } from '../../items/fields.ts';
import { INSTALLABLE_KINDS, type InstallableKind, type Item, isInstallable } from '../../items/item.ts';
import type { Member } from '../../roster/member.ts';
import { readCatalogue } from '../../sources/read-catalogue.ts';
import { readEntryFile } from '../../sources/read-item.ts';
import { Tree, type TreeEntry } from '../../sources/tree.ts';
import { projectRootOf, userRootOf } from '../../targets/root.ts';
import { type InstalledPlugin, installedPlugins } from './plugins.ts';

export interface Roster {
  members: Member[];
  /** Every installed plugin, in force here or not. */
  plugins: InstalledPlugin[];
  /** What could not be read. Everything else still is. */
  warnings: string[];
}

export interface RosterOptions {
  kinds?: readonly InstallableKind[];
  /** Collects every path that the answer rests on, present or not. */
  touched?: Set<string>;
}

const USUAL_PLACE = /^(?:(?:agents|skills|commands)\/|SKILL\.md$)/;

function markdownUnder(tree: Tree, folder: TreeEntry, above: readonly string[] = []): TreeEntry[] {
  if (above.includes(folder.real)) return [];
  return tree.list(folder).flatMap((entry) => {
    if (entry.type === 'folder') return markdownUnder(tree, entry, [...above, folder.real]);
    return entry.type === 'file' && entry.name.endsWith('.md') ? [entry] : [];
  });
}

function entryFiles(tree: Tree, kind: InstallableKind): TreeEntry[] {
  if (kind !== 'skill') return markdownUnder(tree, tree.root);
  return tree.list(tree.root).flatMap((folder) => tree.find(folder, 'SKILL.md') ?? []);
}

/** The client knows an agent by its `name`, a skill by its folder, and a command by its path. */
function clientName(item: Item): string | undefined {
  if (item.kind === 'agent') return descriptionOf(item) ? textField(item, 'name')?.trim() : undefined;
  if (item.kind === 'skill') return path.posix.dirname(item.path).split('/').at(-1)?.replace(/^\.$/, '') || item.name;
  return item.path
    .replace(/^(?:.*\/)?commands\//, '')
    .slice(0, -'.md'.length)
    .replaceAll('/', ':');
}

/** Inside a plugin, the folders below `agents` are part of an agent's name, unless the manifest lists its file. */
function nameInPlugin(item: Item, manifest: string): string {
  const name = clientName(item) ?? item.name;
  if (item.kind !== 'agent' || !item.path.startsWith('agents/') || manifest.includes(`${item.path}"`)) return name;
  return [...item.path.split('/').slice(1, -1), name].join(':');
}

/** A plugin may hold examples and fixtures too. The client looks outside the usual folders only if a manifest says to. */
function loadedFrom(plugin: string): { item: Item; name: string }[] {
  const manifest = readIfPresent(path.join(plugin, '.claude-plugin', 'plugin.json'))?.toString();
  const hasOwnPlaces = manifest === undefined || /"(?:agents|skills|commands)"\s*:/.test(manifest);
  const items = readCatalogue(plugin).items.filter((item) => hasOwnPlaces || USUAL_PLACE.test(item.path));
  return items.map((item) => ({ item, name: nameInPlugin(item, manifest ?? '') }));
}

/** Reads agents, skills and commands under the names that the client calls them by. */
export class RosterReader {
  readonly warnings: string[] = [];
  readonly #environment: Environment;
  readonly #kinds: readonly InstallableKind[];
  readonly #touched: Set<string>;

  constructor(environment: Environment, { kinds = INSTALLABLE_KINDS, touched = new Set() }: RosterOptions = {}) {
    this.#environment = environment;
    this.#kinds = kinds;
    this.#touched = touched;
  }

  attempt<T>(read: () => T[]): T[] {
    try {
      return read();
    } catch (error) {
      this.warnings.push(errorMessage(error));
      return [];
    }
  }

  user(): Member[] {
    return this.#root(userRootOf(this.#environment), 'user');
  }

  /** From the `.claude` of a working folder and of each folder above it, as far as the repository's root. */
  project(cwd: string): Member[] {
    const userRoot = realPath(userRootOf(this.#environment));
    const members: Member[] = [];
    for (const folder of upwards(cwd)) {
      if (folder === this.#environment.home) break;
      const root = projectRootOf(folder);
      members.push(...this.attempt(() => (realPath(root) === userRoot ? [] : this.#root(root, 'project'))));
      if (fs.existsSync(path.join(folder, '.git'))) break;
    }
    return members;
  }

  /** An installed version never changes, so its files are not added to `touched`. */
  plugin({ id, name: prefix, folder, scope }: InstalledPlugin): Member[] {
    return this.attempt(() => loadedFrom(folder)).flatMap(({ item, name: own }): Member[] => {
      if (!isInstallable(item) || !this.#kinds.includes(item.kind)) return [];
      const name = `${prefix}:${own}`;
      const file = path.join(folder, item.path);
      return [{ kind: item.kind, name, scope: scope === 'user' ? 'user' : 'project', plugin: id, file, item }];
    });
  }

  #root(root: string, scope: ScopeName): Member[] {
    return this.#kinds.flatMap((kind) => this.attempt(() => this.#folder(path.join(root, `${kind}s`), kind, scope)));
  }

  #folder(folder: string, kind: InstallableKind, scope: ScopeName): Member[] {
    this.#touched.add(folder);
    if (!fs.existsSync(folder)) return [];
    const tree = new Tree(folder, this.#touched, false);
    return entryFiles(tree, kind).flatMap((entry) =>
      this.attempt(() => {
        const read: Item = { kind, name: '', native: false, files: [], escapes: [], ...readEntryFile(tree, entry) };
        const name = clientName(read);
        return name ? [{ kind, name, scope, file: path.join(folder, entry.path), item: { ...read, name } }] : [];
      }),
    );
  }
}

/** What the client loads in the working folder: the project's items, the user's, and those of enabled plugins. */
export function readRoster(environment: Environment, options: RosterOptions = {}): Roster {
  const reader = new RosterReader(environment, options);
  const plugins = reader.attempt(() => installedPlugins(environment, options.touched));
  const enabled = new Map(plugins.flatMap((plugin) => (plugin.enabled ? [[plugin.id, plugin]] : [])));
  const carried = [...enabled.values()].flatMap((plugin) => reader.plugin(plugin));
  return {
    members: [...reader.project(environment.cwd), ...reader.user(), ...carried],
    plugins,
    warnings: reader.warnings,
  };
}
