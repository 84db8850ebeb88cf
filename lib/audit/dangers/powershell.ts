import type { DangerKind, Tracer } from './danger.ts';
import { dangerOfRunning, MARK, marksOf } from './marks.ts';
import { isCredential, isEverything } from './places.ts';
import { type Token, tokensOf } from './tokens.ts';

const SOURCES: [RegExp, string][] = [
  [/^(?:iwr|irm|curl|wget|invoke-(?:webrequest|restmethod))(?:\.exe)?$|\.download(?:string|data)$/, MARK.download],
  [/::frombase64string$/, MARK.decoded],
  [/sockets\.tcpclient$/, MARK.socket],
];
const EVALUATES = /^(?:iex|invoke-expression|(?:system\.management\.automation\.)?scriptblock)$/;
const SHELL = /^(?:powershell|pwsh|cmd|bash|sh)(?:\.exe)?$/;
const DELETES = /^(?:remove-item|ri|rm|rd|rmdir|del)$/;
const HOME = /^(?:~|\$home|\$env:userprofile|\$env:home|%userprofile%)(?=[\\/]|$)/i;

/** Statements end at a new line or `;`, unless a pipe, a backtick or an open bracket carries them on. */
function* statementsOf(text: string): Generator<Token[]> {
  let statement: Token[] = [];
  let depth = 0;
  for (const token of tokensOf(text, 'powershell')) {
    const sign = token.type === 'sign' ? token.text : '';
    if (sign === '(' || sign === ')') depth = Math.max(0, depth + (sign === '(' ? 1 : -1));
    if (!/^[\n;]$/.test(sign)) statement.push(token);
    else if (depth === 0 && !/^[|`^]$/.test(statement.at(-1)?.text ?? '')) {
      yield statement;
      statement = [];
    }
  }
  yield statement;
}

/** The words of a statement, with the parts of a path that `Join-Path` or `+` puts together as one. */
function pathsIn(statement: readonly Token[]): string[] {
  const paths: string[] = [];
  let isJoining = false;
  let isAdding = false;
  for (const { text, quote } of statement) {
    const bare = quote ? '' : text.toLowerCase();
    const word = text.replace(HOME, MARK.home);
    if (/^(?:join-path|[)|])$/.test(bare)) {
      isJoining = bare === 'join-path';
      paths.push('');
    } else if (isJoining && !bare.startsWith('-')) {
      // Named arguments come in any order, and the home folder is always the first part.
      const parts = [paths.pop() || [], word].flat();
      paths.push((word.startsWith(MARK.home) ? parts.toReversed() : parts).join('/'));
    } else if (!isJoining && bare !== '+') paths.push(isAdding ? `${paths.pop()}${word}` : word);
    isAdding = bare === '+';
  }
  return paths;
}

/** Follows PowerShell or a batch file a statement at a time. */
export function tracePowerShell(text: string, tracer: Tracer): string {
  const variables = new Map<string, string>();
  let connected = false;
  for (const statement of statementsOf(text)) {
    const names = statement.filter(({ type }) => type === 'name').map((token) => token.text.toLowerCase());
    const [first = ''] = names;
    const offset = statement[0]?.offset ?? 0;
    if (first === 'rem' || first.startsWith('::')) continue;
    const paths = pathsIn(statement);
    const reads = names.some((name) => /^(?:get-content|gc|cat|type|-infile)$|::readall|\.uploadfile$/.test(name));
    const sources = names.map((name) => SOURCES.find(([pattern]) => pattern.test(name))?.[1] ?? '');
    const recalled = names.map((name) => variables.get(name.split('.', 1)[0] ?? '') ?? '');
    const marks = marksOf(
      [...sources, ...recalled, reads && paths.some(isCredential) ? MARK.credentials : ''].join(''),
    );
    connected ||= marks.includes(MARK.socket);
    if (first.startsWith('$') && statement[1]?.text === '=') variables.set(first, marks);

    const sends = sources.includes(MARK.download) || names.some((name) => /\.upload\w+$/.test(name));
    const danger = dangerOf(names, paths, connected ? MARK.socket : marks, statement);
    if (danger) tracer.report(danger, offset);
    else if (sends && marks.includes(MARK.credentials)) tracer.report('credentials', offset);
    else if (names.some((name) => SHELL.test(name) || EVALUATES.test(name))) {
      for (const { quote, text: program } of statement) if (quote) tracer.run('powershell', program, offset);
    }
  }
  return '';
}

function dangerOf(names: string[], paths: string[], marks: string, statement: Token[]): DangerKind | undefined {
  const pipesToShell = statement.some(({ text }, at) => SHELL.test(text) && statement[at - 1]?.text === '|');
  if (pipesToShell || names.some((name) => EVALUATES.test(name))) return dangerOfRunning(marks);
  if (names.some((name) => SHELL.test(name)) && names.some((name) => /^-(?:e|ec|enc|encodedcommand)$/.test(name))) {
    return 'decoded';
  }
  const recurses = names.some((name) => /^(?:-r|-rf|-recurse|\/s)$/.test(name));
  return recurses && DELETES.test(names[0] ?? '') && paths.some(isEverything) ? 'deletion' : undefined;
}
