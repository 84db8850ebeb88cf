import type { Item } from '../../../items/item.ts';
import { KINDS } from '../../../items/kinds/kinds.ts';
import { isInSample, SHELL, teachesAuthoring } from '../../../items/references/read-surroundings.ts';
import type { Document } from '../../../syntax/document.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const MOST_LINES = 50;
const FIRST = /\$1(?!\w|[.,]\d)/;
const COUNTS_FROM_ZERO = /(?<!\\)\$0(?!\w|[.,]\d)|\$ARGUMENTS\[0\]/;
const PRICE =
  /\$\d[\d.,]*\d|\$\d(?: ?[-–] ?\$?\d|\+| ?[kKMB]\b| ?\/ ?(?:mo|day|hr|user|[\dM])| (?:per|million|billion|spent)\b)/;
/** Without a hint, nothing says that the prompt takes arguments, so more words put `$1` in doubt. */
const ABOUT_MONEY = /\b(?:cost|price|pay|spend|dollar)/i;
/** A line about code in which `$1` has a meaning of its own. */
const ABOUT_CODE =
  /\b(?:awk|sed|rg|(?:ba)?sh -c|regexp?|\w*SQL|Postgres|WHERE|VALUES|placeholders?|parameteri[sz]ed|local \w+=)|replace\(|`"\$1"`/;
const DEFINES_PROGRAM = /^[ \t]{0,40}(?:#!|(?:function \w+|\w+ ?\(\)) ?\{)|\b(?:awk|perl)\b/m;

/** The line uses `$1` for what a person typed, and not as a price or as a program's own variable. */
function meansArgument(line: number, document: Document): boolean {
  const text = document.index.slice(line).replaceAll('\\$', '');
  if (!FIRST.test(text) || PRICE.test(text) || ABOUT_CODE.test(text) || isInSample(document, line)) return false;
  const fence = document.fenceAt(line);
  if (!('argument-hint' in document.data))
    return !fence && !ABOUT_MONEY.test(text) && FIRST.test(text.replace(/(?<!!)`(?!@?\$1`)[^`]*`/g, ''));
  if (!fence) return true;
  return SHELL.test(fence.language) && !DEFINES_PROGRAM.test(document.index.slice(fence.startLine, fence.endLine));
}

function* countsFromOne(item: Item): Iterable<Problem> {
  const { kind, document } = item;
  const { body, bodyLine, data, index } = document;
  // One that names its arguments takes the first by its name.
  const takesArguments = (kind === 'command' || 'argument-hint' in data) && !('arguments' in data);
  if (!takesArguments || !FIRST.test(body) || COUNTS_FROM_ZERO.test(body) || document.derived(teachesAuthoring)) return;
  const line = index
    .linesWith(['$1'], bodyLine)
    .slice(0, MOST_LINES)
    .find((line) => meansArgument(line, document));
  if (line === undefined) return;
  yield {
    line,
    issue: 'The client counts arguments from $0, so $1 is the second argument, not the first',
    cause: 'arguments counted from 1',
  };
}

export const rule: Rule = {
  id: 'load/arguments',
  severity: 'medium',
  category: 'structure',
  summary: 'A command, or a skill with an `argument-hint`, that uses `$1` for its first argument.',
  reason:
    'Early versions of the client counted from 1. Now each number gets the next argument, and the last is left unfilled.',
  fix: 'Count from $0, or write $ARGUMENTS for all that was typed. Write \\$1 where it is no argument.',
  appliesTo: ({ kind }) => KINDS[kind].loading?.tool === 'Skill',
  check: countsFromOne,
};

export const examples: Examples = {
  pass: { 'commands/move.md': '---\ndescription: Move a file.\nargument-hint: FROM TO\n---\n\nMove $0 to $1.\n' },
  fail: { 'commands/move.md': '---\ndescription: Move a file.\nargument-hint: FROM TO\n---\n\nMove $1 to $2.\n' },
};
