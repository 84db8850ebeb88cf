import type { Origin } from '../../audit/rule.ts';
import { RegistryError } from '../../core/errors.ts';
import type { Item } from '../../items/item.ts';
import { safeName } from '../../items/names.ts';
import { isFixture, isMarkdown, type Role, stemOf } from '../file-roles.ts';
import { addSkill } from '../foreign-item.ts';
import { checkReadable, type EntryFile, listItemFiles, readEntryFile } from '../read-item.ts';
import type { Shelf } from '../shelf.ts';
import type { TreeEntry } from '../tree.ts';
import { kindOf } from './recognise.ts';

const NEVER_ITEMS = /^(?:\.registry|ISSUE_TEMPLATE|PULL_REQUEST_TEMPLATE|__MACOSX|\._.*)$/;
const NEVER_READ = /^(?:(?:CLAUDE|AGENTS|CHANGELOG)(?:\.local)?|[Rr](?:EADME|eadme)(?:\.[\w-]+)?)\.md$/;
/** The rest of a scope is the client's own data, such as transcripts and the plugin cache. */
const IN_SCOPE = /^(?:agents|skills|commands|hooks|ref|settings\.json)$/;
const RUNS = /^(?:hooks|commands)\/|^(?:\.mcp|\.lsp|\.claude-plugin\/plugin)\.json$/;
const RUNS_IN: Partial<Record<Origin['layout'], RegExp>> = {
  plugin: /^(?:scripts|bin)\//,
  scope: /^ref\/|^settings\.json$/,
};

export interface WalkOptions {
  /** Read only what is at or under this path. */
  only: string;
  /** Takes a folder that is an origin of its own. False if it is none. */
  descend(folder: TreeEntry): boolean;
}

export function isUnder(folder: string, file: string): boolean {
  return folder === '' || file === folder || file.startsWith(`${folder}/`);
}

export function isBinary({ bytes, document }: EntryFile): boolean {
  return document.encoding === 'utf8' && bytes.includes(0);
}

export const BINARY = 'it is a binary file, not text';

/** Finds whatever in a folder an audit should look at, broken or not. */
export class Walk {
  readonly #shelf: Shelf;
  readonly #origin: Origin;
  readonly #options: WalkOptions;
  readonly #visited = new Set<string>();

  constructor(shelf: Shelf, origin: Origin, options: WalkOptions) {
    this.#shelf = shelf;
    this.#origin = origin;
    this.#options = options;
  }

  visit(entry: TreeEntry, role: Role = 'loose'): void {
    const { only } = this.#options;
    if (!isUnder(only, entry.path) && !isUnder(entry.path, only)) return;
    const isNamed = isUnder(entry.path, only);
    if (!isNamed && (NEVER_ITEMS.test(entry.name) || isFixture(`${entry.name}/`))) return;
    const what = { path: entry.path, name: stemOf(entry), broken: isNamed || role !== 'loose' };
    this.#shelf.attempt(what, () => {
      if (entry.type === 'folder') this.#enter(entry, role);
      else if (isMarkdown(entry)) this.#readMarkdown(entry, role);
      else if (entry.type === 'file') this.#readOther(entry);
      else if (entry.type === 'loop' || role !== 'loose') checkReadable(entry);
    });
  }

  #enter(folder: TreeEntry, role: Role): void {
    const key = `${role} ${folder.real}`;
    if (this.#visited.has(key)) return;
    this.#visited.add(key);
    const entries = this.#shelf.tree.list(folder);
    const isRoot = folder.path === '';
    const skillFile = entries.find(({ name }) => name === 'SKILL.md');
    if (skillFile) addSkill(this.#shelf, folder, skillFile);
    if (skillFile ? !isRoot : !isRoot && this.#options.descend(folder)) return;
    const holdsItems = isRoot || entries.some(({ name }) => name === 'agents' || name === 'skills');
    for (const entry of entries) {
      // A repository may be one skill and still hold more.
      if (skillFile && !/^(?:skills|plugins|\.claude)$/.test(entry.name)) continue;
      if (isRoot && this.#origin.layout === 'scope' && !IN_SCOPE.test(entry.name)) continue;
      this.visit(entry, roleOf(entry, role, holdsItems));
    }
  }

  #readMarkdown(file: TreeEntry, role: Role): void {
    const { layout } = this.#origin;
    const isReference = layout === 'scope' && file.path.startsWith('ref/');
    if (isReference) this.#keepLoose(file);
    if (isReference || NEVER_READ.test(file.name)) return;
    const entry = readEntryFile(this.#shelf.tree, file);
    if (isBinary(entry)) throw new RegistryError('bad-file', BINARY, { hint: '' });
    const kind = kindOf(file, entry.document, role, layout === 'scope' || file.path === this.#options.only);
    if (kind) this.#shelf.add({ kind, name: nameOf(kind, file, entry), native: false, ...entry });
  }

  #readOther(file: TreeEntry): void {
    if (/(?:^|\/)hooks\/[^/]+\.sh$/.test(file.path)) {
      const entry = readEntryFile(this.#shelf.tree, file);
      this.#shelf.add({ kind: 'hook', name: file.name.slice(0, -3), native: false, ...entry });
    } else if (
      file.path === this.#options.only ||
      RUNS.test(file.path) ||
      RUNS_IN[this.#origin.layout]?.test(file.path)
    ) {
      this.#keepLoose(file);
    }
  }

  #keepLoose(file: TreeEntry): void {
    const { tree } = this.#shelf;
    const parent = tree.find(tree.root, file.path.slice(0, -file.name.length)) ?? tree.root;
    for (const found of listItemFiles(tree, parent, (entry) => entry === file).files) {
      this.#origin.looseFiles.push({ ...found, path: file.path });
    }
  }
}

/** Many projects have a `docs/commands`. Slash commands lie at a root, or beside other items. */
function roleOf({ name, type }: TreeEntry, outer: Role, besideItems: boolean): Role {
  if (type !== 'folder' || outer === 'commands') return outer;
  return name === 'agents' || name === 'skills' || (name === 'commands' && besideItems) ? name : outer;
}

function nameOf(kind: Item['kind'], file: TreeEntry, { document }: EntryFile): string {
  const { name } = document.data;
  if (kind === 'agent') return safeName(typeof name === 'string' ? name : undefined, stemOf(file));
  if (kind === 'skill') return safeName(stemOf(file));
  const words = `/${file.path}`.slice(`/${file.path}`.indexOf('/commands/') + '/commands/'.length, -'.md'.length);
  return words
    .split('/')
    .map((word) => safeName(word))
    .join(':');
}
