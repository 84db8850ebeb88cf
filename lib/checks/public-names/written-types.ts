import type { PublicName } from './names.ts';

/** Which way the values of a type go: from a caller to the library, or from the library to a caller. */
export type Flow = 'in' | 'out';

const OPENS = '([{<';
const CLOSES = ')]}>';

/** A type that holds values of another, and so is as wide or as narrow as that one. */
const CONTAINER = /^(Array<|Promise<|Iterable<|Record<string,)([^&]+)>$|^\(([^&]+)\)\[\]$|^([\w$]+)\[\]$/;

/** The alternatives of a type as it is written, each in one spelling. */
function alternativesOf(type: string): string[] {
  const bare = type
    .replace(/\s+|[;,](?=\s*[})\]])/g, '')
    .replaceAll('"', "'")
    .replace(/\bArray<(\w+)>/g, '$1[]')
    .replace(/\bReadonlyArray<(\w+)>/g, 'readonly$1[]');
  const alternatives = [''];
  let depth = 0;
  for (const mark of bare.match(/'[^']*'|=>|./g) ?? []) {
    // What follows is the result of a function, or a branch of a condition, and no alternative of the whole.
    if (depth === 0 && (mark === '=>' || mark === '?')) return [bare];
    if (mark.length === 1) depth += Number(OPENS.includes(mark)) - Number(CLOSES.includes(mark));
    if (mark === '|' && depth === 0) alternatives.push('');
    else alternatives.push(alternatives.pop() + mark);
  }
  return alternatives.filter(Boolean);
}

/** The kind of a container, and the type of what it holds. A caller may lose by any change to `any`, so that is left out. */
function contentsOf(type: string): [kind: string, held: string] | undefined {
  const [whole, kind = 'Array<', ...held] = CONTAINER.exec(type) ?? [];
  return whole && !held.includes('any') ? [kind, held.join('')] : undefined;
}

function holdsAllOf(wide: string, narrow: string): boolean {
  const [outer, inner] = [contentsOf(wide), contentsOf(narrow)];
  return outer !== undefined && outer[0] === inner?.[0] && includes(outer[1], inner[1]);
}

function includes(wide: string, narrow: string): boolean {
  const offered = alternativesOf(wide);
  if (offered.includes('void')) offered.push('undefined');
  if (offered.includes('unknown') || offered.includes('any')) return true;
  const isList = (type: string): boolean => type.endsWith('[]');
  return alternativesOf(narrow).every((each) =>
    offered.some((one) => one === each || (isList(each) && one === `readonly${each}`) || holdsAllOf(one, each)),
  );
}

/** A word with the colon that may follow it, a string, an arrow, or any other character. */
const TOKEN = /(?:readonly )?[\w$]+(?:\??:)?|'[^']*'|"[^"]*"|=>|./g;
/** In a type with one of these, even an optional property can ask more of a caller. */
const BINDS_OPTIONS = /\bRequired<|\?: ?never\b|\[\w+(?::| in )/;

/** Whether a token starts the next property, where a line's end was all that divided the two. */
function startsProperty(token: string, before: string): boolean {
  return /^[\w$'"]/.test(token) && /(?<!=)[\w$'")\]}>] $/.test(before.slice(-3));
}

/** The type `after`, less the optional properties that `before` does not have. */
function withoutNewOptions(before: string, after: string): string {
  if (BINDS_OPTIONS.test(after)) return after;
  const nameIn = (token: string): string | undefined => /([\w$]+)\??:$/.exec(token)?.[1];
  const known = new Set(before.match(TOKEN)?.map(nameIn));
  const brackets: string[] = [];
  let kept = '';
  /** How many brackets were open where the property that is being left out began. */
  let level: number | undefined;
  for (const { 0: token, index } of after.matchAll(TOKEN)) {
    const isAtLevel = brackets.length === level;
    if (isAtLevel && (token === '}' || startsProperty(token, after.slice(0, index)))) level = undefined;
    if (level === undefined && brackets.at(-1) === '{' && token.endsWith('?:') && !known.has(nameIn(token)))
      level = brackets.length;
    else if (level === undefined) kept += token;
    else if (isAtLevel && ';,'.includes(token)) level = undefined;
    if (OPENS.includes(token)) brackets.push(token);
    else if (CLOSES.includes(token)) brackets.pop();
  }
  return kept;
}

/** Whether a type still takes all that it took, where it flows in, and gives nothing new, where it flows out. */
export function isCompatible(before: string, written: string, flow: Flow | undefined): boolean {
  if (before === written) return true;
  const after = withoutNewOptions(before, written);
  // A caller may do anything with a result of `any`, and so may lose by any other type.
  if (flow !== 'in' && (before === 'any' || after === 'any')) return before === after;
  return (flow === 'out' || includes(after, before)) && (flow === 'in' || includes(before, after));
}

/** Whether a union of string literals keeps them all, and is still such a union. */
export function gainsChoices(before: string, after: string): boolean {
  const isChoice = (type: string): boolean => /^'[^']*'$/.test(type);
  return alternativesOf(before).length > 1 && alternativesOf(after).every(isChoice) && includes(after, before);
}

/** The flow of each of a module's types whose values go only one way. */
export function flowsIn({ members }: PublicName): Map<string, Flow> {
  const seen = { in: new Set<string>(), out: new Set<string>() };
  const named = new Map<string, PublicName>();
  const follow = (type: string | undefined, flow: Flow): void => {
    // The parameters of a function in a type go the other way, so all its names are taken to go both ways.
    const flows: Flow[] = type?.includes('=>') ? ['in', 'out'] : [flow];
    for (const name of type?.match(/\b[A-Z]\w*/g) ?? []) {
      for (const each of flows.filter((way) => !seen[way].has(name))) {
        seen[each].add(name);
        visit(named.get(name), each);
      }
    }
  };
  const visit = (value: PublicName | undefined, flow: Flow, depth: number = 0): void => {
    if (!value || depth > 3) return;
    follow(value.type, flow);
    for (const { type } of value.parameters ?? []) follow(type, flow === 'in' ? 'out' : 'in');
    for (const member of value.members?.values() ?? []) if (!member.isType) visit(member, flow, depth + 1);
  };
  const collect = (value: PublicName, depth: number): void => {
    for (const [name, member] of depth < 3 ? (value.members ?? []) : []) {
      if (member.isType) named.set(name.replace(/[()]/g, ''), member);
      else collect(member, depth + 1);
    }
  };
  collect({ members }, 0);
  visit({ members }, 'out');
  const only = (flow: Flow, other: Flow): [string, Flow][] =>
    [...seen[flow]].flatMap((name): [string, Flow][] => (seen[other].has(name) ? [] : [[name, flow]]));
  return new Map([...only('in', 'out'), ...only('out', 'in')]);
}
