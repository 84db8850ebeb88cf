import type { Change, ChangedFile, Side } from '../change.ts';
import { isBuilt, isShipped, isTestPath, languageOf } from '../file-roles.ts';
import { type Differences, noDifferences } from './names.ts';

const ASSIGNED = /(?<=\b(?:this|self)\.)[a-z]\w*(?=(?:: [^=\n]{1,80})? = )/gi;
const MANUAL = /^README|^docs?\/.*\.(?:md|rst|adoc|txt)$/i;

function assignedOn(side: Side, files: ChangedFile[], change: Change): Set<string> {
  return new Set(files.flatMap((file) => (file[side] && change.read(side, file[side].path)?.match(ASSIGNED)) ?? []));
}

function textsOn(side: Side, isWanted: (file: string) => boolean, change: Change): string {
  return [...change.pathsOn(side)].flatMap((file) => (isWanted(file) && change.read(side, file)) || []).join('\n');
}

/** A build or a file of declarations may be out of date, and so does not show what an object has. */
function isRunCode(file: string): boolean {
  return languageOf(file) !== undefined && isShipped(file) && !isBuilt(file) && !/\.d\.[cm]?ts$/.test(file);
}

/** Whether code still sets or reads the attribute, defines it as a field or an accessor, or quotes its name. */
function isKept(name: string, code: string): boolean {
  return new RegExp(`(?:[.'"]|\\b(?:def|get|public|readonly) )${name}\\b|^[ \\t]*${name}[?!]? ?[:=;(]`, 'm').test(code);
}

/**
 * The attributes that methods set, such as `this.size`, and that the change takes away. No declaration says that one is
 * public, so its loss is a break only if both the manual and the tests read it. If only one of them does, it is a doubt.
 */
export function lostAttributes(change: Change, edited: ChangedFile[]): Differences {
  const found = noDifferences();
  const files = edited.filter(({ path }) => isRunCode(path));
  const still = assignedOn('change', files, change);
  const unset = [...assignedOn('base', files, change)].filter((name) => !still.has(name));
  if (unset.length === 0) return found;
  const code = textsOn('change', isRunCode, change);
  const lost = unset.filter((name) => !isKept(name, code));
  if (lost.length === 0) return found;
  const readers = Object.entries({
    'the manual': textsOn('base', (file) => MANUAL.test(file), change),
    'a test': textsOn('base', (file) => isTestPath(file) && languageOf(file) !== undefined, change),
  });
  for (const name of lost) {
    const reads = new RegExp(`(?<!\\bthis|\\bself)\\.${name}\\b(?![(\\w])`);
    const who = readers.flatMap(([reader, text]) => (reads.test(text) ? reader : []));
    const list = who.length === readers.length ? found.breaks : found.doubts;
    if (who.length > 0) list.push(`The attribute ${name} is removed, although it is read in ${who.join(' and in ')}`);
  }
  return found;
}
