import fs from 'node:fs';
import path from 'node:path';
import type { Change, ChangedFile, Side } from './change.ts';
import { splitInlineTests } from './file-roles.ts';
import { entriesOf, type Git } from './git.ts';
import type { Repository } from './repository.ts';

/** One side's code with one side's tests. */
export interface Mix {
  code: Side;
  tests: Side;
}

export const BASE: Mix = { code: 'base', tests: 'base' };
export const CHANGE: Mix = { code: 'change', tests: 'change' };

function inlineTestsOf(change: Change, side: Side, file: string | undefined): string {
  return splitInlineTests((file && change.read(side, file)) ?? '').tests;
}

/** The changed files that hold changed tests. */
export function changedTests(change: Change): ChangedFile[] {
  return change.files.filter(({ role, path: file, before }) => {
    if (role === 'test' || !file.endsWith('.rs')) return role === 'test';
    return inlineTestsOf(change, 'base', before) !== inlineTestsOf(change, 'change', file);
  });
}

function pathOn(side: Side, file: ChangedFile): string | undefined {
  if (side === 'base') return file.before;
  return file.deleted ? undefined : file.path;
}

/**
 * Writes a mix into the empty folder `root`, as a repository of its own that borrows the objects. `git worktree add`
 * would register it in the person's `.git`, where a killed run would leave it behind.
 */
export function checkOut(repository: Repository, change: Change, mix: Mix, root: string): void {
  const format = repository.head.length === 64 ? ['--object-format=sha256'] : [];
  repository.git.run(['init', '-q', '--template=', ...format, root]);
  const inside = (name: string): string => path.join(root, '.git', name);
  fs.writeFileSync(inside('objects/info/alternates'), `${change.objects}\n`);
  fs.writeFileSync(inside('HEAD'), `${mix.code === 'base' ? change.trees.base : repository.head}\n`);
  if (repository.shallow) fs.copyFileSync(repository.shallow, inside('shallow'));

  // Run from the person's repository, so that its filters and line endings apply.
  const git = change.git.in(repository.root, { GIT_INDEX_FILE: inside('index'), GIT_WORK_TREE: root });
  git.run(['read-tree', '--reset', '-u', '--no-sparse-checkout', '--no-recurse-submodules', change.trees[mix.code]]);
  if (mix.tests !== mix.code) swapTests(git, change, mix, root, repository.prefix);
}

function swapTests(git: Git, change: Change, mix: Mix, root: string, prefix: string): void {
  const wanted = new Set<string>();
  for (const file of changedTests(change)) {
    const [present, replacement] = [pathOn(mix.code, file), pathOn(mix.tests, file)];
    if (file.role === 'test') {
      if (present) fs.rmSync(path.join(root, prefix, present), { force: true, recursive: true });
      if (replacement) wanted.add(prefix + replacement);
    } else if (present) {
      const { code } = splitInlineTests(change.read(mix.code, present) ?? '');
      const target = path.join(root, prefix, present);
      fs.rmSync(target);
      fs.writeFileSync(target, `${code}\n${inlineTestsOf(change, mix.tests, replacement)}`);
    }
  }
  const entries = entriesOf(git.run(['ls-tree', '-r', '-z', '--full-tree', change.trees[mix.tests]]));
  const chosen = entries.filter((entry) => wanted.has(entry.slice(entry.indexOf('\t') + 1)));
  git.run(['update-index', '--add', '--replace', '-z', '--index-info'], chosen.map((entry) => `${entry}\0`).join(''));
  git.run(['checkout-index', '--force', '-z', '--stdin'], [...wanted].join('\0'));
}
