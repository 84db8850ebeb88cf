import { readSql } from './sql.ts';
import type { Step } from './step.ts';

export interface Call {
  /** What it is called on: `op` in `op.drop_table()`. */
  owner: string;
  name: string;
  offset: number;
  end: number;
  text: string;
  /** Its text with the strings and comments blanked, so that words in them are not taken for code. */
  code: string;
  /** An argument's text, by keyword or else by position. */
  argument(keyword: string, position?: number): string | undefined;
}

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const STRING_OR_COMMENT = new RegExp(`${STRING.source}|#.*`, 'g');

/** The same length as `source`. A string becomes `"    "`, and a comment spaces. */
export function codeOf(source: string): string {
  return source.replace(STRING_OR_COMMENT, (text) =>
    text.startsWith('#') ? ' '.repeat(text.length) : `"${' '.repeat(text.length - 2)}"`,
  );
}

/** The start and end of each argument of the call whose bracket opens at `open`. */
function argumentSpans(code: string, open: number): [start: number, end: number][] {
  const spans: [number, number][] = [];
  for (let at = open, start = open + 1, depth = 0; at < code.length; at++) {
    const character = code.charAt(at);
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    if (depth === 0 || (depth === 1 && character === ',')) {
      spans.push([start + Math.max(0, code.slice(start, at).search(/\S/)), at]);
      start = at + 1;
    }
    if (depth === 0) break;
  }
  return spans;
}

/** The calls of the functions with these names, in order. */
export function callsIn(source: string, names: string[]): Call[] {
  const code = codeOf(source);
  const pattern = new RegExp(`(?<!\\w|def )(?:(\\w+)\\.)?(${names.join('|')}) *\\(`, 'g');
  return [...code.matchAll(pattern)].map(({ 0: lead, 1: owner = '', 2: name = '', index: offset }) => {
    const spans = argumentSpans(code, offset + lead.length - 1);
    const end = (spans.at(-1)?.[1] ?? code.length) + 1;
    const given = spans.map(([from, to]) => {
      const [prefix = '', keyword] = /^(\w+)\s*=\s*/.exec(code.slice(from, to)) ?? [];
      return { keyword, value: source.slice(from + prefix.length, from + code.slice(from, to).trimEnd().length) };
    });
    const argument = (keyword: string, position: number = -1): string | undefined =>
      (given.find((each) => each.keyword === keyword) ?? given.filter((each) => !each.keyword)[position])?.value;
    return { owner, name, offset, end, text: source.slice(offset, end), code: code.slice(offset, end), argument };
  });
}

/** A name given as a string, as a key for comparing tables. */
export function nameIn(argument: string | undefined): string | undefined {
  return argument?.replace(/["']/g, '').toLowerCase();
}

export function stepOf({ text, offset }: Call, kind: Step['kind'], table?: string): Step {
  return { kind, table, text, offset };
}

/** The steps of the SQL in one of a call's arguments. */
export function embeddedSql(call: Call, argument: string = ''): Step[] {
  const code = codeOf(argument);
  if (code.endsWith('.noop')) return [];
  const pieces = [...argument.matchAll(STRING)].map(([text]) => text.replace(/^("""|'''|["'])|("""|'''|["'])$/g, ''));
  const steps = readSql(pieces.join(code.startsWith('[') ? ';' : '').replaceAll('\\n', ' '));
  const isLiteral = pieces.length > 0 && !/\bf"|[%+]|\.format\(/.test(code);
  return [...steps.map((step) => ({ ...step, offset: call.offset })), ...(isLiteral ? [] : [stepOf(call, 'dynamic')])];
}
