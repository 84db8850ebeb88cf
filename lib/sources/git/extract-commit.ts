import posix from 'node:path/posix';
import { RegistryError } from '../../core/errors.ts';
import { didYouMean } from '../../core/nearest.ts';
import { MB } from '../../core/units.ts';
import type { Skipped } from '../../items/catalogue.ts';
import { TreeWriter } from '../tree-writer.ts';
import type { Repository } from './repository.ts';

interface Entry {
  mode: string;
  id: string;
  size: number;
  path: string;
}

const MODE = { executable: '100755', link: '120000', submodule: '160000' };
const BATCH_BYTES = 16 * MB;
const LONGEST_LINK = 4096;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/';

async function listEntries(repository: Repository, commit: string): Promise<Entry[]> {
  const listing = await repository.read(['ls-tree', '-r', '-z', '--long', '--full-tree', commit]);
  const lines = listing.toString().matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/gy);
  return Array.from(lines, ([, mode = '', id = '', size, path = '']) => ({ mode, id, size: Number(size) || 0, path }));
}

function* batchesOf(entries: Entry[]): Generator<Entry[]> {
  let [start, bytes] = [0, 0];
  for (const [index, { size }] of entries.entries()) {
    bytes += size;
    if (bytes < BATCH_BYTES && index < entries.length - 1) continue;
    yield entries.slice(start, index + 1);
    [start, bytes] = [index + 1, 0];
  }
}

/** The bytes that were committed. A checkout would pass them through line-ending settings, attributes and filters. */
async function* readBlobs(repository: Repository, entries: Entry[]): AsyncGenerator<[Entry, Buffer]> {
  for (const batch of batchesOf(entries)) {
    const output = await repository.read(['cat-file', '--batch'], { input: batch.map(({ id }) => `${id}\n`).join('') });
    let offset = 0;
    for (const entry of batch) {
      const start = output.indexOf('\n', offset) + 1;
      yield [entry, output.subarray(start, start + entry.size)];
      offset = start + entry.size + 1;
    }
  }
}

/** A path, then each folder above it, ending with the root as `.`. */
function lineage(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === path ? [path] : [path, ...lineage(parent)];
}

/** The entries under `folder`, and those that its links lead to. The rest of a large repository is never written. */
function reachable(entries: Entry[], folder: string, links: Map<string, string>): Entry[] {
  const wanted = new Set([folder]);
  const passed = new Set(lineage(folder));
  const isWanted = (path: string): boolean => passed.has(path) || lineage(path).some((above) => wanted.has(above));
  for (let known = 0; known !== wanted.size; ) {
    known = wanted.size;
    for (const [link, target] of links) {
      if (!isWanted(link)) continue;
      // After a link, `..` does not lead where the text suggests.
      if (/(?:^|\/)(?!\.\.?\/)[^/]+\/(?:\.?\/)*\.\.(?:\/|$)/.test(target)) return entries;
      const place = posix.join(posix.dirname(link), target, '.');
      wanted.add(place);
      for (const above of lineage(place)) passed.add(above);
    }
  }
  return entries.filter(({ path }) => isWanted(path));
}

function noSuchFolder(source: string, subdir: string, entries: Entry[]): RegistryError {
  const folders = new Set(entries.flatMap(({ path }) => lineage(posix.dirname(path))));
  return new RegistryError('unknown-subfolder', `${source} has nothing at "${subdir}" in that commit`, {
    hint: `${didYouMean(subdir, folders)}Give a path from the top of the repository.`,
  });
}

/** Writes under `root` what a reader of `subdir` can reach, and gives what had to be left out. */
export async function extractCommit(
  repository: Repository,
  commit: string,
  subdir: string,
  root: string,
): Promise<Skipped[]> {
  const entries = await listEntries(repository, commit);
  const links = new Map<string, string>();
  const linkEntries = entries.filter(({ mode, size }) => mode === MODE.link && size < LONGEST_LINK);
  for await (const [{ path }, target] of readBlobs(repository, linkEntries)) links.set(path, target.toString());

  const isFile = entries.some(({ path, mode }) => path === subdir && mode !== MODE.submodule);
  const chosen = subdir ? reachable(entries, isFile ? posix.dirname(subdir) : subdir, links) : entries;
  if (subdir && chosen.length === 0) throw noSuchFolder(repository.name, subdir, entries);

  const writer = new TreeWriter(root, repository.name);
  const files: Entry[] = [];
  for (const entry of chosen) writer.admit(entry.path, entry.size);
  for (const entry of chosen) {
    if (entry.mode === MODE.link) writer.link(entry.path, links.get(entry.path) ?? '');
    else if (entry.mode !== MODE.submodule) files.push(entry);
    else writer.omit(entry.path, 'a git submodule, which is not fetched: use its own repository as a source');
  }
  for await (const [{ path, mode }, content] of readBlobs(repository, files)) {
    const isPointer = content.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER;
    if (isPointer) writer.omit(path, 'kept in Git LFS, which is not fetched: clone the repository and give its folder');
    else writer.file(path, content, mode === MODE.executable);
  }
  return writer.finish();
}
