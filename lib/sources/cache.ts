// The cache holds plain files, never a repository. In a project a stranger may have committed it, so no program is
// run in it, no link in it is written through, and only names of our own making are ever removed.
import fs from 'node:fs';
import path from 'node:path';
import { lstatIfPresent } from '../core/disk.ts';
import { RegistryError } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';
import { DAY_MS } from '../core/units.ts';
import type { Pin } from '../generated/lockfile.ts';
import type { Skipped } from '../items/catalogue.ts';
import type { FetchOptions } from './source.ts';
import { removeFolder, temporaryFolder } from './temporary.ts';

const KEPT_PER_SOURCE = 3;
const KEPT_DAYS = 30;
const TREE_NAME = /^(tree-[0-9a-f]{16})-[0-9a-f]{24}$/;
const PIN_FIELDS = ['version', 'commit', 'tag', 'integrity', 'subdir'] as const;

/** One revision of a source, as files. */
export interface Tree {
  root: string;
  /** What the source holds and `root` does not, such as submodules. */
  omitted: Skipped[];
  dispose(): void;
}

export interface Fetched {
  pin: Pin;
  tree: Tree;
  /** The file or folder of the tree that the address names. */
  subdir: string;
}

export interface TreeKey {
  source: string;
  revision: string;
  /** The name of the repository or package. A skill at its top may be known by its folder alone. */
  name: string;
}

function rootOf(entry: string, { name }: TreeKey): string {
  return path.join(entry, name.replace(/[^\w-]/g, '-').slice(0, 100) || 'source');
}

function entryOf(cache: string, { source, revision }: TreeKey): string {
  return path.join(cache, `tree-${sha256(source).slice(0, 16)}-${sha256(revision).slice(0, 24)}`);
}

function lastPinFile(cache: string, address: string): string {
  return path.join(cache, `last-${sha256(address).slice(0, 24)}.json`);
}

/** A damaged record is a miss, not an error. */
function readRecord(file: string): Record<string, unknown> | undefined {
  try {
    return lstatIfPresent(file)?.isFile() ? { ...JSON.parse(fs.readFileSync(file, 'utf8')) } : undefined;
  } catch {
    return undefined;
  }
}

/** It survives a rename but not a copy or a checkout, so it tells what was fetched here from what was brought. */
function inodeOf(folder: string): string {
  return String(fs.lstatSync(folder, { bigint: true }).ino);
}

function isSkipped(value: Partial<Skipped> | null): value is Skipped {
  return typeof value?.path === 'string' && typeof value.reason === 'string';
}

function readTree(cache: string, key: TreeKey, acceptCopy: boolean): Tree | undefined {
  const entry = entryOf(cache, key);
  const root = rootOf(entry, key);
  if (!lstatIfPresent(entry)?.isDirectory() || !lstatIfPresent(root)?.isDirectory()) return undefined;
  const { inode, omitted } = readRecord(path.join(entry, 'tree.json')) ?? {};
  if (!Array.isArray(omitted) || !(acceptCopy || inode === inodeOf(root))) return undefined;
  return { root, omitted: omitted.filter(isSkipped), dispose(): void {} };
}

/** A tree that was brought from elsewhere serves only offline, or where a lockfile's hashes will check it. */
export function findTree(key: TreeKey, { cache, offline, pin }: FetchOptions): Tree | undefined {
  return readTree(cache, key, Boolean(offline || pin));
}

/** Takes an entry away in one step, so that no reader finds half of it. */
function discard(entry: string, { environment, cache }: FetchOptions): void {
  const bin = temporaryFolder(environment, cache);
  try {
    if (lstatIfPresent(entry)) fs.renameSync(entry, path.join(bin, 'entry'));
  } catch {
    // Another process has taken it, or is reading it on Windows.
  }
  removeFolder(bin);
}

function prune(options: FetchOptions): void {
  const oldest = options.environment.now().getTime() - KEPT_DAYS * DAY_MS;
  const trees = fs.readdirSync(options.cache).flatMap((name) => {
    const [source, entry] = [TREE_NAME.exec(name)?.[1], path.join(options.cache, name)];
    return source ? { source, entry, fetched: lstatIfPresent(entry)?.mtimeMs ?? 0 } : [];
  });
  const newer = new Map<string, number>();
  for (const { source, entry, fetched } of trees.sort((a, b) => b.fetched - a.fetched)) {
    const rank = newer.get(source) ?? 0;
    newer.set(source, rank + 1);
    if (rank >= KEPT_PER_SOURCE && fetched < oldest) discard(entry, options);
  }
}

