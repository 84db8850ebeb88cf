import fs from 'node:fs';
import path from 'node:path';
import { lstatIfPresent, namesIn } from '../../../core/disk.ts';
import type { Place } from '../engagement.ts';
import { SAMPLES } from './pack.ts';

const STAGING = '.pack-staging-';

/** The sample files in a pack, as `samples/T-01.csv`. A copy such as `T-01 results.csv` is not the pack's. */
export function sampleFilesIn(folder: Place): string[] {
  const names = namesIn(path.join(folder.location, SAMPLES));
  return names.flatMap((name) => (/^T-\d+[a-z]?(?:-\d+)?\.csv$/.test(name) ? `${SAMPLES}/${name}` : [])).sort();
}

/**
 * Replaces the pack, or leaves it whole. Everything is written aside first, and a swap that fails partway, as when
 * a spreadsheet holds a sample open, is undone. The last of `files` lands last.
 */
export function writePack(folder: Place, files: Map<string, string>): void {
  fs.mkdirSync(path.join(folder.location, SAMPLES), { recursive: true });
  const staging = fs.mkdtempSync(path.join(folder.location, STAGING));
  const names = [...sampleFilesIn(folder).filter((name) => !files.has(name)), ...files.keys()];
  const swaps = names.map((name, index) => ({
    content: files.get(name),
    target: path.join(folder.location, name),
    next: path.join(staging, `${index}.next`),
    previous: path.join(staging, `${index}.previous`),
  }));
  let done = 0;
  try {
    for (const { content, target, next, previous } of swaps) {
      if (content !== undefined) fs.writeFileSync(next, content);
      if (lstatIfPresent(target)?.isFile()) fs.copyFileSync(target, previous);
    }
    for (const { content, target, next } of swaps) {
      if (content === undefined) fs.rmSync(target);
      else fs.renameSync(next, target);
      done++;
    }
  } catch (error) {
    for (const { target, previous } of swaps.slice(0, done)) {
      if (lstatIfPresent(previous)) fs.renameSync(previous, target);
      else fs.rmSync(target, { force: true });
    }
    throw error;
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}
