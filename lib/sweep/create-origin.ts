import fs from 'node:fs';
import path from 'node:path';
import type { Origin } from '../audit/rule.ts';
import { LIMITS } from '../core/limits.ts';
import { listItemFiles } from '../sources/read-item.ts';
import { Tree } from '../sources/tree.ts';
import { leftOutOf } from './find-left-out.ts';

export type OriginFolder = Pick<Origin, 'folder' | 'top' | 'shownAs' | 'plugin' | 'readOnly'>;

/** A rule asks about paths that an item's text names, so no answer may fail or block. */
export function quietly<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

function readFile(file: string): Buffer | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= LIMITS.entryBytes ? fs.readFileSync(file) : undefined;
}

function lacksRunBit(file: string): boolean {
  const stats = fs.statSync(file);
  return path.sep === '/' && stats.isFile() && (stats.mode & 0o111) === 0;
}

function listFiles(folder: string): string[] {
  if (!fs.existsSync(folder)) return [];
  const tree = new Tree(folder);
  return listItemFiles(tree, tree.root, () => true).files.map((file) => file.path);
}

export function createOrigin(place: OriginFolder, layout: Origin['layout'], scope?: Origin['scope']): Origin {
  const at = (relative: string): string => path.join(place.folder, relative);
  const leftOut = leftOutOf(place.top ?? place.folder, readFile);
  return {
    ...place,
    layout,
    scope,
    settings: {},
    unreadable: [],
    looseFiles: [],
    exists: (relative) => fs.existsSync(at(relative)),
    read: (relative) => quietly(() => readFile(at(relative))),
    lacksRunBit: (relative) => quietly(() => lacksRunBit(at(relative))) ?? false,
    linkAt: (relative) => quietly(() => fs.readlinkSync(at(relative))),
    leftOut: (relative) => quietly(() => leftOut(at(relative))),
    list: (relative) => quietly(() => listFiles(at(relative))) ?? [],
  };
}
