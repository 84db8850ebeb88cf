import { rememberedFor } from '../../core/remembered.ts';
import type { Change, ChangedFile, Side } from '../change.ts';
import { editsOf } from '../edits.ts';
import { isBuilt } from '../file-roles.ts';
import { shippedCodeOf } from '../shipped-code.ts';
import { packageOn } from '../toolchains/node.ts';
import { changedTests } from '../trees.ts';
import { unmatched } from '../unmatched.ts';
import { withoutDocstrings } from './docstrings.ts';

const NO_LOGIC = /^\s*(?:\/\/|\/?\*|#|import |from \S+ import |\} from |(?:const|let|var) [^=]+= require\()/;
const COMMENT_AT_END = /\s(?:\/\/|#) .*/;
const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\\n]|\\.)*`/g;
const PATTERN = /(?<=[(=,:] ?)\/(?:[^/\\\n]|\\.)+\//;
const VALUE = new RegExp(`${STRING.source}|${PATTERN.source}|\\b(?:\\d[\\w.]*|[Tt]rue|[Ff]alse)\\b`, 'g');
const BRANCH = /\b(?:if|elif|case|catch|except|throw|raise|and|or)\b|&&|\|\||\?\?|\?\.| \? /g;
const RAISES = /\b(?:throw|raise)\b.*/g;
const DEFINES = /\b(?:def|function|class)\b|=>|^[ \t]*(?!if|for|while|switch)[\w$]+ ?\(.{0,300}\{$/m;
const OPERATOR = /(?<= )(?:[<>]=?|[-+*/%]|[!=]=(?==? ))(?==? )/g;
/** What a string has filled in, as in `${name}`, `{name}` and `%s`. */
const PLACEHOLDER = /\$?\{[^{}]*\}|%[sdr]/g;
const PROSE = /[a-z]{2} [a-z]{2}/;
const WORD = /[\w$]+/g;
/** An edit that takes away no more words than this, and adds no more, is to one spot. */
const FEW_WORDS = 4;
const FEW_LINES = 6;
const MANY_LINES = 20;

/** The lines of `files` that the change takes from the base, or adds. */
function editedLines(change: Change, files: ChangedFile[], side: Side): string[] {
  return files.flatMap((file) => {
    const text = (file[side] && change.read(side, file[side].path)) ?? '';
    const texts = withoutDocstrings(file.path, text).split('\n');
    if (!file.change) return texts;
    return change.hunksOf(file.path).flatMap((hunk) => texts.slice(hunk[side].start - 1, hunk[side].end - 1));
  });
}

function logicOf(lines: string[]): string {
  return lines.flatMap((line) => (NO_LOGIC.test(line) ? [] : line.replace(COMMENT_AT_END, ''))).join('\n');
}

/** What an edit is made of. To mend a bug nearly always takes a new branch, operator or value, or one word for another. */
export interface EditShape {
  addsBranch: boolean;
  /** It leaves fewer sorts of error to raise, so the code may accept what it refused. */
  dropsError: boolean;
  /** It adds no branch, no operator and no value that it does not also take away. */
  rearranges: boolean;
  /** It alters the wording of messages, and nothing else. */
  rewords: boolean;
  /** A `spot` is a few words. A `rewrite` takes away more than a few, and at least half as many as it adds. */
  extent: 'spot' | 'rewrite' | 'addition';
  /** It takes away and adds only a few lines in all. */
  isSmall: boolean;
  /** It lays out many lines anew, and adds no word to them. */
  onlyReflows: boolean;
}

function extentOf(lost: string[], gained: string[]): EditShape['extent'] {
  if (lost.length > FEW_WORDS && 2 * lost.length >= gained.length) return 'rewrite';
  return gained.length > FEW_WORDS ? 'addition' : 'spot';
}

function shapeOf(change: Change, files: ChangedFile[]): EditShape {
  const [before, after] = [logicOf(editedLines(change, files, 'base')), logicOf(editedLines(change, files, 'change'))];
  const found = (pattern: RegExp, text: string): string[] => text.match(pattern) ?? [];
  const valuesIn = (text: string): string[] =>
    found(VALUE, text).map((value) => value.replace(/["`]/g, "'").replace(PLACEHOLDER, '{}'));
  const [oldCode, newCode] = [before.replace(STRING, '""'), after.replace(STRING, '""')];
  const addsBranch = found(BRANCH, newCode).length > found(BRANCH, oldCode).length;
  const [, operators] = unmatched(found(OPERATOR, oldCode), found(OPERATOR, newCode), String);
  const oldValues = new Set(valuesIn(before));
  const newValues = valuesIn(after).filter((value) => !oldValues.has(value));
  const rearranges = !addsBranch && operators.length === 0 && newValues.length === 0;
  const [lost, gained] = unmatched(found(WORD, oldCode), found(WORD, newCode), String);
  const extent = extentOf(lost, gained);
  const lines = found(/^.*\S/gm, `${before}\n${after}`).length;
  return {
    addsBranch,
    dropsError: new Set(found(RAISES, after)).size < new Set(found(RAISES, before)).size,
    rearranges,
    rewords: oldCode === newCode && newValues.length > 0 && newValues.every((value) => PROSE.test(value)),
    extent,
    isSmall: lines <= FEW_LINES,
    onlyReflows: rearranges && extent === 'spot' && gained.length === 0 && lines > MANY_LINES,
  };
}

