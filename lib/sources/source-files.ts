import { RegistryError } from '../core/errors.ts';
import { remembered } from '../core/remembered.ts';
import { parentOf } from '../core/scope.ts';
import type { SourceFiles } from '../items/catalogue.ts';
import type { ItemFile } from '../items/item.ts';
import { listItemFiles } from './read-item.ts';
import type { Tree, TreeEntry } from './tree.ts';

/** What cannot be read, or is past a limit, counts as absent. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RegistryError || (error instanceof Error && 'syscall' in error)) return undefined;
    throw error;
  }
}

const trees = new WeakMap<SourceFiles, Tree>();

/** The tree behind a source's files. It has listed most folders already, and records what is read through it. */
export function treeBehind(files: SourceFiles | undefined): Tree | undefined {
  return files && trees.get(files);
}

/** A source's files by their paths. No path and no link leads out of the source. */
export function sourceFiles(tree: Tree): SourceFiles {
  const find = (path: string): TreeEntry | undefined => unlessUnreadable(() => tree.find(tree.root, path));
  // Many items may bring one file along. They share its bytes, so that it is read and analysed once.
  const known = new Map<string, ItemFile>();
  const shared = (file: ItemFile): ItemFile => {
    if (!known.has(file.path)) known.set(file.path, file);
    return known.get(file.path) ?? file;
  };
  const files: SourceFiles = {
    has: (path) => /^(?:file|folder)$/.test(find(path)?.type ?? ''),
    foldersIn(path: string): string[] {
      const folder = find(path);
      const entries = (folder && unlessUnreadable(() => tree.list(folder))) ?? [];
      return entries.flatMap(({ name, type }) => (type === 'folder' ? name : []));
    },
    filesAt: remembered((path: string): ItemFile[] => {
      const [entry, parent] = [find(path), find(parentOf(path))];
      const listed = entry && parent && unlessUnreadable(() => listItemFiles(tree, parent, (one) => one === entry));
      return (
        listed?.files.map((file) => shared({ ...file, path: entry?.path + file.path.slice(entry?.name.length) })) ?? []
      );
    }),
  };
  trees.set(files, tree);
  return files;
}
