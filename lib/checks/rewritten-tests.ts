import { groupBy } from '../core/lists.ts';
import { rememberedFor } from '../core/remembered.ts';
import type { Change } from './change.ts';
import { type Edit, editsOf } from './edits.ts';
import { changedTests } from './trees.ts';
import { unmatched } from './unmatched.ts';

const EXPECTS_AN_ERROR =
  /\b(?:raises|assertRaises\w*|(?<!not\.(?:to\.)?)(?:throws?|toThrow\w*)|throwsAsync|rejects)[(.]/;
/** A call with arguments, and with no other call among them. */
const CALL = /(?<![\w$])[\w$]{1,80}\([^()\n]{1,300}\)/g;

function opensBlockForError(line: string = ''): boolean {
  return EXPECTS_AN_ERROR.test(line) && /[:{(>]\s*$/.test(line);
}

/** The text with the arguments of each call of `name` left out. */
function withoutArguments(text: string, name: string): string {
  const [first = '', ...calls] = text.split(new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}\\(`));
  const rests = calls.map((call) => {
    let depth = 1;
    const end = [...call.matchAll(/[()]/g)].find(([mark]) => {
      depth += mark === '(' ? 1 : -1;
      return depth === 0;
    });
    return call.slice(end?.index ?? call.length);
  });
  return [first, ...rests].join(`${name}(`);
}

/** Whether a line of `before` comes back in `after` with other arguments for `name`, and with all else the same. */
export function rewritesCall(before: string[], after: string[], name: string): boolean {
  const kept = new Set(after.map((line) => line.trim()));
  const now = new Set([...kept].map((line) => withoutArguments(line, name)));
  return before.some((line) => !kept.has(line.trim()) && now.has(withoutArguments(line.trim(), name)));
}

/** Each run of lines that the change edits in a test of the base. */
const editsOfTests = rememberedFor((change: Change): Edit[] =>
  changedTests(change).flatMap((file) => editsOf(file, change)),
);

/** How many lines of the base's tests the change replaces with others. */
export function countRewrittenLines(change: Change): number {
  return editsOfTests(change).reduce((sum, { before, after }) => sum + Math.min(before.length, after.length), 0);
}

/** The lines that the change takes out of the base's tests, or replaces. */
export function lostTestLines(change: Change): string[] {
  return editsOfTests(change).flatMap(({ before }) => before.filter((line) => line.trim()));
}

/** Whether any of those lines calls a name with an underscore, so that its test may be of internals. */
export function losesPrivateCalls(change: Change): boolean {
  return lostTestLines(change).some((line) => /\b_\w+[.(]/.test(line));
}

/**
 * Those of the functions `names` whose calls the change rewrites in its tests. A fix corrects what a test expects of a
 * call. Where a test must make another call to get the same result, so must every caller.
 */
export function rewrittenCalls(change: Change, names: string[]): string[] {
  return names.filter((name) => editsOfTests(change).some(({ before, after }) => rewritesCall(before, after, name)));
}

/** The calls with arguments that a test expected a result of, and now expects an error of. */
export function refusedCalls(change: Change): string[] {
  const callsIn = (line: string): string[] => line.match(CALL) ?? [];
  return editsOfTests(change).flatMap(({ file, before, after }) => {
    if (before.some((line) => EXPECTS_AN_ERROR.test(line))) return [];
    // The call is on the line that expects the error, or opens the block under it.
    const refused = after.filter((line, at) => EXPECTS_AN_ERROR.test(line) || opensBlockForError(after[at - 1]));
    const accepted = after.filter((line) => !refused.includes(line)).flatMap(callsIn);
    const old = before.flatMap(callsIn);
    const calls = refused.flatMap(callsIn).filter((call) => old.includes(call) && !accepted.includes(call));
    return calls.map((call) => `${file}: ${call} gave a result, and now gives an error`);
  });
}

/** The classes of error that a test expected, where it now expects another. */
export function replacedErrors(change: Change): string[] {
  const classesIn = (lines: string[]): string[] =>
    lines.flatMap((line) => (EXPECTS_AN_ERROR.test(line) && line.match(/\b[A-Z]\w*(?:Error|Exception)\b/g)) || []);
  return editsOfTests(change).flatMap(({ file, before, after }) => {
    const [old, now] = [classesIn(before), classesIn(after)];
    const [lost, fresh] = [old.find((name) => !now.includes(name)), now.find((name) => !old.includes(name))];
    return lost && fresh ? `${file}: what raised ${lost} now raises ${fresh}` : [];
  });
}

/** What an assertion is about, and the first character of a value that it spells out as the expected one. */
const EXPECTED_VALUE =
  /(?:[eE]quals?\(|\bis\(|\bexpect\(|\bassert )([\w$][\w$.[\]'"]{0,200}(?:\([^()\n]{0,200}\))?)(?:,| ==|\)\.(?:to(?:Be|(?:Strict)?Equal)|to(?:\.deep)?\.(?:equal|eql))\()\s{0,40}([["'`{\d])/g;

function expectedTypesIn(lines: string[]): { subject: string; type: string }[] {
  return [...lines.join('\n').matchAll(EXPECTED_VALUE)].map(([, subject = '', start = '']) => ({
    subject,
    type: { '[': 'a list', '{': 'an object' }[start] ?? (/\d/.test(start) ? 'a number' : 'a text'),
  }));
}

/** The results that a test expected to be of one type, and now expects to be of another. Those of private names are left out. */
export function retypedResults(change: Change): string[] {
  return editsOfTests(change).flatMap(({ file, before, after }) => {
    const expected = groupBy(expectedTypesIn(after), ({ subject }) => subject);
    return expectedTypesIn(before).flatMap(({ subject, type }) => {
      const now = expected.get(subject) ?? [];
      const isRetyped = now.length > 0 && !now.some((each) => each.type === type) && !/\b_/.test(subject);
      return isRetyped ? `${file}: ${subject} was ${type}, and is now ${now[0]?.type}` : [];
    });
  });
}

const LITERAL = /(["'`])((?:\\.|(?!\1)[^\\])*)\1|\b\d+(\.\d+)?\b/g;
/** A field, a flag or a choice, which callers depend on by its spelling. */
const MAY_BE_A_NAME = /^-{0,2}[a-z_$][\w$.-]*$/i;

/** A line with each number and each text made the same as any other of its type. */
function withoutValues(line: string): string {
  return line.trim().replace(LITERAL, (whole: string, quote?: string, text: string = '', fraction?: string) => {
    if (!quote) return fraction ? '0.0' : '0';
    return MAY_BE_A_NAME.test(text) ? whole : "''";
  });
}

/** Whether each line that the tests lose comes back with other values of the same types, and some line does. */
export function replacesOnlyValues(change: Change): boolean {
  const edits = editsOfTests(change).filter(({ before }) => before.length > 0);
  const isKept = ({ before, after }: Edit): boolean => unmatched(before, after, withoutValues)[0].length === 0;
  return edits.length > 0 && edits.every(isKept) && changedTests(change).every((file) => file.change);
}
