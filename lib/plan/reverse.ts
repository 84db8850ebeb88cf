import { SharedFile } from '../compose/blocks.ts';
import { withLf } from '../core/hash.ts';
import { LOCKFILE, STATE, STORE } from '../core/scope.ts';
import type { RecordedStep } from '../generated/transaction.ts';
import { type Entry, type FileEntry, fingerprint, isExecutable } from './disk.ts';
import type { Draft } from './draft.ts';
import { LITTER } from './inspect.ts';
import { mergeFile, withEndingsOf } from './merge.ts';

export interface Reversing {
  draft: Draft;
  /** Replace what has been edited since. */
  force: boolean;
  /** The file that a step replaced or removed. */
  backupOf(step: RecordedStep): FileEntry;
  textOf(hash: string): Buffer | undefined;
  /** Edited since, and merged. */
  merged: Set<string>;
  /** Edited since, in a way that undoing the step would lose. */
  clashes: Set<string>;
}

function earlier(step: RecordedStep, { backupOf }: Reversing): Entry | undefined {
  if (step.before?.startsWith('file:')) return backupOf(step);
  if (step.before?.startsWith('link:')) return { type: 'link', target: step.before.slice('link:'.length) };
  return step.before ? { type: 'folder' } : undefined;
}

/** Undoes a step on a file that has changed since, keeping that change. Returns whether it could. */
function mergeBack(step: RecordedStep, now: FileEntry, before: Entry | undefined, reversing: Reversing): boolean {
  const { draft, textOf, merged } = reversing;
  const written = step.after?.startsWith('file:') ? textOf(step.after.slice('file:'.length)) : undefined;
  if (!written || (before && before.type !== 'file')) return false;
  if (withLf(written).equals(withLf(now.bytes))) {
    restore(step, before, draft);
    return true;
  }
  if (step.path === LOCKFILE) return false;

  const theirs = before?.bytes;
  const bytes = withBlocksOf(theirs, written, now.bytes) ?? mergedText(step.path, now.bytes, written, theirs);
  if (!bytes) return false;
  draft.save(step.path, bytes);
  merged.add(step.path);
  return true;
}

function mergedText(path: string, now: Buffer, written: Buffer, before: Buffer | undefined): Buffer | undefined {
  const merge = before && mergeFile(path, withLf(now), withLf(written), withLf(before));
  return merge?.clean ? withEndingsOf(now, merge.bytes) : undefined;
}

/** A shared file with our blocks as they were before, where the person has written only outside them. */
function withBlocksOf(before: Buffer | undefined, written: Buffer, now: Buffer): Buffer | undefined {
  if (![before, written].some((bytes) => bytes?.includes('<!-- registry:'))) return undefined;
  const [was, wrote, is] = [new SharedFile(before, ''), new SharedFile(written, ''), new SharedFile(now, '')];
  const text = (file: SharedFile, id: string): string | undefined => file.read(id)?.toString().replaceAll('\r', '');
  const changed = [...new Set([...was.ids, ...wrote.ids])].filter((id) => text(was, id) !== text(wrote, id));
  if (changed.length === 0 || changed.some((id) => text(is, id) !== text(wrote, id))) return undefined;
  for (const id of changed) {
    const content = was.read(id);
    if (content) is.write(id, content);
    else is.remove(id);
  }
  return is.bytes;
}

function restore(step: RecordedStep, before: Entry | undefined, draft: Draft): void {
  if (!before) draft.remove(step.path);
  else if (step.follow && before.type === 'file') draft.save(step.path, before.bytes, isExecutable(before));
  else draft.put(step.path, before);
}

function reverseFolder(path: string, { draft, clashes, force }: Reversing): void {
  if (draft.entry(path)?.type !== 'folder') return;
  if (draft.contents(path).length === 0) draft.remove(path);
  // Files added to a stored skill would be left where nobody looks.
  else if (path.startsWith(`${STORE}/`) && !force) for (const file of draft.contents(path, LITTER)) clashes.add(file);
}

/** Drafts the opposite of a transaction's steps. What the person has done since is kept, or named as a clash. */
export function reverse(steps: readonly RecordedStep[], reversing: Reversing): void {
  const { draft, force, clashes } = reversing;
  for (const step of steps.toReversed()) {
    if (step.after === 'folder') {
      reverseFolder(step.path, reversing);
      continue;
    }
    const now = step.follow ? draft.file(step.path) : draft.entry(step.path);
    const state = fingerprint(now);
    if (state === step.before && state !== step.after) continue;
    const before = earlier(step, reversing);
    const obstacle = draft.obstacleAbove(step.path);
    const isBookkeeping =
      step.path.startsWith(`${STATE}/`) && step.path.endsWith('.json') && !step.path.startsWith(STORE);
    if (!obstacle && (state === step.after || !now || isBookkeeping)) {
      restore(step, before, draft);
      continue;
    }
    if (!obstacle && now?.type === 'file' && mergeBack(step, now, before, reversing)) continue;
    clashes.add(obstacle ?? step.path);
    if (!force) continue;
    if (obstacle) draft.remove(obstacle);
    restore(step, before, draft);
  }
}
