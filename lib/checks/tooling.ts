import { parseOrNothing } from '../core/json.ts';
import type { Change } from './change.ts';

/** Where a project keeps the programs that build and release it. */
const TOOLING = /^(scripts?|tools|tasks|bin|build)\//;

/** Whether a file is among the tools of a package that lists what it publishes, and is not on that list. */
export function isTooling(file: string, change: Change): boolean {
  const folder = TOOLING.exec(file)?.[1];
  if (!folder) return false;
  const { files, bin, main, exports } = Object(parseOrNothing(change.read('change', 'package.json')));
  return Boolean(files) && !new RegExp(`"[./]*${folder}\\b`).test(JSON.stringify([files, bin, main, exports]));
}
