import { detectTaskType } from '../resolve/task-type.ts';
import { addedLines } from './added-lines.ts';
import type { Change, Side } from './change.ts';
import { type Message, messagesOf, squashedSubjectsIn } from './commit-messages.ts';
import { comparesValues, endsInError, isHarmless, mayBeRefusal } from './failure-kinds.ts';
import type { Failure } from './formats/test-output.ts';
import { lostAttributes } from './lost-attributes.ts';
import { isForWantOfAName } from './missing-on-base.ts';
import { comparePublicNames } from './public-names/compare-public-names.ts';
import { type Differences, joinDifferences, noDifferences } from './public-names/names.ts';
import {
  countRewrittenLines,
  losesPrivateCalls,
  lostTestLines,
  refusedCalls,
  replacedErrors,
  replacesOnlyValues,
  retypedResults,
  rewrittenCalls,
} from './rewritten-tests.ts';
import { DROPS_A_RUNTIME } from './runtime.ts';
import { editsShippedCode, shippedCodeOf } from './shipped-code.ts';
import { addsErrorToOldCode, newErrorMessages } from './task/edit-shape.ts';
import { keepsItsCode } from './task/kept-code.ts';
import { breaksInReleaseNotes } from './task/release-notes.ts';
import { tellsOfABug } from './task/topics.ts';
import { describeFailure, failureNames, runTests } from './test-run.ts';
import { BASE, CHANGE, changedTests, editsOldTests } from './trees.ts';
import type { Inputs, Workbench } from './workbench.ts';

type Subject = Pick<Inputs, 'change' | 'repository'>;

const DECLARES_A_TEST =
  /^[ \t]*(?:(?:async )?def test|(?:it|test)(?:\.(?:each|serial|concurrent))?\(|func Test|#\[test\])/gm;
/** As Conventional Commits has it, in a subject or in a footer. Some put the mark before the scope. */
const DECLARES_A_BREAK = /^\w+(?:(?:\([^)]*\))?!|!\([^)]*\)):|^\W*breaking\b/i;
const BREAK_IN_FOOTER = /^BREAKING[ -]CHANGES?:.*/gm;
const TAKES_AWAY = /(?:^|: )(?:remov|drop|disallow|forbid|reject|refus|switch)|\bno longer\b/i;
const NOW_REFUSES = /\bnow (?:throws|raises|rejects|refuses|requires)\b/i;
const TIGHTENS = /\b(?:validat\w+|enforc\w+|stricter|reject\w*|disallow\w*|forbid\w*)/i;
const ON_REQUEST = /\b(?:option\w*|opt-in|strict|mode|flag|setting)\b/i;
const REFUSES = /\b(?:throw|raise|assert)\b/;
const NAMES_SUPPORT = /\bsupport(?: (?:for|from|of)\b|$)/i;
const ALTERS = /\bbreaking\b|(?:^|: )(?:chang|replac|requir)/i;
/** A fix corrects a few expectations. One that corrects this many has changed what callers have come to rely on. */
const MANY = 15;
const UNCAUGHT = /^\w*Error\b|^ +at .{1,500}:\d+:\d+/m;

function declaresBreak({ subject, body }: Message): boolean {
  const footers = body.match(BREAK_IN_FOOTER) ?? [];
  const declarations = [DECLARES_A_BREAK.test(subject) && footers.length === 0 ? subject : [], footers].flat();
  return declarations.some((text) => !DROPS_A_RUNTIME.test(text));
}

/** The commits that say outright that they break the code that ships, other than by giving up an old runtime. */
function declaredBreaks({ repository, change }: Subject): string[] {
  return messagesOf(change, repository)
    .filter(declaresBreak)
    .map(({ subject }) => `The commit "${subject}" says that it breaks callers`);
}

function namesAFeature(subject: string): boolean {
  const { taskType, from } = detectTaskType({ subjects: [subject] });
  return taskType === 'feature' && from === 'commits';
}

/** The commits that say that what worked now gives an error. A fix may well do so, but a new feature has no cause to. */
function newRefusals(change: Change, messages: Message[]): string[] {
  const tightens = (subject: string): boolean =>
    TIGHTENS.test(subject) && !ON_REQUEST.test(subject) && namesAFeature(subject) && addsErrorToOldCode(change);
  return messages
    .filter(({ subject }) => (NOW_REFUSES.test(subject) || tightens(subject)) && !tellsOfABug(subject))
    .map(({ subject }) => `The commit "${subject}" says that what worked now gives an error`);
}

/** The release notes that say so. A release that only sets the version tells of earlier changes. */
async function notedBreaks(change: Change): Promise<string[]> {
  const entries = breaksInReleaseNotes(change).filter((entry) => !DROPS_A_RUNTIME.test(entry));
  if (entries.length === 0 || (await keepsItsCode(change))) return [];
  return entries.map((entry) => `The release notes call this a break: ${entry}`);
}

/** What the author's words and the edits of the tests show to be a break, with no need to run anything. */
async function evidentBreaks(subject: Subject): Promise<string[]> {
  const { change } = subject;
  if (!editsShippedCode(change)) return [];
  return [...declaredBreaks(subject), ...(await notedBreaks(change)), ...refusedCalls(change)];
}

/** The edits of the tests that every caller must make too, if the tests fail without them. */
async function editsForCallers({ change }: Subject): Promise<string[]> {
  const calls = rewrittenCalls(change, (await comparePublicNames(change)).reshaped);
  return [...calls.map((name) => `The tests' calls of ${name} had to be rewritten`), ...replacedErrors(change)];
}

