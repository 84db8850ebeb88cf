/** Literal text, a variable, `$(...)`, or `<(...)`. */
export type Part = string | { variable: string; fallback?: string } | { output: Script } | { pipe: Script };
export type Word = Part[];

export interface Redirect {
  operator: string;
  descriptor: string;
  offset: number;
  /** For a here-document, its text. */
  target: Word;
}

export interface Command {
  offset: number;
  words: Word[];
  /** Where each word starts. A test or a sum, whose words the parser makes up, has none. */
  wordOffsets?: number[];
  redirects: Redirect[];
  /** The commands between `( )` or `{ }`. */
  group?: Script;
  isSubshell?: boolean;
  /** The name of the function whose body the group is. */
  defines?: string;
  /** It is one variable whose success is tested, as in `if $ok`: a way to keep `true` or `false`. */
  isFlag?: boolean;
}

export type Pipeline = Command[];
export type Script = Pipeline[];

/** Deeper brackets are read as if they were not there, so that no input can exhaust the stack. */
const MAX_DEPTH = 40;

const BLANKS = /(?:[ \t\r]|\\\r?\n){1,4096}|#[^\n]*/y;
const REDIRECT = /(\d{0,3})(<<<|<<-?|<>|[<>]&|&>>?|>[>|]?|<)(?!\()/y;
const PLAIN = /[^\s|&;()<>'"`$\\]+/y;
const QUOTED = /[^"`$\\]+/y;
const VARIABLE = /\$(?:([a-z_]\w*|[\d@*#?$!-])|\{([^{}\n$`]{0,200})\})/iy;
const OPEN_GROUP = /\(|\{(?=\s)/y;
const KEYWORD = /(?:if|then|elif|else|while|until|do|time|!)(?=\s)/y;
const FUNCTION = /(?:function[ \t]+([\w:.-]{1,80})(?: ?\(\))?|([\w:.-]{1,80}) ?\(\))\s{0,80}/y;
const CONDITION = /^(?:if|elif|while|until|!)$/;
const AND_OR = /(?=&&|\|\|)/y;
const END_OF_BRANCH = /;;&?|;&/y;
const END_OF_TEST = /(?<=[\s)])\]\]/y;
/** A test goes on over a line break that has an operator or a bracket beside it. */
const TEST_BREAK = /(?:&&|\|\||\()(?:[ \t]{0,80}#[^\n]*)?\s*|\n\s{0,200}(?=&&|\|\||\)|\]\])/y;
const LONGEST_ARITHMETIC = 400;
const ANSI_ESCAPE = /\\(?:x([\da-f]{1,2})|([0-7]{1,3})|(.))/gi;

export function unescapeAnsi(text: string): string {
  return text.replace(ANSI_ESCAPE, (_, hex?: string, octal?: string, letter = '') => {
    if (hex ?? octal) return String.fromCharCode(Number.parseInt(hex ?? octal ?? '', hex ? 16 : 8));
    return { n: '\n', t: '\t' }[letter as string] ?? letter;
  });
}

/**
 * Reads POSIX shell in one pass. It accepts anything: what it does not understand becomes words. That is why it is our
 * own: a parser that keeps to the grammar drops commands after a syntax error, and the audit would not see them.
 */
export function parseShell(text: string): Script {
  return new ShellReader(text, 0, 0).script();
}

/** A word without its quotes, with `$NAME` for a variable and `$(...)` for a substitution. */
export function spelled(word: Word): string {
  return word
    .map((part) => (typeof part === 'string' ? part : `$${'variable' in part ? part.variable : '(...)'}`))
    .join('');
}

/** Each command that the shell itself runs, with its groups opened. Those inside a substitution are not among them. */
export function commandsIn(script: Script): Command[] {
  return script.flat().flatMap((command) => (command.group ? commandsIn(command.group) : command));
}

/** The same commands, spelled out. */
export function commandsOf(script: Script): { text: string; offset: number }[] {
  return commandsIn(script).map(({ words, offset }) => ({ text: words.map(spelled).join(' '), offset }));
}

class ShellReader {
  #at = 0;
  #hereDocuments: Redirect[] = [];
  #depth: number;
  readonly #text: string;
  readonly #base: number;

  constructor(text: string, base: number, depth: number) {
    this.#text = text;
    this.#base = base;
    this.#depth = depth;
  }

  script(closer?: string): Script {
    if (this.#depth >= MAX_DEPTH) return [];
    this.#depth++;
    const script: Script = [];
    let piped = false;
    let tested = false;
    while (this.#skipBlanks() && !(closer && this.#eat(closer))) {
      const [keyword] = this.#match(KEYWORD) ?? [];
      if (keyword) tested = CONDITION.test(keyword);
      else if (this.#eat('\n')) this.#readHereDocuments();
      else if (this.#eat('||')) piped = false;
      else if (this.#eat('|&') || this.#eat('|')) piped = true;
      else {
        const start = this.#at;
        const command = this.#operands(closer) ?? this.#command(closer);
        command.isFlag = isOneVariable(command) && (tested || this.#match(AND_OR) !== undefined);
        if (this.#at === start) this.#at++;
        else if (!piped || !script.at(-1)?.push(command)) script.push([command]);
        piped = false;
      }
    }
    this.#depth--;
    return script;
  }

  /** Arithmetic, a test and the choices of a `case` hold no command, and use `|` and `<<` in senses of their own. */
  #operands(closer: string | undefined): Command | undefined {
    const offset = this.#base + this.#at;
    let words: Word[] | undefined;
    if (this.#match(/\[\[\s+/y)) words = this.#test(closer);
    else if (this.#match(/case[ \t]+/y))
      words = [this.#word(closer), ...(this.#match(/\s+in\b/y) ? this.#choices() : [])];
    else if (this.#match(END_OF_BRANCH)) words = this.#choices();
    else words = this.#arithmetic('((');
    return words && onlyExpanded(words, offset);
  }

  #test(closer: string | undefined): Word[] {
    const words: Word[] = [];
    while (this.#skipBlanks() && !this.#match(END_OF_TEST)) {
      if (this.#match(TEST_BREAK)) continue;
      const word = this.#word(closer);
      if (word.length > 0) words.push(word);
      else if (!this.#match(/[^\n`]/y)) break;
    }
    return words;
  }

  /** The patterns before the `)` of a branch. */
  #choices(): Word[] {
    const words: Word[] = [];
    while (this.#skipBlanks() && this.#eat('\n')) this.#readHereDocuments();
    if (this.#match(/esac\b/y)) return words;
    this.#eat('(');
    for (let open = 1; open > 0 && this.#skipBlanks(); ) {
      const word = this.#word(undefined);
      if (word.length > 0) words.push(word);
      else if (this.#eat('(')) open++;
      else if (this.#eat(')')) open--;
      else if (!this.#eat('|')) break;
    }
    return words;
  }

  /** Nothing if the two brackets do not close together, as then they are two subshells. */
  #arithmetic(opener: string): Word[] | undefined {
    if (!this.#text.startsWith(opener, this.#at)) return undefined;
    const start = this.#at + opener.length;
    const end = closingBracket(this.#text, start);
    if (end === undefined || this.#text[end + 1] !== ')') return undefined;
    this.#at = end + 2;
    return [new ShellReader(this.#text.slice(start, end), this.#base + start, this.#depth + 4).quoted([])];
  }

  #command(closer: string | undefined): Command {
    const wordOffsets: number[] = [];
    const command: Command = { offset: this.#base + this.#at, words: [], wordOffsets, redirects: [] };
    const [, named, bare] = this.#match(FUNCTION) ?? [];
    command.defines = named ?? bare;
    const [opener] = this.#match(OPEN_GROUP) ?? [];
    command.isSubshell = opener === '(';
    if (opener) command.group = this.script(opener === '(' ? ')' : '}');
    while (this.#skipBlanks()) {
      const [, descriptor = '', operator] = this.#match(REDIRECT) ?? [];
      if (operator) this.#skipBlanks();
      const offset = this.#base + this.#at;
      const word = this.#word(closer);
      if (operator) {
        const redirect = { operator, descriptor, offset, target: word };
        command.redirects.push(redirect);
        if (operator === '<<' || operator === '<<-') this.#hereDocuments.push(redirect);
      } else if (word.length > 0) {
        command.words.push(word);
        wordOffsets.push(offset);
      } else break;
    }
    return command;
  }

  /** The first part of a word that has any quoting is the empty string, which a here-document needs to know. */
  #word(closer: string | undefined): Word {
    const word: Word = this.#match(/~(?=[\s/;|&)`]|$)/y) ? [{ variable: 'HOME' }] : [];
    for (;;) {
      const [plain] = this.#match(PLAIN) ?? [];
      if (plain) word.push(plain);
      else if (this.#eat("'")) word.push('', this.#until("'"));
      else if (this.#eat("$'")) word.push('', unescapeAnsi(this.#until("'")));
      else if (this.#eat('"')) this.quoted(word, '"');
      else if (this.#eat('\\')) word.push('', this.#match(/\r?\n/y) ? '' : (this.#text[this.#at++] ?? ''));
      else if (this.#match(/[<>]\(/y)) word.push({ pipe: this.script(')') });
      else if (this.#text[this.#at - 1] === '=' && this.#eat('(')) word.push(this.#list());
      else if (this.#text[this.#at] === closer || !this.#expansion(word)) return word;
    }
  }

  /** The entries of `name=( ... )` are data, and are often patterns that name dangerous commands. */
  #list(): Part {
    return { output: this.script(')').map((entries) => entries.map(echoed)) };
  }

  quoted(word: Word, closer?: string): Word {
    word.push('');
    while (this.#at < this.#text.length && !(closer && this.#eat(closer))) {
      const [plain, escaped] = this.#match(QUOTED) ?? this.#match(/\\(["`$\\\n])/y) ?? [];
      if (plain) word.push(escaped === '\n' ? '' : (escaped ?? plain));
      else if (!this.#expansion(word)) word.push(this.#text[this.#at++] ?? '');
    }
    return word;
  }

  #expansion(word: Word): boolean {
    const offset = this.#base + this.#at;
    const sum = this.#depth < MAX_DEPTH && this.#arithmetic('$((');
    const [, name, braced] = (!sum && this.#match(VARIABLE)) || [];
    if (sum) word.push({ output: [[onlyExpanded(sum, offset)]] });
    else if (name !== undefined) word.push({ variable: name });
    else if (braced !== undefined) word.push(bracedVariable(braced));
    else if (this.#eat('$(')) word.push({ output: this.script(')') });
    else if (this.#eat('`')) word.push({ output: this.script('`') });
    else if (this.#eat('$')) word.push('$');
    else return false;
    return true;
  }

  #readHereDocuments(): void {
    for (const redirect of this.#hereDocuments.splice(0)) {
      const delimiter = redirect.target.join('');
      const start = this.#at;
      let end = start;
      while (this.#at < this.#text.length && this.#until('\n').trim() !== delimiter) end = this.#at;
      const body = this.#text.slice(start, end);
      const literal = redirect.target.includes('');
      redirect.target = literal ? [body] : new ShellReader(body, this.#base + start, this.#depth + 4).quoted([]);
    }
  }

  /** Whether there is anything after them. */
  #skipBlanks(): boolean {
    while (this.#match(BLANKS));
    return this.#at < this.#text.length;
  }

  #until(closer: string): string {
    const found = this.#text.indexOf(closer, this.#at);
    const text = this.#text.slice(this.#at, found === -1 ? undefined : found);
    this.#at += text.length + closer.length;
    return text;
  }

  #eat(literal: string): boolean {
    const found = this.#text.startsWith(literal, this.#at);
    if (found) this.#at += literal.length;
    return found;
  }

  #match(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text) ?? undefined;
    if (match) this.#at = pattern.lastIndex;
    return match;
  }
}

function closingBracket(text: string, from: number): number | undefined {
  let open = 1;
  for (let at = from; at < Math.min(text.length, from + LONGEST_ARITHMETIC); at++) {
    if (text[at] === '(') open++;
    else if (text[at] === ')' && --open === 0) return at;
  }
  return undefined;
}

function isOneVariable({ words }: Command): boolean {
  const [part, other] = words.length === 1 ? (words[0] ?? []).filter(Boolean) : [];
  return typeof part === 'object' && 'variable' in part && !other;
}

/** `:` expands its arguments and does nothing with them. */
function onlyExpanded(words: Word[], offset: number): Command {
  return { offset, words: [[':'], ...words], redirects: [] };
}

function echoed(command: Command): Command {
  return { ...command, words: [['echo'], ...command.words] };
}

/** `${A:?}`, `${A:-x}` and `${A[@]}` have A's value. Any other operator makes something that we do not know. */
function bracedVariable(inside: string): Part {
  const [, variable = '', fallback] = /^(\w+)(?:\[[@*]\]|:?\?.*|:?[-=](.*))?$/.exec(inside) ?? [];
  return { variable, fallback };
}
