import type { Change, Side } from './change.ts';
import { isBuilt, isShipped, languageOf } from './file-roles.ts';
import { type Differences, noDifferences } from './public-names/names.ts';
import { lostTestLines } from './rewritten-tests.ts';
import { shippedCodeOf } from './shipped-code.ts';

const ASSIGNED = /(?<=\b(?:this|self)\.)[a-z]\w*(?=(?:: [^=\n]{1,80})? = )/gi;
const MANUAL = [':(icase)README*', 'doc', 'docs'];

function assignedOn(side: Side, change: Change): Set<string> {
  const texts = shippedCodeOf(change).map((file) => file[side] && change.read(side, file[side].path));
  return new Set(texts.flatMap((text) => text?.match(ASSIGNED) ?? []));
}

/** A build or a file of declarations may be out of date, and so does not show what an object has. */
function isRunCode(file: string): boolean {
  return languageOf(file) !== undefined && isShipped(file) && !isBuilt(file) && !/\.d\.[cm]?ts$/.test(file);
}

/** Whether code still sets or reads the attribute, defines it as a field or an accessor, or quotes its name. */
function isKept(name: string, change: Change): boolean {
  const uses = `([.'"]|(def|get|public|readonly) )${name}([^[:alnum:]_]|$)|^[[:blank:]]*${name}[?!]? ?[:=;(]`;
  return change.filesWith('change', ['-IE', uses]).some(isRunCode);
}

/**
 * The attributes that methods set, such as `this.size`, which the change takes away and the tests had to stop reading.
 * No declaration says that one is public, so its loss is a break only if the manual reads it too.
 */
export function lostAttributes(change: Change): Differences {
  const found = noDifferences();
  const still = assignedOn('change', change);
  const lostLines = lostTestLines(change).join('\n');
  for (const name of assignedOn('base', change)) {
    const reads = `\\.${name}([^a-zA-Z0-9_.(]|$)`;
    if (still.has(name) || !new RegExp(reads, 'm').test(lostLines) || isKept(name, change)) continue;
    const [page] = change.filesWith('base', ['-IE', reads], MANUAL);
    if (page) found.breaks.push(`The attribute ${name} is removed, although ${page} and a test read it`);
    else found.doubts.push(`The attribute ${name} is removed, although a test reads it`);
  }
  return found;
}