function rewritesMany(change: Change): boolean {
  return editsShippedCode(change) && countRewrittenLines(change) >= MANY;
}

/** Whether there is cause to look for a break in a change of any task. It runs nothing. */
export async function signalsBreak(subject: Subject): Promise<boolean> {
  if (rewritesMany(subject.change)) return true;
  return (await evidentBreaks(subject)).length > 0 || (await editsForCallers(subject)).length > 0;
}

function countTests(change: Change, side: Side): number {
  const texts = changedTests(change).map((file) => (file[side] && change.read(side, file[side].path)) ?? '');
  return texts.join('\n').match(DECLARES_A_TEST)?.length ?? 0;
}

/** Many a change edits a test to add to it, so an edit counts only where the commits take something away or alter it. */
function mayDropTests(change: Change, messages: Message[]): boolean {
  if (countTests(change, 'change') < countTests(change, 'base')) return true;
  return editsOldTests(change) && messages.some(({ subject }) => TAKES_AWAY.test(subject) || ALTERS.test(subject));
}

function namesNoTask(messages: Message[]): boolean {
  const subjects = messages.map(({ subject }) => subject);
  return (
    subjects.length > 0 &&
    detectTaskType({ subjects }).from === 'default' &&
    !messages.some(({ body }) => tellsOfABug(body))
  );
}

/** Every call still gives a result, and the tests expect new values of a few of them. That is how a fix looks. */
function onlyCorrectsResults(change: Change, failures: Failure[]): boolean {
  const refusesMore = shippedCodeOf(change).some(({ path }) =>
    addedLines(change, path).some((line) => REFUSES.test(line)),
  );
  return !refusesMore && replacesOnlyValues(change) && failures.length < MANY && failures.every(comparesValues);
}

/** Whether a test ends in an error that the edited code words itself, so the code now refuses what the test gave it. */
function isRefusedBy(change: Change, failure: Failure): boolean {
  const [, words] = /\b[A-Z]\w*Error: ([\w ]{12,80})/.exec(failure.detail) ?? [];
  if (!words || !mayBeRefusal(failure) || losesPrivateCalls(change)) return false;
  return shippedCodeOf(change).some(({ path }) => change.read('change', path)?.includes(words.trim()));
}

/** Whether a commit says that it takes something away. One that was squashed into another must name what it was for callers. */
function admitsLoss(message: Message): boolean {
  const squashed = squashedSubjectsIn(message).filter((subject) => NAMES_SUPPORT.test(subject));
  return [message.subject, ...squashed].some((subject) => TAKES_AWAY.test(subject) && !DROPS_A_RUNTIME.test(subject));
}

async function failingTestsOfBase(bench: Workbench): Promise<Failure[]> {
  const { green, totals, output } = await runTests(bench, { code: 'change', tests: 'base' });
  if (green) return [];
  const own = await runTests(bench, CHANGE);
  // An error outside any test, as in the body of a `describe`, ends the run with no test named.
  const hasCrashed = own.green && !totals?.failures.length && UNCAUGHT.test(output);
  const failures = hasCrashed ? [{ name: 'tests', detail: output, unloaded: false }] : (totals?.failures ?? []);
  const stillFailing = failureNames(own);
  const suspects = failures.filter((failure) => !stillFailing.has(failure.name) && !isHarmless(failure));
  if (suspects.length === 0) return [];
  // A test that failed on the base in the same way shows nothing that the change took away.
  const old = new Set((await runTests(bench, BASE)).totals?.failures.map(describeFailure));
  return suspects.filter((failure) => failure.isSuite || !old.has(describeFailure(failure)));
}

/**
 * A change can take away what callers rely on and keep every name. Its author then deletes or rewrites the tests of it,
 * so the base's tests are run against the changed code. Such a test may be about internals, so its failure proves a
 * break only with the author's word that something is taken away, with an edit that callers must make too, or where it
 * ends in an error that the edited code raises.
 */
export async function droppedBehaviour(bench: Workbench): Promise<Differences> {
  const { change, repository, commands } = bench.inputs;
  if (!editsShippedCode(change)) return noDifferences();
  const [messages, rewritten] = [messagesOf(change, repository), await editsForCallers(bench.inputs)];
  const found = {
    ...noDifferences(),
    breaks: await evidentBreaks(bench.inputs),
    doubts: newRefusals(change, messages),
  };
  const mayDrop = rewritten.length > 0 || mayDropTests(change, messages);
  const isUnexplained = editsOldTests(change) && namesNoTask(messages);
  if (!commands.test || !(mayDrop || isUnexplained || lostTestLines(change).length > 0)) return found;
  const failures = await failingTestsOfBase(bench);
  if (failures.length === 0) return found;
  found.breaks.push(...rewritten);
  found.doubts.push(...retypedResults(change));
  const newErrors = newErrorMessages(change);
  const isAdmitted = messages.some(admitsLoss);
  const isSuspect =
    mayDrop ||
    (isUnexplained && !onlyCorrectsResults(change, failures)) ||
    (rewritesMany(change) && failures.length >= MANY);
  for (const failure of failures) {
    const text = `The change no longer passes the base's ${describeFailure(failure)}`;
    const isRefused = endsInError(failure, newErrors) || isRefusedBy(change, failure);
    if (isRefused || (isAdmitted && !isForWantOfAName(failure))) found.breaks.push(text);
    else if (isSuspect || mayBeRefusal(failure)) found.doubts.push(text);
    else found.notes.push(`${text}. That alone is no break of the API`);
  }
  return joinDifferences([lostAttributes(change), found]);
}
