import { type DetectedTask, detectTaskType } from '../resolve/task-type.ts';
import type { Change } from './change.ts';
import { hasFixPrefix, type Message, messagesOf } from './commit-messages.ts';
import { comparePublicNames } from './public-names/compare-public-names.ts';
import type { Repository } from './repository.ts';
import { editsShippedCode } from './shipped-code.ts';
import { evidenceIn } from './task/edit-shape.ts';
import { keepsAllButHints, keepsAllButTypes } from './task/kept-code.ts';
import { ABOUT_HINTS, NAMES_A_FAULT, tellsOfABug } from './task/topics.ts';
import { changedTests } from './trees.ts';

function declaresAFeature({ subject }: Message): boolean {
  const tellsOfMend = tellsOfABug(subject) || NAMES_A_FAULT.test(subject) || /\b(?:prevent|avoid)\b/i.test(subject);
  return /^\W*(?:feat|enh|deprecate\b)/i.test(subject) && !tellsOfMend;
}

/** Its author calls it a fix, and of something that was reported. */
function fixesReport({ subject, body }: Message): boolean {
  return (
    /^\W*fix/i.test(subject) &&
    /\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?):? (?:#\d|\S+\/issues\/\d)/i.test(`${subject} ${body}`)
  );
}

/** A wrong hint is a bug to callers who check types. A fix that names a checker is for the project's own sake. */
function mayFixAHint({ subject }: Message): boolean {
  const isCalledAFix = detectTaskType({ subjects: [subject] }).taskType === 'bugfix';
  return isCalledAFix && !/\b(?:mypy|pyright|ruff|flake8|\w*lint\w*|typos?)\b/i.test(subject);
}

/** Whether such a fix says that it is about hints, or edits nothing else. */
async function fixesHints(change: Change, messages: Message[]): Promise<boolean> {
  const fixes = messages.filter(mayFixAHint);
  if (fixes.some((fix) => hasFixPrefix(fix) && ABOUT_HINTS.test(fix.subject))) return true;
  return fixes.length > 0 && keepsAllButHints(change);
}

/**
 * "Add" and "Allow" start the subject of many a fix of a few lines, such as one that accepts a value which was wrongly
 * refused. A `feat:` is believed, unless it goes on to tell of what it mends. A change to types alone is never such a fix.
 */
async function isSlightFeature(change: Change, messages: Message[]): Promise<boolean> {
  if (!evidenceIn(change).isSmall || messages.some(declaresAFeature) || (await keepsAllButTypes(change))) return false;
  return (await comparePublicNames(change)).added.length === 0;
}

/**
 * Whether the change edits code that ships but adds no test, and nothing names its task, a reported fix or a fix of
 * hints was taken for a refactor, or only a word makes a feature of a small edit.
 */
export async function mayBeUntestedFix(
  { from, taskType }: DetectedTask,
  change: Change,
  repository: Repository,
): Promise<boolean> {
  if (!editsShippedCode(change)) return false;
  if (from === 'default') return !evidenceIn(change).testsMore;
  if (changedTests(change).length > 0) return false;
  const messages = messagesOf(change, repository);
  if (taskType === 'feature') return from === 'commits' && isSlightFeature(change, messages);
  if (taskType !== 'refactor' || (from !== 'files' && from !== 'commits')) return false;
  return messages.some(fixesReport) || fixesHints(change, messages);
}

/** Such a change could pass as it is taken and would fail as a fix, so a guess at its task must not decide the verdict. */
export const UNTESTED_FIX = {
  name: 'not-an-untested-fix',
  gate: true,
  metric: 'untested_fixes',
  check: 'not-an-untested-fix',
} as const;
