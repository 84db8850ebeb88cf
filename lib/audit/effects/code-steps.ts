import type { Language } from '../dangers/danger.ts';
import { type Token, tokensOf } from '../dangers/tokens.ts';
import { LONGEST_VALUE, type Step } from './effect.ts';
import { isSecretName } from './services.ts';
import { type Nested, spellVariable } from './shell-steps.ts';

/** Each call reads the rest of its statement, so both are bounded. */
const LONGEST_STATEMENT = 400;
const MOST_CALLS = 12;

const HOME = /(?:^|\.)(?:home|homedir)$/;
const ENVIRONMENT = /^(?:os\.)?(?:environ|getenv)\b|^(?:process|Bun|Deno)\.env|^ENV$/;
/** The few paths that have a space in them. Any other string with one is a message or a command. */
const SPACED_PATH =
  /^\S*(?:Application Support|(?:Login|User|Web) Data|Start Menu|Local St)|^~\/(?:Documents|Desktop|Downloads|Pictures)\//;
/** A regular expression names files in order to recognise them. */
const PATTERN = /\(\?[:i=!<]|\\[sdw][*+]|\.[*+]\\\.|\\\.\(|\|\\\./;
const INTERPOLATION = /\$?\{([\w.]+)(?:\(\)|[[(]['"](\w+)['"])?[^{}]{0,80}\}/g;

const FETCHES =
  /^(?:(?:requests|httpx|aiohttp|axios|got|https?|session|net|tls|dns)\.(?:get|head|request|stream|connect|createConnection|resolve\w*|lookup)|fetch|axios|got|WebSocket)$|(?:^|\.)(?:urlopen|urlretrieve|Request|HTTPS?Connection|create_connection|gethostbyname|getaddrinfo)$/;
const SENDS =
  /^(?:requests|httpx|axios|got|\w*(?:session|client))\.(?:post|put|patch)$|(?:^|\.)(?:SMTP(?:_SSL)?|FTP|sendall|sendto|sendBeacon|upload_file\w*|put_?object)$|^s(?:ock\w*)?\.connect$/i;
const UPLOAD = /"P(?:OST|UT)"|[(,{](?:data|body)[=:,}]|^[\w.=]*(?:dns\.|socket\.|net\.|newWebSocket)/;
const RUNS =
  /(?:^|\.)(?:system|[pP]open|check_(?:call|output)|getoutput|(?:exec|spawn)(?:File)?(?:Sync|Async)?|execa)$|^(?:(?:subprocess|sp)\.)?(?:_?run(?:_?[cC]\w+)?|call|sh|shell|\$)$/;
const QUERIES = /\.(?:execute(?:script)?|query)$/;
const WRITES_FIRST =
  /(?:^|\.)(?:(?:write|append|output)(?:File|Json)(?:Sync)?|createWriteStream)$|^(?:File|Bun)\.write$/;
const WRITES_SECOND =
  /^(?:shutil|os)\.(?:copy\w*|move|symlink|rename|replace)$|(?:^|\.)(?:copyFile|cp|symlink|rename)(?:Sync)?$/;
const WRITES_ITSELF = /\.(?:write_(?:text|bytes)|symlink_to)$/;
const REMOVES = /(?:^|\.)(?:rmtree|(?:rm|rmdir|unlink)(?:Sync)?|rimraf|rm_rf)$|^os\.remove$/;
/** A string that is compared with something, or shown, is not a file that is opened. */
const ONLY_WORDS =
  /^(?:re\.|RegExp|fnmatch|print$|console\.|log|any$|all$|len$|Set$|Map$|Object\.|(?:frozen)?set$|assert|expect|self\.assert)|\.(?:test|match|search|includes|has|some|(?:starts|ends)[wW]ith|add_argument|items)$/;

/** A path that is only handed on is often an entry in a table of what to look for. These calls open one. */
const OPENS =
  /open|read|load|copy|cp(?:Sync)?$|glob|walk|listdir|iterdir|scandir|connect|Database|\.add$|\.write$|upload/i;
/** A short program has no such tables, so there a path counts wherever it goes. */
const SHORT_CODE = 2000;

/** What an expression holds: as the parts of a path, and as the words of a command. */
interface Value {
  path: string;
  words: string;
}

function isSign(token: Token | undefined, signs: string): boolean {
  return token?.type === 'sign' && token.text.length === 1 && signs.includes(token.text);
}

/** The braces of a block end a statement, and those of an object do not. Minified code joins statements with commas. */
function* statementsOf(code: string, language: Language): Generator<Token[]> {
  let tokens: Token[] = [];
  let depth = 0;
  for (const token of tokensOf(code, language)) {
    const last = tokens.at(-1);
    const opensBlock =
      language !== 'python' && isSign(token, '{') && /^(?:\)|=>|else|try|do|finally|catch)$/.test(last?.text ?? '');
    const ends =
      depth === 0 &&
      (isSign(token, language === 'javascript' ? ';},' : ';}') || (isSign(token, '\n') && !isSign(last, '=+,\\')));
    if (opensBlock || ends || tokens.length >= LONGEST_STATEMENT) {
      if (last) yield tokens;
      [tokens, depth] = [[], 0];
    } else if (!isSign(token, '\n')) {
      tokens.push(token);
      depth = Math.max(0, depth + Number(isSign(token, '([{')) - Number(isSign(token, ')]}')));
    }
  }
  if (tokens.length > 0) yield tokens;
}

function argumentsOf(tokens: readonly Token[], call: number): Token[][] {
  const all: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(call + 2)) {
    depth += Number(isSign(token, '([{')) - Number(isSign(token, ')]}'));
    if (depth < 0) break;
    if (depth === 0 && isSign(token, ',')) all.push([]);
    else all.at(-1)?.push(token);
  }
  return all;
}

function rootOf(name: string): string {
  return /^(?:(?:self|this)\.)?[\w$]*/.exec(name)?.[0] ?? '';
}

/** The statement's code, with only those strings that are one plain word. */
function textOf(tokens: readonly Token[]): string {
  const spell = ({ type, text }: Token): string =>
    type === 'name' || type === 'sign' ? text : `"${/^[\w./:-]{0,60}$/.test(text) ? text : ''}"`;
  return tokens.map(spell).join('');
}

class CodeSteps {
  readonly steps: Step[] = [];
  readonly #variables = new Map<string, Value>();
  readonly #nested: Nested;
  readonly #isShort: boolean;

  constructor(nested: Nested, isShort: boolean) {
    this.#nested = nested;
    this.#isShort = isShort;
  }

  #named(name: string, key: string | undefined): Value | undefined {
    const same = (text: string): Value => ({ path: text, words: text });
    // A program gives `homedir` a value by importing it.
    if (HOME.test(name) && (name === 'homedir' || !this.#variables.has(name))) return same('~');
    if (name === 'sys.executable') return same('python');
    if (!ENVIRONMENT.test(name)) {
      const known = this.#variables.get(rootOf(name));
      // A secret's name may have come from the environment by a way that is not followed.
      return isSecretName(name) && (known?.path ?? '$*') === '$*' ? same(`$${name}`) : known;
    }
    return same(spellVariable(/\.([A-Z][A-Z\d_]+|[a-z]+_\w+)/.exec(name)?.[1] ?? key ?? '*'));
  }

  #valueOf(tokens: readonly Token[]): Value {
    const [path, words]: [string[], string[]] = [[], []];
    for (let at = 0; at < tokens.length; at++) {
      const { type, text } = tokens[at] as Token;
      // In `require('os').homedir()` the module's name is no part of the path.
      if (type === 'name' && text === 'require' && /^(?:node:)?(?:os|path)$/.test(tokens[at + 2]?.text ?? '')) at += 3;
      else if (type === 'name' && !isSign(tokens[at + 1], '=')) {
        const hasKey = ENVIRONMENT.test(text) && isSign(tokens[at + 1], '([') && !isSign(tokens[at + 2], ')');
        const value = this.#named(text, hasKey ? tokens[at + 2]?.text : undefined);
        if (hasKey) at += 2;
        if (value?.path) path.push(value.path);
        if (value?.words) words.push(value.words);
      } else if (type === 'string' || type === 'template') {
        const held: string[] = [];
        const fill = (_: string, name: string, key?: string): string => {
          held.push(this.#named(name, key)?.path ?? '$_');
          return held.at(-1) as string;
        };
        const short = text.slice(0, LONGEST_VALUE);
        const filled = type === 'template' ? short.replace(INTERPOLATION, fill) : short;
        const isNoPath = /\s/.test(short) ? !SPACED_PATH.test(filled) : PATTERN.test(short);
        path.push(...(isNoPath ? held : [isSecretName(filled) ? `$${filled}` : filled]));
        words.push(filled);
      }
    }
    // In `HOME || USERPROFILE` the home folder is named twice.
    const joined = path
      .join('/')
      .replace(/(?<!:)\/{2,}/g, '/')
      .replace(/^(?:~\/)+~/, '~');
    return { path: joined.slice(0, LONGEST_VALUE), words: words.join(' ').slice(0, LONGEST_VALUE) };
  }

  /** The names that a statement gives a value to, and where that value starts. */
  #targetsOf(tokens: readonly Token[]): { names: Token[]; from: number; adds?: boolean } {
    const namesIn = (from: number, to?: number): Token[] =>
      tokens
        .slice(Math.max(0, from), to)
        .filter(({ type, text }) => type === 'name' && !/^(?:const|let|var)$/.test(text));
    const find = (text: RegExp): number => tokens.findIndex((token) => !token.quote && text.test(token.text));
    const [first] = tokens as [Token];
    if (first.text === 'for') return { names: namesIn(1, find(/^(?:in|of|=)$/)), from: find(/^(?:in|of|=)$/) + 1 };
    if (first.text === 'with') return { names: namesIn(find(/^as$/) + 1).slice(0, 1), from: 1 };
    if (tokens.at(-1)?.text === '=>') return { names: namesIn(-3 + tokens.length).slice(-1), from: 0 };
    if (/\.(?:append|push|extend|update|add)$/.test(first.text)) return { names: [first], from: 1, adds: true };
    const [equals, bracket] = [find(/^\+?=$/), find(/^\($/)];
    if (equals === -1 || (bracket !== -1 && bracket < equals)) return { names: [], from: 0 };
    const adds = tokens[equals]?.text === '+=' || isSign(tokens[equals - 1], ']') || first.text !== rootOf(first.text);
    return { names: namesIn(0, equals).slice(0, 1), from: equals + 1, adds };
  }

  #addCall(step: Step, tokens: readonly Token[], at: number, from: number): void {
    const call = tokens[at] as Token;
    const name = call.text;
    const argument = (place: number): Value => this.#valueOf(argumentsOf(tokens, at)[place] ?? []);
    const receiver = (): string => this.#valueOf(tokens.slice(from, at + 1)).path;
    const isMode = (place: number): boolean => /^(?:[wa]|r\+)[bt+]{0,2}$/.test(argument(place).path);
    const isAddressed = /\.(?:get|request|post|put)$/.test(name) && argument(0).path.startsWith('http');
    if (name === 'session.get' && /^\w+$/.test(argument(0).path)) return; // It is a dictionary, asked for a key.
    if (SENDS.test(name) || (isAddressed && name.includes('.p'))) step.network = 'sends';
    else if (FETCHES.test(name) || isAddressed) step.network ??= UPLOAD.test(step.text) ? 'sends' : 'fetches';
    else if (WRITES_FIRST.test(name) || (/(?:^|\.)open(?:Sync)?$/.test(name) && isMode(1)))
      step.writes.push(argument(0).path);
    else if (WRITES_ITSELF.test(name) || (name.endsWith('.open') && isMode(0))) step.writes.push(receiver());
    else if (WRITES_SECOND.test(name)) step.writes.push(argument(1).path);
    else if (REMOVES.test(name)) step.removes.push(argument(0).path || receiver());
    else if (RUNS.test(name) || QUERIES.test(name)) {
      const isList = argumentsOf(tokens, at)[1]?.[0]?.text === '[';
      const command = `${QUERIES.test(name) ? 'psql' : ''} ${argument(0).words} ${isList ? argument(1).words : ''}`;
      for (const inner of this.#nested(command, 'shell'))
        this.steps.push({ ...inner, offset: call.offset, isShown: false });
    }
  }

  statement(tokens: readonly Token[]): void {
    const [first] = tokens as [Token];
    if (tokens.slice(0, 3).some(({ text, quote }) => !quote && /^(?:def|function)$/.test(text))) {
      for (const { text } of tokens) this.#variables.delete(text);
      return;
    }
    const { names, from, adds } = this.#targetsOf(tokens);
    const value = this.#valueOf(tokens.slice(from));
    const step: Step = {
      offset: first.offset,
      text: textOf(tokens),
      uses: '',
      carries: value.path,
      writes: [],
      removes: [],
    };
    const calls = tokens.flatMap(({ type }, at) => (type === 'name' && isSign(tokens[at + 1], '(') ? at : []));
    for (const at of calls.slice(0, MOST_CALLS)) this.#addCall(step, tokens, at, from);
    const called = calls.map((at) => (tokens[at] as Token).text).filter((name) => !/^(?:if|for|in|while)$/.test(name));
    const isOnlyChanged = [...step.writes, ...step.removes].some((path) => path && value.path.startsWith(path));
    const isUsed = (name: string): boolean => !ONLY_WORDS.test(name) && (this.#isShort || OPENS.test(name));
    if (!isOnlyChanged && (step.network || called.some(isUsed))) step.uses = value.path;
    this.steps.push(step);

    // What a server answers is not what it was sent, and a module's name or a pattern is no path.
    const kept =
      step.network ||
      (called.some((name) => /^(?:require|re\.compile|RegExp)$/.test(name)) && !value.path.startsWith('~'))
        ? { path: '', words: '' }
        : value;
    for (const name of names.map(({ text }) => rootOf(text))) {
      const known = adds ? this.#variables.get(name) : undefined;
      const join = (key: keyof Value): string => `${known?.[key] ?? ''} ${kept[key]}`.trim().slice(0, LONGEST_VALUE);
      this.#variables.set(name, { path: join('path'), words: join('words') });
    }
  }
}

/** The steps of a program in Python, JavaScript or a language like them. */
export function codeSteps(code: string, language: Language, nested: Nested): Step[] {
  const reader = new CodeSteps(nested, code.length <= SHORT_CODE);
  for (const tokens of statementsOf(code, language)) reader.statement(tokens);
  return reader.steps;
}