function replaceFile(file: string, text: string, { environment, cache }: FetchOptions): void {
  const staging = temporaryFolder(environment, cache);
  try {
    fs.writeFileSync(path.join(staging, 'file'), text);
    fs.renameSync(path.join(staging, 'file'), file);
  } finally {
    removeFolder(staging);
  }
}

function publish(staging: string, key: TreeKey, options: FetchOptions): void {
  const entry = entryOf(options.cache, key);
  if (lstatIfPresent(entry) && !readTree(options.cache, key, false)) discard(entry, options);
  try {
    fs.renameSync(staging, entry);
  } catch (error) {
    // Two processes fetched the same revision, and the other was first.
    if (!readTree(options.cache, key, false)) throw error;
    removeFolder(staging);
  }
  const ignore = path.join(options.cache, '.gitignore');
  if (!lstatIfPresent(ignore)) replaceFile(ignore, '*\n', options);
  prune(options);
}

/** Removes the empty folders from `folder` up to `top`. */
function removeEmpty(folder: string, top: string): void {
  for (let at = folder; at.length >= top.length && fs.readdirSync(at).length === 0; at = path.dirname(at)) {
    fs.rmdirSync(at);
  }
}

/** Has `extract` fill a folder and say what it left out. The tree gets its name in the cache only once it is whole. */
export async function storeTree(
  key: TreeKey,
  options: FetchOptions,
  extract: (root: string) => Skipped[] | Promise<Skipped[]>,
): Promise<Tree> {
  const { cache, readOnly, environment } = options;
  const created = readOnly ? undefined : fs.mkdirSync(cache, { recursive: true });
  const staging = temporaryFolder(environment, readOnly ? undefined : cache);
  try {
    const root = rootOf(staging, key);
    const omitted = await extract(root);
    if (readOnly) return { root, omitted, dispose: () => removeFolder(staging) };
    fs.writeFileSync(path.join(staging, 'tree.json'), JSON.stringify({ inode: inodeOf(root), omitted }));
    publish(staging, key, options);
    return { root: rootOf(entryOf(cache, key), key), omitted, dispose(): void {} };
  } catch (error) {
    removeFolder(staging);
    if (created) removeEmpty(cache, created);
    throw error;
  }
}

function revisionOf(pin: Pin | undefined): string | undefined {
  return pin?.commit ?? pin?.integrity;
}

/** What an address meant when it was last fetched. A revision that a pull has locked since then may well be newer, and wins. */
export function lastPin(type: Pin['type'], address: string, { cache, previous }: FetchOptions): Pin | undefined {
  const record = readRecord(lastPinFile(cache, address));
  if (!record) return undefined;
  const pin: Pin = { type, address };
  for (const field of PIN_FIELDS) if (typeof record[field] === 'string') pin[field] = record[field];
  return !previous || [revisionOf(pin), record.lockedThen].includes(revisionOf(previous)) ? pin : previous;
}

/** Records what an address means, for `--offline`. A lockfile's pin may be old, so it never replaces a record. */
export function rememberPin(pin: Pin, options: FetchOptions): void {
  if (options.readOnly || options.offline) return;
  const last = lastPin(pin.type, pin.address, options);
  if (last && (options.pin || PIN_FIELDS.every((field) => last[field] === pin[field]))) return;
  const record = { ...pin, lockedThen: revisionOf(options.previous) };
  replaceFile(lastPinFile(options.cache, pin.address), JSON.stringify(record), options);
}

export function notCached(address: string): RegistryError {
  return new RegistryError('not-cached', `${address} is not in the cache`, {
    hint: 'Run the command once without --offline.',
  });
}

export function badPin(address: string, lacks: string): RegistryError {
  return new RegistryError('bad-pin', `the record of ${address} has no usable ${lacks}`, {
    hint: 'Restore the lockfile from version control, or install the item again.',
  });
}
