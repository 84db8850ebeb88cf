import { unescapeAnsi } from '../../syntax/shell.ts';
import { Calls, evaluates, startsProgram } from './code-calls.ts';
import { builtInValue, entryValue, isDownload, memberValue } from './code-values.ts';
import type { Language, Tracer } from './danger.ts';
import { MARK, marksOf } from './marks.ts';
import { type Token, tokensOf } from './tokens.ts';

/** What is between a pair of brackets, or the whole program. */
interface Frame {
  opener: string;
  /** The name before the bracket, and the value that it belongs to. */
  callee: string;
  receiver: string;
  offset: number;
  firstToken: number;
  /** The values before each comma. */
  entries: string[];
  /** The expression being read is `done` followed by `operand`. */
  done: string;
  operand: string;
  /** The variable that the expression goes to. */
  target?: string;
  /** A variable whose type is being read, as in `command: str = ...`. */
  typed?: string;
  /** A call that hands a download to its callback. */
  downloading: boolean;
  /** The names since that call's last comma. They are parameters if a function's body follows. */
  parameters?: string[];
  /** What those parameters hide until the call ends, or the declarations of a block until it does. */
  hidden?: Map<string, string | undefined>;
  locals: string[];
}

/** Separates the entries of a list that is kept in one value. */
const NEXT_ENTRY = '\ufddf';
/** A longer bracket is a module or a function body, whose result is none of the things done inside it. */
const LONGEST_EXPRESSION = 200;
const KEYWORD = /^(?:await|new|const|let|var|my|return|async|with|yield|True|False|None|true|false)$/;
const WHOLE_ENVIRONMENT = /^(?:process\.env|os\.environ(?:\.copy|\.items)?)$/;
const REDIRECTS_TO_SOCKET = /\bdup2\s?\(|\bstdin\s?=\s?\w{1,30}\.fileno|STDIN\W{1,6}>&|<&(?:3|%d)|\.reopen\(/;

/** Follows where the values of a program come from and go to, in one pass over its tokens. */
export function traceCode(text: string, language: Language, tracer: Tracer, input: string): string {
  const trace = new CodeTrace(text, language, tracer, input);
  let token: Token | undefined;
  for (const next of tokensOf(text, language)) {
    if (token) trace.read(token, next);
    token = next;
  }
  if (token) trace.read(token, { type: 'sign', text: '\n', offset: text.length });
  const { shellOffset, connects } = trace;
  if (connects && shellOffset !== undefined && REDIRECTS_TO_SOCKET.test(text))
    tracer.report('reverse-shell', shellOffset);
  return trace.printed;
}

function newFrame(opener: string, offset: number, firstToken: number): Frame {
  return {
    opener,
    callee: '',
    receiver: '',
    offset,
    firstToken,
    entries: [],
    done: '',
    operand: '',
    target: undefined,
    typed: undefined,
    downloading: false,
    parameters: undefined,
    hidden: undefined,
    locals: [],
  };
}

function handsOnDownload({ callee, receiver }: Frame): boolean {
  if (receiver.includes(MARK.download)) return /\.(?:then|on|once)$/.test(callee);
  return /^https?\.(?:get|request)$/.test(/^https?$/.test(receiver) ? callee.replace(/^[\w$]*/, receiver) : callee);
}

class CodeTrace {
  connects = false;
  /** Where it starts a shell that waits for commands. */
  shellOffset: number | undefined;
  printed = '';
  readonly #language: Language;
  readonly #tracer: Tracer;
  readonly #input: string;
  readonly #calls: Calls;
  readonly #variables = new Map<string, string>();
  /** What was imported under another name. */
  readonly #aliases = new Map<string, string>();
  /** What was passed on or returned whole since it was declared. Whatever receives it most often gives it the same name. */
  readonly #handedOn = new Set<string>();
  readonly #outer: Frame[] = [];
  #frame = newFrame('{', 0, 0);
  #previous: Token | undefined;
  /** The function that was defined last. Its name is given the value that it returns. */
  #function: string | undefined;
  #count = 0;

  constructor(text: string, language: Language, tracer: Tracer, input: string) {
    this.#calls = new Calls(text, language, tracer);
    this.#language = language;
    this.#tracer = tracer;
    this.#input = input && marksOf(input);
  }

  read(token: Token, next: Token): void {
    this.#count++;
    if (token.type === 'name') this.#name(token, next);
    else if (token.type === 'sign') this.#sign(token, next);
    else this.#push(token.type === 'pattern' ? MARK.unknown : this.#text(token));
    this.#previous = token;
  }

  #name({ text: name, offset }: Token, next: Token): void {
    const frame = this.#frame;
    const sign = next.type === 'sign' ? next.text : '';
    if (/^(?:def|function)$/.test(this.#previous?.text ?? '')) this.#function = name;
    if (name === 'return') frame.target = this.#function;
    if (name === 'as') this.#alias(next);
    if (KEYWORD.test(name) || name === 'as') return;
    frame.parameters?.push(name);
    if (sign === ':' && this.#declares(name)) frame.typed = name;
    if (name === 'socket' && sign === '(') this.connects = true;
    if (frame.downloading && sign === ')' && evaluates(name, this.#language)) this.#tracer.report('download', offset);
    if (this.#previous?.text === 'as') {
      // In TypeScript the name is a type's, or an import's alias.
      if (this.#language !== 'javascript') this.#variables.set(name, frame.operand);
    } else if (/^[:+]?=$/.test(sign)) this.#assignTo(name, sign === '+=');
    else if (sign === ':' && frame.opener === '{' && this.#outer.length > 0) return;
    else if (!/^(?:\.|::|->)/.test(name)) this.#push(this.#valueOf(name, sign));
    else if (sign !== '(') frame.operand = memberValue(name, frame.operand);
    // Ruby and Perl call without brackets.
    if (next.quote && /^(?:ruby|perl)$/.test(this.#language) && startsProgram(name)) {
      this.#tracer.run('shell', next.text, offset);
    }
  }

  #alias(alias: Token): void {
    const original = this.#previous;
    if (original?.type === 'name' && !this.#variables.has(original.text)) this.#aliases.set(alias.text, original.text);
  }

  /** Whether a name before a colon is a variable with a type, as against a key, a label or a keyword. */
  #declares(name: string): boolean {
    const before = this.#previous?.text ?? '\n';
    if (this.#language !== 'python') return /^(?:const|let|var)$/.test(before);
    return this.#outer.length === 0 && /^[\n;]$/.test(before) && !/^(?:else|try|except|finally)$/.test(name);
  }

  #assignTo(name: string, appends: boolean): void {
    const frame = this.#frame;
    const isOption = this.#language === 'python' && frame.opener === '(';
    if (isOption) return;
    if (this.#language === 'javascript' && frame.opener === '{' && /^(?:const|let)$/.test(this.#previous?.text ?? '')) {
      this.#hide(name);
      this.#handedOn.delete(name);
    }
    this.#aliases.delete(name);
    frame.target = name;
    frame.done = '';
    frame.operand = appends ? this.#valueOf(name, '') : '';
  }

  #valueOf(name: string, sign: string): string {
    const [head = ''] = name.split(/\??\.|->/, 1);
    const value = this.#variables.get(name) ?? this.#variables.get(head);
    if (value !== undefined) {
      if (name === head) this.#handedOn.add(name);
      const known = this.#tracer.recall(value);
      const subject = sign === '(' ? name.replace(/(?:\??\.|->)[\w$]+$/, '') : name;
      return subject === head || this.#variables.has(name) ? known : memberValue(subject, known);
    }
    if (this.#input && /stdin/i.test(name)) return this.#input;
    const isDumped = /(?:stringify|dumps|dict|str|urlencode)$/.test(this.#frame.callee);
    return isDumped && sign !== '[' && WHOLE_ENVIRONMENT.test(name) ? MARK.credentials : builtInValue(name);
  }

  #text({ type, text, quote, offset }: Token): string {
    const plain = text.includes('\\') ? unescapeAnsi(text) : text;
    const filled =
      type === 'template' ? plain.replace(/\$?\{([^{}]{1,200})\}/g, (_, code) => this.#filling(code)) : plain;
    const isTagged = this.#previous?.type === 'name' && /^(?:Bun\.)?\$$/.test(this.#previous.text);
    const runs = quote === '`' && (this.#language !== 'javascript' || isTagged);
    return runs ? marksOf(this.#tracer.run('shell', filled, offset)) : filled;
  }

  #filling(code: string): string {
    return /^(?:os\.homedir|Path\.home)\(\)$/.test(code) ? MARK.home : this.#valueOf(code.trim(), '');
  }

  #sign({ text, offset }: Token, next: Token): void {
    const frame = this.#frame;
    if (frame.downloading) this.#followCallback(text);
    if (text === '(' || text === '[' || text === '{') this.#open(text, offset);
    else if (text === ')' || text === ']' || text === '}') this.#close();
    else if (text === ',' || text === ';') this.#endExpression();
    else if (text === '=' && frame.typed) this.#assignTo(frame.typed, false);
    else if (text === '/') this.#push('/');
    // What fills in a format string is no further word of the command, so it goes into a comment.
    else if (text === '%') this.#push(' #');
    else if (text === '\n' && frame.opener === '{') {
      const continues = /^[.+?]/.test(next.quote ?? next.text) || /^[=+\\]$/.test(this.#previous?.text ?? '');
      if (!continues) this.#endExpression();
    }
  }

  /** Among the arguments of a download, the parameters of a callback hold what came down. */
  #followCallback(sign: string): void {
    const frame = this.#frame;
    if (sign === ',') frame.parameters = [];
    if (sign !== '=>' && !(sign === '{' && this.#previous?.text === ')')) return;
    for (const name of frame.parameters ?? []) {
      this.#hide(name);
      this.#variables.set(name, MARK.download);
    }
    frame.parameters = undefined;
  }

  /** The name gets its present value back when the bracket closes. */
  #hide(name: string): void {
    const frame = this.#frame;
    frame.hidden ??= new Map();
    if (!frame.hidden.has(name)) frame.hidden.set(name, this.#variables.get(name));
  }

  #push(value: string): void {
    this.#frame.done += this.#frame.operand;
    this.#frame.operand = value;
  }

  #endExpression(): void {
    const frame = this.#frame;
    const value = frame.done + frame.operand;
    if (frame.target !== undefined) {
      this.#variables.set(frame.target, value || MARK.unknown);
      // A minifier gives the same few names to the variables of every function.
      if (frame.target.length <= 3) frame.locals.push(frame.target);
    } else if (value && this.#outer.length > 0) frame.entries.push(value);
    frame.done = '';
    frame.operand = '';
    frame.target = undefined;
    frame.typed = undefined;
  }

  #open(opener: string, offset: number): void {
    const outer = this.#frame;
    const previous = this.#previous;
    const frame = newFrame(opener, offset, this.#count);
    const named = previous?.type === 'name' && !KEYWORD.test(previous.text);
    if (opener !== '{' && (named || (previous?.type === 'sign' && /^[)\]]$/.test(previous.text)))) {
      frame.callee = named ? this.#unaliased(previous.text).slice(-80) : '.';
      frame.receiver = outer.operand;
      outer.operand = '';
    }
    frame.downloading = this.#language === 'javascript' && handsOnDownload(frame);
    frame.parameters = frame.downloading ? [] : outer.parameters;
    this.#outer.push(outer);
    this.#frame = frame;
  }

  #unaliased(name: string): string {
    return this.#aliases.size === 0 ? name : name.replace(/^[\w$]+/, (head) => this.#aliases.get(head) ?? head);
  }

  #close(): void {
    if (this.#outer.length === 0) return;
    this.#endExpression();
    const frame = this.#frame;
    this.#frame = this.#outer.pop() ?? frame;
    if (frame.opener === '{') for (const name of frame.locals) this.#variables.delete(name);
    for (const [name, outside] of frame.hidden ?? []) {
      if (frame.opener === '{' && this.#handedOn.has(name)) continue;
      if (outside === undefined) this.#variables.delete(name);
      else this.#variables.set(name, outside);
    }
    const value = this.#resultOf(frame);
    const isLong =
      this.#count - frame.firstToken > LONGEST_EXPRESSION && !isDownload({ ...frame, args: frame.entries });
    this.#push(isLong ? MARK.unknown : value);
  }

  #resultOf({ opener, callee, receiver, entries, offset }: Frame): string {
    if (opener === '{') return marksOf(entries.join(''));
    if (!callee) return this.#tracer.recall(entries.join(NEXT_ENTRY));
    if (opener === '[') return entryValue(callee, receiver, entries[0] ?? '');
    const args = entries.flatMap((entry) => entry.split(NEXT_ENTRY));
    const startsWithWords = this.#language === 'javascript' || entries[0]?.includes(NEXT_ENTRY);
    const result = this.#calls.trace({ callee, receiver, args, startsWithWords, offset });
    if (result.includes(MARK.socket)) this.connects = true;
    if (result.includes(MARK.session)) this.shellOffset ??= offset;
    if (/^(?:print|console\.log|\w+\.stdout\.write)$/.test(callee)) this.printed = marksOf(this.printed + result);
    return this.#tracer.recall(result);
  }
}
