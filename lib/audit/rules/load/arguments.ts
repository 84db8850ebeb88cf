import type { Item } from '../../../items/item.ts';
import { KINDS } from '../../../items/kinds/kinds.ts';
import { isInSample, teachesAuthoring } from '../../../items/references/read-surroundings.ts';
import type { Document } from '../../../syntax/document.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const FIRST = /\$1(?!\w|[.,]\d)/;
const COUNTS_FROM_ZERO = /(?<!\\)\$0(?!\w|[.,]\d)|\$ARGUMENTS\[0\]/;
const PRICE =
  /\$\d[\d.,]*\d|\$\d ?(?:[-–+]|[kKMB]\b|\/ ?(?:mo|day|hr|user|[\dM])|(?:per|million|billion|each|spent)\b)|\b(?:cost|price|pay|spend|dollar)/i;
/** A line about code in which `$1` has a meaning of its own. */
const ABOUT_CODE =
  /\b(?:awk|sed|(?:ba)?sh -c|regexp?|replace|SQL|WHERE|VALUES|placeholders?|parameteri[sz]ed|function|local)\b/;
const TAKES_ARGUMENT = /^\s*\w+="?\$1"?\s*(?:#|$)/;
const DEFINES_PROGRAM = /^#!|^\s*(?:function \w+|\w+ ?\(\)) ?\{/m;

/** The line uses `$1` for what a person typed, and not as a price or as a program's own variable. */
function meansArgument(line: number, document: Document): boolean {
  const text = document.index.slice(line).replaceAll('\\$', '');
  if (!FIRST.test(text) || PRICE.test(text) || ABOUT_CODE.test(text) || isInSample(document, line)) return false;
  const fence = document.fenceAt(line);
  const hasHint = 'argument-hint' in document.data;
  if (fence)
    return (
      hasHint &&
      TAKES_ARGUMENT.test(text) &&
      !DEFINES_PROGRAM.test(document.index.slice(fence.startLine, fence.endLine))
    );
  return hasHint || FIRST.test(text.replace(/(?<!!)`(?!@?\$1`)[^`]*`/g, ''));
}

function* countsFromOne(item: Item): Iterable<Problem> {
  const { kind, document } = item;
  const { body, bodyLine, data, index } = document;
  const takesArguments = kind === 'command' || 'argument-hint' in data;
  if (!takesArguments || !FIRST.test(body) || COUNTS_FROM_ZERO.test(body) || document.derived(teachesAuthoring)) return;
  const line = index.linesWith(['$1'], bodyLine).find((line) => meansArgument(line, document));
  if (line === undefined) return;
  yield {
    line,
    issue: 'The client counts arguments from $0, so $1 is the second one and no number here takes the first',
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
  fix: 'Count from $0, or write $ARGUMENTS for all that was typed.',
  appliesTo: ({ kind }) => KINDS[kind].loading?.tool === 'Skill',
  check: countsFromOne,
};

export const examples: Examples = {
  pass: { 'commands/move.md': '---\ndescription: Move a file.\nargument-hint: FROM TO\n---\n\nMove $0 to $1.\n' },
  fail: { 'commands/move.md': '---\ndescription: Move a file.\nargument-hint: FROM TO\n---\n\nMove $1 to $2.\n' },
};
