import fs from 'node:fs';
import path from 'node:path';
import { ifPresent } from '../core/disk.ts';
import { parseOrNothing } from '../core/json.ts';
import type { Run } from './workbench.ts';

/** The text of the first of `files` that this run wrote. A report that was there before proves nothing about it. */
export function reportOf({ folder, startedMs }: Run, files: string[]): string | undefined {
  const fresh = files
    .map((file) => path.resolve(folder, file))
    .find((file) => {
      const stat = ifPresent(() => fs.statSync(file));
      return stat?.isFile() && stat.mtimeMs >= startedMs;
    });
  return fresh && new TextDecoder().decode(fs.readFileSync(fresh));
}

/** JSON that a command printed, perhaps after a package manager's banner and before its complaint. */
export function jsonIn(text: string): unknown {
  const start = text.search(/^(\{|\[\s*[{\]])/m);
  const end = Math.max(text.lastIndexOf(']'), text.lastIndexOf('}'));
  return start === -1 ? undefined : parseOrNothing(text.slice(start, end + 1));
}

export const USUAL_COVERAGE_REPORTS = [
  'coverage/lcov.info',
  'coverage/cobertura-coverage.xml',
  'coverage/coverage.xml',
  'lcov.info',
  'coverage.lcov',
  'coverage.xml',
  'cobertura.xml',
  'coverage.out',
];
