import { parseDocument } from '../items/create-item.ts';
import { type Kind, NAME_PATTERN } from '../items/item.ts';
import { safeName } from '../items/names.ts';
import { isMarkdown, isPlainDoc, stemOf } from './file-roles.ts';
import { ForeignLayout } from './foreign-layout.ts';
import { checkReadable, fileMatches, readBytes, readEntryFile } from './read-item.ts';
import type { Shelf } from './shelf.ts';
import type { Tree, TreeEntry } from './tree.ts';

const SINGLE_FILES = { behaviors: 'behavior', criteria: 'criterion', profiles: 'profile' } as const;

/** A folder that cannot be listed has no shape. Reading it later reports why. */
function childrenOf(tree: Tree, parent: TreeEntry, name: string = ''): TreeEntry[] {
  try {
    const folder = tree.find(parent, name);
    return folder ? tree.list(folder) : [];
  } catch {
    return [];
  }
}

function holds(tree: Tree, folder: TreeEntry, name: string): boolean {
  return childrenOf(tree, folder).some((entry) => entry.name === name);
}

function isCommandSkill(tree: Tree, folder: TreeEntry): boolean {
  if (holds(tree, folder, 'SKILL.md') || holds(tree, folder, '.claude-plugin')) return false;
  return childrenOf(tree, folder, 'commands').some(isMarkdown);
}

function isItemFile(entry: TreeEntry): boolean {
  return isMarkdown(entry) && !isPlainDoc(entry) && !/^(?:\.|readme\.md$)/i.test(entry.name);
}

/** Whether a folder with no `registry.source.json` has a shape that only a registry tree has. */
export function hasNativeShape(tree: Tree): boolean {
  const agents = childrenOf(tree, tree.root, 'agents');
  const entryFiles = agents.flatMap((folder) => childrenOf(tree, folder).filter(({ name }) => name === 'agent.md'));
  const looksForeign =
    agents.some(isItemFile) || ['.claude-plugin', 'SKILL.md'].some((name) => holds(tree, tree.root, name));
  // A plugin may keep an agent in a folder too. Only our own fields then tell the two apart.
  if (looksForeign) return entryFiles.some((file) => fileMatches(tree, file, /^author:/m));
  if (entryFiles.length > 0) return true;
  if (childrenOf(tree, tree.root, 'skills').some((folder) => isCommandSkill(tree, folder))) return true;
  // `profiles` and `criteria` are common words, so a file there must also have one of our own fields.
  const marks = { behaviors: /^name:/m, criteria: /^(?:gate|pass_when):/m, profiles: /^(?:detect-|criteria-)/m };
  return Object.entries(marks).some(([name, mark]) =>
    childrenOf(tree, tree.root, name).some((file) => isItemFile(file) && fileMatches(tree, file, mark)),
  );
}

function nameOf(written: string): string {
  return NAME_PATTERN.test(written) ? written : safeName(written);
}

function addCommandSkill(shelf: Shelf, folder: TreeEntry, name: string): void {
  const readme = shelf.tree.find(folder, 'README.md');
  const path = `${folder.path}/README.md`;
  const bytes = readme ? readBytes(shelf.tree, readme) : Buffer.alloc(0);
  const document = parseDocument(bytes, path);
  shelf.add({ kind: 'skill', name, native: true, commandSkill: true, path, bytes, document }, folder);
}

/** Adds the agent or skill that a folder holds. False if it holds none in the native shape. */
function addFolderItem(shelf: Shelf, kind: 'agent' | 'skill', folder: TreeEntry): boolean {
  const { tree } = shelf;
  const name = nameOf(folder.name);
  const entryFile = tree.find(folder, kind === 'agent' ? 'agent.md' : 'SKILL.md');
  if (!entryFile && !(kind === 'skill' && isCommandSkill(tree, folder))) return false;
  shelf.attempt({ path: entryFile?.path ?? folder.path, kind, name }, () => {
    if (!entryFile) return addCommandSkill(shelf, folder, name);
    const parts = { kind, name, native: true, ...readEntryFile(tree, entryFile) };
    shelf.add(parts, folder, (entry) => kind === 'skill' || entry.name === 'ref');
  });
  return true;
}

function addSingleFile(shelf: Shelf, kind: Kind, file: TreeEntry): void {
  const name = nameOf(stemOf(file));
  if (file.type === 'folder') shelf.skip(file.path, `a ${kind} is one file, so this folder is not read`);
  if (!isItemFile(file)) return;
  shelf.attempt({ path: file.path, kind, name }, () =>
    shelf.add({ kind, name, native: true, ...readEntryFile(shelf.tree, file) }),
  );
}

/** Reads the five folders of a registry tree, and nothing beside them. */
export function readNative(shelf: Shelf): void {
  const { tree } = shelf;
  const entriesOf = (name: string): TreeEntry[] => {
    const folder = tree.find(tree.root, name);
    const list = (): TreeEntry[] => {
      if (folder) checkReadable(folder);
      return folder ? tree.list(folder) : [];
    };
    return (shelf.attempt({ path: name }, list) ?? []).filter((entry) => !entry.name.startsWith('.'));
  };
  const foreign = new ForeignLayout(shelf);
  for (const kind of ['agent', 'skill'] as const) {
    for (const entry of entriesOf(`${kind}s`)) {
      const what = { path: entry.path, kind, name: nameOf(entry.name) };
      if (shelf.attempt(what, () => addFolderItem(shelf, kind, entry)) !== false) continue;
      // A file that was dropped in from elsewhere is still offered, as the foreign item that it is.
      const before = shelf.items.length + shelf.skipped.length;
      foreign.read(entry, `${kind}s`);
      if (entry.type !== 'folder' || shelf.items.length + shelf.skipped.length > before) continue;
      shelf.skip(entry.path, `it has no ${kind === 'agent' ? 'agent.md' : 'SKILL.md and no commands/*.md'}`, what);
    }
  }
  if (tree.find(tree.root, 'commands')) shelf.skip('commands', "a registry's commands lie in skills/NAME/commands");
  for (const [name, kind] of Object.entries(SINGLE_FILES)) {
    for (const file of entriesOf(name)) addSingleFile(shelf, kind, file);
  }
}
