import path from 'node:path';
import fs from 'fs-extra';
import type { Change, ChangedFile, DiffEntry, Side } from './change.ts';
import { splitInlineTests } from './file-roles.ts';
import type { Git } from './git.ts';
import type { Repository } from './repository.ts';
import { packageOn } from './toolchains/node.ts';

/** One side's code with one side's tests. */
export interface Mix {
  code: Side;
  tests: Side;
  /** No linter or type checker can stop the tests here. */
  muted?: boolean;
  /** Files to write over the tree's own, to see which lines run. */
  probes?: Map<string, string>;
  /** Those files make the code throw. */
  isBroken?: boolean;
  /** A shorter time limit than the usual one, for tests that may hang. A limit that the person has set comes first. */
  seconds?: number | undefined;
}

export const BASE: Mix = { code: 'base', tests: 'base' };
export const CHANGE: Mix = { code: 'change', tests: 'change' };

/** What an import or a `require` names as its source. */
const MODULE_NAME =
  /(?<=\bfrom |\b(?:require|import|proxyquire)\()(['"])[^'"\n]+\1|(?<=^[ \t]{0,40}from )[\w.]+(?= import )/gm;
const LINK_MODE = '120000';
const SHA256_CONFIG = '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n';

function partsOf(file: ChangedFile, side: Side, change: Change): { code: string; tests: string } {
  return splitInlineTests((file[side] && change.read(side, file[side].path)) ?? '');
}

/** The changed files that hold changed tests. */
export function changedTests(change: Change): ChangedFile[] {
  return change.files.filter((file) => {
    if (file.role === 'test' || !file.path.endsWith('.rs')) return file.role === 'test';
    return partsOf(file, 'base', change).tests !== partsOf(file, 'change', change).tests;
  });
}

/** Whether the change edits or removes a test of the base. */
export function editsOldTests(change: Change): boolean {
  return changedTests(change).some(({ base }) => base);
}

/** Whether the change adds, renames or deletes a module. */
export function movesCode(change: Change): boolean {
  return change.files.some((file) => file.role === 'source' && file.base?.path !== file.change?.path);
}

/** In a package with no `exports`, callers may name the entry point by its file, so a new name for it is no mere move. */
function movesEntryPoint(change: Change): boolean {
  const { main, exports } = packageOn('base', change);
  if (typeof main !== 'string' || exports !== undefined) return false;
  const entry = path.posix.normalize(main);
  return change.files.some((file) => file.base?.path === entry && file.change?.path !== entry);
}

/** Whether a test's edit only follows code that moved, so that its new text stands for its old. */
function followsMove({ base, change: entry }: ChangedFile, change: Change): boolean {
  if (!movesCode(change) || !base || !entry) return false;
  const [before, after] = [change.read('base', base.path), change.read('change', entry.path)];
  return before !== after && before?.replace(MODULE_NAME, '') === after?.replace(MODULE_NAME, '');
}

/** The least that git takes for a repository, so that tests which ask git about their own folder work. */
function createGitFolder(folder: string, head: string, objects: string, { shallow }: Repository): void {
  for (const name of ['refs', 'objects/info']) fs.ensureDirSync(path.join(folder, name));
  fs.writeFileSync(path.join(folder, 'HEAD'), `${head}\n`);
  fs.writeFileSync(path.join(folder, 'objects/info/alternates'), `${objects}\n`);
  if (head.length === 64) fs.writeFileSync(path.join(folder, 'config'), SHA256_CONFIG);
  if (shallow) fs.copyFileSync(shallow, path.join(folder, 'shallow'));
}

/**
 * Writes a mix into `root`, as a repository of its own that borrows the objects. `git worktree add` would register it
 * in the person's `.git`, where a killed run would leave it behind.
 */
export function checkOut(repository: Repository, change: Change, mix: Mix, root: string): void {
  const head = mix.code === 'base' ? change.trees.base : repository.head;
  createGitFolder(path.join(root, '.git'), head, change.objects, repository);
  // Run from the person's repository, so that its filters and line endings apply.
  const git = change.git.in(repository.root, { GIT_INDEX_FILE: path.join(root, '.git/index'), GIT_WORK_TREE: root });
  git.run(['read-tree', '--reset', '-u', '--no-sparse-checkout', '--no-recurse-submodules', change.trees[mix.code]]);
  if (mix.tests === mix.code) return;
  const mayFollow = !movesEntryPoint(change);
  const tests = changedTests(change).filter((file) => !(mayFollow && followsMove(file, change)));
  swapTests(git, tests, change, mix, root, repository.prefix);
  if (mayFollow && mix.code === 'change') linkOldNames(git, change, repository.prefix);
}

function addEntries(git: Git, entries: DiffEntry[], prefix: string): void {
  const listing = entries.map(({ mode, id, path: file }) => `${mode} ${id}\t${prefix}${file}\0`);
  git.run(['update-index', '--add', '--replace', '-z', '--index-info'], listing.join(''));
  git.run(['checkout-index', '--force', '-z', '--stdin'], entries.map((entry) => prefix + entry.path).join('\0'));
}

/** The base's tests may import a module by a name that it has lost. Whether callers did too is for the API gate to say. */
function linkOldNames(git: Git, change: Change, prefix: string): void {
  const links = change.files.flatMap(({ role, base, path: file }) => {
    if (role !== 'source' || !base || base.path === file || path.extname(base.path) !== path.extname(file)) return [];
    const target = path.posix.relative(path.posix.dirname(base.path), file);
    return { path: base.path, mode: LINK_MODE, id: git.run(['hash-object', '-w', '--stdin'], target).trim() };
  });
  if (links.length > 0) addEntries(git, links, prefix);
}

function swapTests(git: Git, files: ChangedFile[], change: Change, mix: Mix, root: string, prefix: string): void {
  for (const file of files) {
    const present = file[mix.code];
    if (!present) continue;
    const target = path.join(root, prefix, present.path);
    fs.removeSync(target);
    if (file.role === 'test') continue;
    fs.writeFileSync(target, `${partsOf(file, mix.code, change).code}\n${partsOf(file, mix.tests, change).tests}`);
  }
  const entries = files.flatMap((file) => (file.role === 'test' && file[mix.tests]) || []);
  addEntries(git, entries, prefix);
}
