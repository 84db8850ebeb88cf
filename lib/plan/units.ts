import { SharedFile, splitBlockPath } from '../compose/blocks.ts';
import { canonical } from '../compose/fill.ts';
import type { Disk } from './disk.ts';
import type { Draft } from './draft.ts';

// A unit is what the lockfile holds a hash of: a whole file, or one block of a shared file.

export function openShared(draft: Draft, file: string): SharedFile {
  return new SharedFile(draft.file(file)?.bytes, draft.disk.promptPath(file));
}

/** Instruction files are often links to one another. Going by the file behind them keeps it to one change in a draft. */
function blockIn({ disk }: Draft, path: string): ReturnType<typeof splitBlockPath> {
  const block = splitBlockPath(path);
  return block && { ...block, file: disk.ownName(block.file) };
}

export function fileOfUnit(path: string): string {
  return splitBlockPath(path)?.file ?? path;
}

export function readUnit(draft: Draft, path: string): Buffer | undefined {
  const block = blockIn(draft, path);
  return block ? openShared(draft, block.file).read(block.id) : draft.file(path)?.bytes;
}

/** The form in which a unit is hashed and merged. */
export function canonicalUnit(disk: Disk, bytes: Buffer, fills: string | undefined): Buffer {
  return canonical(bytes, fills === undefined ? undefined : { folder: fills, path: disk.promptPath(fills) });
}

export function writeUnit(draft: Draft, path: string, bytes: Buffer, executable?: boolean): void {
  const block = blockIn(draft, path);
  if (!block) {
    draft.save(path, bytes, executable);
    return;
  }
  if (draft.file(block.file)?.bytes.length === 0) draft.foundEmpty(block.file);
  const shared = openShared(draft, block.file);
  shared.write(block.id, bytes);
  draft.save(block.file, shared.bytes);
}

export function removeUnit(draft: Draft, path: string): void {
  const block = blockIn(draft, path);
  if (!block) {
    draft.remove(path);
    return;
  }
  const shared = openShared(draft, block.file);
  shared.remove(block.id);
  if (shared.bytes.length === 0) draft.vacate(block.file, shared.bytes);
  else draft.save(block.file, shared.bytes);
}