/** What the files show: the shape of the edit to the code that ships, and what became of the tests. */
export interface Evidence extends EditShape {
  /** The tests have a new case or a new value. An edit that only keeps them in step with the code does not count. */
  testsMore: boolean;
  /** The comments that the change adds to the code that ships. */
  comments: string;
  /** The packages that the code no longer depends on. */
  droppedPackages: string[];
}

function droppedPackagesOf(change: Change): string[] {
  const kept = packageOn('change', change).dependencies ?? {};
  return Object.keys(packageOn('base', change).dependencies ?? {}).filter((name) => !Object.hasOwn(kept, name));
}

/** The fixed words of each error that the change adds to the code that ships. */
export function newErrorMessages(change: Change): string[] {
  const messagesOn = (side: Side): string[] => {
    const code = logicOf(editedLines(change, shippedCodeOf(change), side)).replace(/\(\n\s*/g, '(');
    const texts = (code.match(RAISES) ?? []).flatMap((statement) => statement.match(STRING) ?? []);
    return texts.flatMap((text) => text.slice(1, -1).split(PLACEHOLDER)).filter((words) => /\w{4}/.test(words));
  };
  const old = new Set(messagesOn('base'));
  return messagesOn('change').filter((words) => !old.has(words));
}

/** Whether a function that was there on the base raises an error in one more place. */
export function addsErrorToOldCode(change: Change): boolean {
  const edits = shippedCodeOf(change).flatMap((file) => editsOf(file, change));
  return edits.some(({ before, after }) => {
    const added = logicOf(after);
    return added.match(RAISES) && !DEFINES.test(added) && !logicOf(before).match(RAISES);
  });
}

/** A committed build repeats each edit of its source, and would make a small edit look like a large one. */
function handWrittenCodeOf(change: Change): ChangedFile[] {
  const shipped = shippedCodeOf(change);
  const sources = shipped.filter(({ path }) => !isBuilt(path));
  return sources.length > 0 ? sources : shipped;
}

/** Finding the task and doubting it both ask, so the edit is read once. */
export const evidenceIn = rememberedFor((change: Change): Evidence => {
  const shipped = handWrittenCodeOf(change);
  const tests = shapeOf(change, changedTests(change));
  const comments = editedLines(change, shipped, 'change').filter((line) => /^\s*(?:\/\/|#) /.test(line));
  return {
    ...shapeOf(change, shipped),
    testsMore: !tests.rearranges || tests.extent === 'addition',
    comments: comments.join('\n'),
    droppedPackages: droppedPackagesOf(change),
  };
});
