import path from 'node:path';
import { isMap } from '../core/is-map.ts';
import { isPlainRelative } from '../core/paths.ts';
import type { Role } from './file-roles.ts';
import type { Shelf } from './shelf.ts';
import { readJson } from './source-json.ts';
import type { TreeEntry } from './tree.ts';

type Manifest = Record<string, unknown>;

/** What a plugin may hold that we do not install: its manifest key, its usual file, and what to call it. */
const EXTRAS = [
  ['hooks', 'hooks/hooks.json', 'hooks'],
  ['mcpServers', '.mcp.json', 'MCP servers'],
  ['lspServers', '.lsp.json', 'language servers'],
] as const;

/** The plugins and marketplaces of a source, and the places that their manifests name. */
export class Plugins {
  /** The paths of plugins' own folders. */
  readonly roots = new Set<string>();
  /** What a manifest says that a path holds. */
  readonly roles = new Map<string, Role>();
  readonly #shelf: Shelf;

  constructor(shelf: Shelf) {
    this.#shelf = shelf;
  }

  /** Reads the manifests in a folder's `.claude-plugin`, if it has one. */
  read(folder: TreeEntry): void {
    const marketplace = this.#manifest(folder, 'marketplace.json');
    if (marketplace) this.#readMarketplace(folder, marketplace.data, marketplace.file);
    const plugin = this.#manifest(folder, 'plugin.json');
    if (plugin) this.#readPlugin(folder, plugin.data, plugin.file);
  }

  #manifest(folder: TreeEntry, name: string): { data: Manifest; file: string } | undefined {
    const { tree } = this.#shelf;
    const found = tree.find(folder, `.claude-plugin/${name}`);
    if (!found) return undefined;
    const data = this.#shelf.attempt({ path: found.path, broken: false }, () => readJson(tree, found));
    return { data: isMap(data) ? data : {}, file: found.path };
  }

  #readMarketplace(folder: TreeEntry, { plugins, metadata }: Manifest, file: string): void {
    const base = isMap(metadata) && typeof metadata.pluginRoot === 'string' ? metadata.pluginRoot : '.';
    for (const plugin of Array.isArray(plugins) ? plugins.filter(isMap) : []) {
      const { name, source } = plugin;
      if (typeof source === 'string' && !source.includes('://')) {
        const based = `${base}/${source}`;
        const root = this.#locate(folder, this.#shelf.tree.find(folder, based) ? based : source, file);
        if (root) this.#readPlugin(root, plugin, file);
      } else {
        const address = isMap(source) ? (source.repo ?? source.url ?? source.package) : source;
        const where = typeof address === 'string' ? ` (${address.replace(/\/\/[^/]*@/, '//')})` : '';
        const which = typeof name === 'string' ? `the plugin "${name}"` : 'a plugin';
        this.#shelf.skip(file, `${which} lies in another source${where}; install from there`);
      }
    }
  }

  #readPlugin(root: TreeEntry, manifest: Manifest, file: string): void {
    this.roots.add(root.path);
    for (const role of ['agents', 'commands', 'skills'] as const) {
      const listed = manifest[role];
      const places = isMap(listed) ? Object.values(listed).map((entry) => Object(entry).source) : [listed].flat();
      for (const [name, entry] of isMap(listed) ? Object.entries(listed) : []) {
        if (Object(entry).content)
          this.#shelf.skip(file, `"${name}" is written in the manifest, and only files are installed`);
      }
      for (const place of places) {
        const entry = typeof place === 'string' && !place.includes('*') ? this.#locate(root, place, file) : undefined;
        if (entry && !this.roles.has(entry.path)) this.roles.set(entry.path, role);
      }
    }
    for (const [key, usual, what] of EXTRAS) {
      const holder = this.#shelf.tree.find(root, usual)?.path ?? (manifest[key] ? file : undefined);
      if (holder) this.#shelf.skip(holder, `a plugin's ${what} are not installed`);
    }
  }

  #locate(folder: TreeEntry, written: string, file: string): TreeEntry | undefined {
    const { tree } = this.#shelf;
    const relative = written.replaceAll('\\', '/').replace('${CLAUDE_PLUGIN_ROOT}', '.');
    const joined = path.posix.join(folder.path, relative, '.').replace(/\/$/, '');
    const inside = !path.posix.isAbsolute(relative) && (joined === '.' || isPlainRelative(joined));
    const entry = inside ? tree.find(tree.root, joined) : undefined;
    if (!entry) this.#shelf.skip(file, `it lists ${written}, which ${inside ? 'is not there' : 'leaves the source'}`);
    return entry;
  }
}
