import { isInOtherClientsFolder } from '../audit/other-clients.ts';
import type { Origin } from '../audit/rule.ts';
import { RegistryError } from '../core/errors.ts';
import type { Item } from '../items/item.ts';
import { KINDS } from '../items/kinds/kinds.ts';
import { safeName } from '../items/names.ts';
import type { PluginPrompt } from '../items/plugin/find-parts.ts';
import type { CatalogueBuilder } from '../sources/layouts/catalogue-builder.ts';
import { type FolderRole, isFixture, isMarkdown, stemOf } from '../sources/layouts/file-roles.ts';
import { addSkill } from '../sources/layouts/foreign-item.ts';
import { holdsPrompt, mayBeTomlItem } from '../sources/layouts/toml-item.ts';
import { checkReadable, type EntryFile, listItemFiles, readBytes, readEntryFile } from '../sources/read-item.ts';
import type { TreeEntry } from '../sources/tree.ts';
import { kindOf } from './recognise-kind.ts';

const NEVER_ITEMS = /^(?:\.registry|ISSUE_TEMPLATE|PULL_REQUEST_TEMPLATE|__MACOSX|\._.*)$/;
const NEVER_READ = /^(?:(?:CLAUDE|AGENTS|CHANGELOG)(?:\.local)?|[Rr](?:EADME|eadme)(?:\.[\w-]+)?)\.md$/;
/** The rest of a scope is the client's own data, such as transcripts and the plugin cache. */
const IN_SCOPE = /^(?:agents|skills|commands|hooks|ref|rules|settings(?:\.local)?\.json)$/;
const NO_AGENTS = /^(?:examples?|samples?|templates?|(?:\w+[_-])?docs?|plans?|reports?|tasks|notes|\..*)$/;
const HOLDS_ITEMS = ['agents', '.claude/agents', 'plugins'];
const MISCASED_SKILL = /(?<![^/])skills\/[^/]+\/skill\.md$/i;
const DEEPEST_CATEGORY = 3;
const RUNS = /^(?:hooks|commands)\/|^(?:\.mcp|\.lsp|\.claude-plugin\/(?:plugin|marketplace))\.json$/;
const RUNS_IN: Partial<Record<Origin['layout'], RegExp>> = {
  plugin: /^(?:scripts|bin)\//,
  scope: /^ref\/|^settings(?:\.local)?\.json$/,
};

export interface WalkOptions {
  /** Read only what is at or under this path. */
  only: string;
  /** Takes a folder that is an origin of its own. False if it is none. */
  descend(folder: TreeEntry): boolean;
  /** In a plugin, what the client loads from it. */
  prompts?: readonly PluginPrompt[];
}

export function isUnder(folder: string, file: string): boolean {
  return folder === '' || file === folder || file.startsWith(`${folder}/`);
}

export function isBinary({ bytes, document }: EntryFile): boolean {
  return document.encoding === 'utf8' && bytes.includes(0);
}

export const BINARY = 'it holds a zero byte, so it is a binary file and not text';

/** Finds whatever in a folder an audit should look at, broken or not. */
export class Walk {
  readonly #builder: CatalogueBuilder;
  readonly #origin: Origin;
  readonly #options: WalkOptions;
  readonly #visited = new Set<string>();
  readonly #loaded: ReadonlyMap<string, PluginPrompt>;

  constructor(builder: CatalogueBuilder, origin: Origin, options: WalkOptions) {
    this.#builder = builder;
    this.#origin = origin;
    this.#options = options;
    this.#loaded = new Map(options.prompts?.map((prompt) => [prompt.path, prompt]));
  }

