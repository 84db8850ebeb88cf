import fs from 'node:fs';
import path from 'node:path';
import { RegistryError } from '../core/errors.ts';
import { HISTORY, JOURNAL, parentOf } from '../core/scope.ts';
import type { TransactionRecord } from '../generated/transaction.ts';
import { type Entry, fingerprint, type Step } from '../plan/disk.ts';
import { backupOf, historyFolder, RECORD, transactionIds } from '../state/history.ts';
import type { Layout } from '../state/layout.ts';
import { entryAt } from '../state/scope-disk.ts';
import { duplicate, makeLink, move } from './move.ts';
import { assertInProject, fileOf } from './reach.ts';
import { writePack } from './write-pack.ts';

export interface Transaction extends Pick<TransactionRecord, 'command' | 'changes' | 'restores' | 'precious'> {
  steps: Step[];
  /** Pristine outputs to keep as merge bases. */
  bases?: Buffer[];
  /** The person has vouched for the links in this project. */
  force?: boolean;
}

/** A step that acts on the scope itself. What goes in a new folder is staged inside it, and arrives with it. */
interface Move {
  step: Step;
  staged: string;
}

function writeNew(file: string, bytes: Buffer | string, mode: number, flush: boolean): void {
  const descriptor = fs.openSync(file, 'wx', mode);
  try {
    fs.writeFileSync(descriptor, bytes);
    if (flush) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function create(file: string, entry: Entry, replacing: boolean): void {
  if (entry.type === 'folder') fs.mkdirSync(file);
  else if (entry.type === 'link') makeLink(entry.target, file);
  else {
    // A file that replaces another is flushed first, so that a power cut cannot leave an empty one in its place.
    writeNew(file, entry.bytes, entry.mode, replacing);
    if (replacing && (entry.mode & 0o666) !== 0o666) fs.chmodSync(file, entry.mode);
  }
}

function stage(journal: string, steps: readonly Step[]): Move[] {
  const newFolders = new Map<string, string>();
  const moves: Move[] = [];
  steps.forEach((step, index) => {
    const folder = step.after && newFolders.get(parentOf(step.path));
    const staged = folder ? `${folder}${step.path.slice(step.path.lastIndexOf('/'))}` : `${journal}/after/${index}`;
    if (step.after) create(staged, step.after, step.before !== undefined);
    if (step.after?.type === 'folder') newFolders.set(step.path, staged);
    if (!folder) moves.push({ step, staged });
  });
  return moves;
}

/** A file that is to be replaced keeps its name until the new one takes it, so that the path is never empty. */
function setAside(file: string, { before, after }: Step, backup: string): void {
  if (before?.type === 'folder') fs.rmdirSync(file);
  else if (before?.type === 'link') fs.unlinkSync(file);
  else if (before?.type === 'file') {
    fs.mkdirSync(path.dirname(backup), { recursive: true });
    if (after) duplicate(file, backup);
    else move(file, backup);
  }
}

function perform(layout: Layout, journal: string, { step, staged }: Move, force: boolean): void {
  const file = fileOf(layout, step);
  // People keep a project's instructions and settings among their dotfiles.
  const mayLeadOut = force || (step.follow && /\.(md|json)$/i.test(file));
  if (!mayLeadOut) assertInProject(layout, file);
  if (fingerprint(entryAt(file)) !== fingerprint(step.before)) {
    const hint = 'Nothing was changed. Run the command again.';
    throw new RegistryError('changed-meanwhile', 'this changed while the command ran', { file, hint, exitCode: 1 });
  }
  setAside(file, step, backupOf(journal, step.path));
  if (!step.after) return;
  if (!step.before) fs.mkdirSync(path.dirname(file), { recursive: true });
  move(staged, file);
}

/**
 * Stages every new file, records the steps, performs them, and renames the journal into the history. That rename is the
 * commit: whoever finds a journal undoes it. Call this under the lock. Returns the transaction's id.
 */
export function commit(layout: Layout, { steps, bases = [], force = false, ...about }: Transaction): number {
  const { scope, environment } = layout;
  const journal = path.join(scope.root, JOURNAL);
  fs.mkdirSync(path.join(journal, 'after'), { recursive: true });
  fs.mkdirSync(path.join(scope.root, HISTORY), { recursive: true });
  const moves = stage(journal, steps);
  const written = steps.flatMap(({ after }) => (after?.type === 'file' ? [after.bytes] : []));
  const record: TransactionRecord = {
    recordVersion: 1,
    ...about,
    time: environment.now().toISOString(),
    inode: fs.statSync(journal).ino,
    pack: writePack(scope, bases, written),
    steps: steps.map((step) => ({ ...step, before: fingerprint(step.before), after: fingerprint(step.after) })),
  };
  const draft = path.join(journal, 'after', RECORD);
  const displacesFiles = steps.some(({ before }) => before?.type === 'file');
  writeNew(draft, JSON.stringify(record), 0o666, displacesFiles);
  fs.renameSync(draft, path.join(journal, RECORD));

  for (const next of moves) perform(layout, journal, next, force);
  fs.rmdirSync(path.join(journal, 'after'));
  const id = (transactionIds(scope).at(-1) ?? 0) + 1;
  fs.renameSync(journal, historyFolder(scope, id));
  return id;
}
