import fs from 'node:fs';
import path from 'node:path';
import { lstatIfPresent } from '../core/disk.ts';
import { isPlainRelative } from '../core/paths.ts';
import { type FileRole, roleOf } from './file-roles.ts';
import { entriesOf, type Git } from './git.ts';
import type { Repository } from './repository.ts';

export type Side = 'base' | 'change';

export interface DiffEntry {
  path: string;
  mode: string;
  id: string;
}

export interface ChangedFile {
  /** Relative to the project. For a deleted file, the path that it had. */
  path: string;
  role: FileRole;
  /** What it is on each side, unless it is not there. */
  base: DiffEntry | undefined;
  change: DiffEntry | undefined;
}

/** A run of lines on each side. `end` is the first line after it. */
export type Hunk = Record<Side, { start: number; end: number }>;

/** Installed packages, and what test runners leave behind. They are never part of a change, even where nothing ignores them. */
const LEFT_OUT = ['node_modules', '__pycache__', '.venv', '.tox', '.nox', '.tap', '.nyc_output', '.hypothesis'].map(
  (name) => `--exclude=${name}`,
);

/** What differs between the base and the working tree, with staged, unstaged and untracked work. */
export class Change {
  readonly trees: Record<Side, string>;
  readonly files: ChangedFile[];
  /** Sees both trees. What it writes goes to the scratch folder, not to the person's repository. */
  readonly git: Git;
  readonly objects: string;
  readonly #texts = new Map<string, string | undefined>();
  readonly #paths = new Map<Side, Set<string>>();
  #hunks: Map<string, Hunk[]> | undefined;

  constructor(repository: Repository, base: string, scratch: string, testFiles?: string[]) {
    this.objects = path.join(scratch, 'objects');
    fs.mkdirSync(path.join(this.objects, 'info'), { recursive: true });
    fs.writeFileSync(path.join(this.objects, 'info/alternates'), `${repository.objects}\n`);
    const index = copyIndex(repository.index, path.join(scratch, 'index'));
    this.git = repository.git.in(repository.git.folder, { GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: this.objects });
    this.trees = { base, change: writeWorkingTree(this.git.in(repository.root)) };
    this.files = this.#list(testFiles && this.matching(testFiles));
  }

  /** The changed paths that match any of these globs. */
  matching(globs: string[]): Set<string> {
    const pathspecs = globs.map((glob) => `:(glob)${glob}`);
    return new Set(globs.length > 0 ? entriesOf(this.#diff(['--name-only', '-z'], pathspecs)) : []);
  }

  /** Every file of one side, changed or not. */
  pathsOn(side: Side): Set<string> {
    const list = (): string[] => entriesOf(this.git.run(['ls-tree', '-r', '-z', '--name-only', this.trees[side]]));
    const paths = this.#paths.get(side) ?? new Set(list());
    this.#paths.set(side, paths);
    return paths;
  }

  /** The files of one side in which `git grep` finds something. `search` is its flags and its pattern. */
  filesWith(side: Side, search: string[], pathspecs: string[] = []): string[] {
    const tree = this.trees[side];
    const found = this.git.ask(['grep', '-lz', '--no-color', '--no-full-name', ...search, tree, '--', ...pathspecs]);
    return entriesOf(found).map((entry) => entry.slice(tree.length + 1));
  }

  /** A file's text, without a BOM and with LF line endings. */
  read(side: Side, file: string): string | undefined {
    const name = `${this.trees[side]}:./${file}`;
    if (!this.#texts.has(name)) {
      const onDisk = path.join(this.git.folder, file);
      const isHere = side === 'change' && isPlainRelative(file) && lstatIfPresent(onDisk)?.isFile();
      const text = isHere ? fs.readFileSync(onDisk, 'utf8') : this.git.ask(['cat-file', 'blob', name]);
      this.#texts.set(name, text?.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));
    }
    return this.#texts.get(name);
  }

  hunksOf(file: string): Hunk[] {
    this.#hunks ??= readHunks(this.#diff(['-M', '-U0', '--ignore-cr-at-eol', '--no-prefix']));
    return this.#hunks.get(file) ?? [];
  }

  /** The numbers of the lines that the change adds or alters. */
  linesOf(file: string): number[] {
    return this.hunksOf(file).flatMap(({ change: { start, end } }) =>
      Array.from({ length: end - start }, (_, offset) => start + offset),
    );
  }

  #list(tests: Set<string> | undefined): ChangedFile[] {
    const fields = entriesOf(this.#diff(['-M', '--raw', '-z']));
    const files: ChangedFile[] = [];
    for (let at = 0; at < fields.length; ) {
      const [oldMode = '', mode = '', oldId = '', id = '', status = ''] = fields[at++]?.slice(1).split(' ') ?? [];
      const oldPath = fields[at++] ?? '';
      const file = status.startsWith('R') ? (fields[at++] ?? '') : oldPath;
      files.push({
        path: file,
        role: roleOf([file, oldPath], () => [this.read('change', file), this.read('base', oldPath)].join('\n'), tests),
        base: status === 'A' ? undefined : { path: oldPath, mode: oldMode, id: oldId },
        change: status === 'D' ? undefined : { path: file, mode, id },
      });
    }
    return files;
  }

  /** `diff-tree`, unlike `diff`, gives the same output whatever the person's configuration. */
  #diff(flags: string[], pathspecs: string[] = []): string {
    return this.git.run([
      'diff-tree',
      '-r',
      '--relative',
      ...flags,
      this.trees.base,
      this.trees.change,
      '--',
      ...pathspecs,
    ]);
  }
}

/** Git trusts an entry only if it is older than the index itself, so the copy must not look newer. */
function copyIndex(from: string, to: string): string {
  const stat = lstatIfPresent(from);
  if (!stat) return to;
  fs.copyFileSync(from, to);
  const seconds = Math.floor(stat.mtimeMs / 1000);
  fs.utimesSync(to, seconds, seconds);
  return to;
}

function writeWorkingTree(git: Git): string {
  const listed = entriesOf(git.run(['ls-files', '-z', '--modified', '--others', '--exclude-standard', ...LEFT_OUT]));
  const files = listed.filter((file) => !file.endsWith('/'));
  if (files.length > 0) git.run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], files.join('\0'));
  return git.run(['write-tree']).trim();
}

function readHunks(patch: string): Map<string, Hunk[]> {
  const byFile = new Map<string, Hunk[]>();
  const span = (start: string = '', count: string = '1'): Hunk[Side] => ({
    start: Number(start),
    end: Number(start) + Number(count),
  });
  for (const section of patch.split(/^diff --git /m)) {
    const name = /^\+\+\+ ([^\t\n]+)/m.exec(section)?.[1];
    if (!name) continue;
    const headers = [...section.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)];
    const hunks = headers.map(([, from, removed, to, added]) => ({
      base: span(from, removed),
      change: span(to, added),
    }));
    byFile.set(name.startsWith('"') ? name.slice(1, -1).replace(/\\(["\\])/g, '$1') : name, hunks);
  }
  return byFile;
}