  visit(entry: TreeEntry, role: FolderRole = 'loose'): void {
    const { only } = this.#options;
    if (!isUnder(only, entry.path) && !isUnder(entry.path, only)) return;
    const isNamed = isUnder(entry.path, only);
    if (!isNamed && (NEVER_ITEMS.test(entry.name) || isFixture(`${entry.name}/`))) return;
    const what = { path: entry.path, name: stemOf(entry), broken: isNamed || role !== 'loose' };
    this.#builder.attempt(what, () => {
      if (entry.type === 'folder') this.#enter(entry, role);
      else if (isMarkdown(entry)) this.#readMarkdown(entry, role);
      else if (entry.type === 'file') this.#readOther(entry);
      else if (entry.type === 'loop' || role !== 'loose') checkReadable(entry);
    });
  }

  #enter(folder: TreeEntry, role: FolderRole): void {
    const key = `${role} ${folder.real}`;
    if (this.#visited.has(key)) return;
    this.#visited.add(key);
    const entries = this.#builder.tree.list(folder);
    const isRoot = folder.path === '';
    // A stray SKILL.md among the skills' folders does not make them all one skill.
    const holdsSkills = (): boolean =>
      folder.name === 'skills' && entries.some((entry) => this.#builder.tree.find(entry, 'SKILL.md'));
    const skillFile =
      entries.find(
        ({ name, type }) => name === 'SKILL.md' && (type !== 'folder' || role === 'skills') && !holdsSkills(),
      ) ?? entries.find(({ path }) => MISCASED_SKILL.test(path));
    const mayBeOrigin = !isRoot && (!skillFile || this.#origin.layout === 'scope');
    if (mayBeOrigin && this.#options.descend(folder)) return;
    if (skillFile) addSkill(this.#builder, folder, skillFile);
    if (skillFile && !isRoot) return;
    const holdsLoaded = ({ path }: TreeEntry): boolean =>
      [...this.#loaded.keys()].some((file) => file.startsWith(`${path}/`));
    const holdsItems = isRoot || entries.some(({ name }) => name === 'agents' || name === 'skills');
    // A folder is read only once, and a report should name it by its own path and not by another client's link to it.
    const isLate = ({ name }: TreeEntry): number => Number(isInOtherClientsFolder(`${name}/`));
    for (const entry of entries.toSorted((a, b) => isLate(a) - isLate(b))) {
      // A repository may be one skill and still hold more.
      if (skillFile && !/^(?:skills|plugins|\.claude)$/.test(entry.name) && !holdsLoaded(entry)) continue;
      if (isRoot && this.#origin.layout === 'scope' && !IN_SCOPE.test(entry.name)) continue;
      this.visit(entry, roleOf(entry, role, holdsItems));
    }
  }

  #readMarkdown(file: TreeEntry, role: FolderRole): void {
    const { layout } = this.#origin;
    const isReference = layout === 'scope' && /^(?:ref|rules)\//.test(file.path);
    if (isReference) this.keepLoose(file);
    if (isReference || NEVER_READ.test(file.name)) return;
    const entry = readEntryFile(this.#builder.tree, file);
    // A plan or a log may quote a zero byte. With no name, it could not have been an item here.
    const { data, frontmatter, text } = entry.document;
    const couldBeItem = role !== 'loose' || (frontmatter ? 'name' in data : !text.startsWith('# '));
    if (isBinary(entry) && couldBeItem) throw new RegistryError('bad-file', BINARY, { hint: '' });
    const isAsked = file.path === this.#options.only;
    const looksLike = kindOf(file, entry.document, role, layout === 'scope' || isAsked, this.#isStray(file));
    // A manifest that leads to nothing does not describe the collection around it.
    const kind = this.#loaded.get(file.path)?.kind ?? (this.#loaded.size === 0 || isAsked ? looksLike : undefined);
    if (kind) this.#builder.add({ kind, name: nameOf(kind, file, entry), native: false, ...entry });
    // It is no item, but a prompt may still send the model to it.
    else if (looksLike || 'name' in data || (role === 'agents' && layout === 'scope')) this.keepLoose(file);
  }

  /** It lies in a plugin, among samples or documents, far down, or beside the folders that a collection keeps its items in. */
  #isStray({ path }: TreeEntry): boolean {
    const steps = path.split('/').slice(0, -1);
    const [top] = steps;
    if (top === undefined) return false;
    if (this.#origin.layout === 'plugin') return true;
    if (steps.some((step) => /agents?$/i.test(step))) return false;
    const { tree } = this.#builder;
    const isBesideItems = (at: number): boolean =>
      HOLDS_ITEMS.some((name) => tree.find(tree.root, [...steps.slice(0, at), name].join('/')));
    return steps.length > DEEPEST_CATEGORY || steps.some((step, at) => NO_AGENTS.test(step) || isBesideItems(at));
  }

  #readOther(file: TreeEntry): void {
    if (/(?:^|\/)hooks\/[^/]+\.sh$/.test(file.path)) {
      const entry = readEntryFile(this.#builder.tree, file);
      this.#builder.add({ kind: 'hook', name: file.name.slice(0, -3), native: false, ...entry });
    } else if (
      file.path === this.#options.only ||
      (mayBeTomlItem(file) && holdsPrompt(readBytes(this.#builder.tree, file))) ||
      RUNS.test(file.path) ||
      RUNS_IN[this.#origin.layout]?.test(file.path)
    ) {
      this.keepLoose(file);
    }
  }

  /** Keeps a file that is no item for the security rules. */
  keepLoose(file: TreeEntry): void {
    const { tree } = this.#builder;
    const parent = tree.find(tree.root, file.path.slice(0, -file.name.length)) ?? tree.root;
    for (const found of listItemFiles(tree, parent, (entry) => entry === file).files) {
      this.#origin.looseFiles.push({ ...found, path: file.path });
    }
  }
}

/** Many projects have a `docs/commands`. Slash commands lie at a root, or beside other items. */
function roleOf({ name, type }: TreeEntry, outer: FolderRole, besideItems: boolean): FolderRole {
  if (type !== 'folder' || outer === 'commands') return outer;
  return name === 'agents' || name === 'skills' || (name === 'commands' && besideItems) ? name : outer;
}

function nameOf(kind: Item['kind'], file: TreeEntry, { document }: EntryFile): string {
  const { name } = document.data;
  const namedBy = KINDS[kind].loading?.namedBy;
  if (namedBy === 'field') return safeName(typeof name === 'string' ? name : undefined, stemOf(file));
  if (namedBy === 'folder') return safeName(stemOf(file));
  const words = /(?:^|\/)commands\/(.+)\.md$/i.exec(file.path)?.[1] ?? stemOf(file);
  return words
    .split('/')
    .map((word) => safeName(word))
    .join(':');
}
