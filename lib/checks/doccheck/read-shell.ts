export interface Word {
  /** Without its quotes and escapes. */
  text: string;
  line: number;
  /** It holds a variable, a substitution, a glob or a placeholder, so its value is not known. */
  dynamic: boolean;
}

export interface ShellCommand {
  words: Word[];
  /** The files after `<`, and after `>` or `>>`. */
  inputs: Word[];
  outputs: Word[];
  /** How many subshells it is inside. */
  depth: number;
}

const BLANK = /[ \t]+|\\\n|#[^\n]*/y;
const PLACEHOLDER = /<[A-Za-z][\w ./|:-]{0,60}(?<! )>/y;
const REDIRECT = /(?:\d|&)?(?:<<<|<<-?|[<>]&|>[>|]?|<)/y;
const PLAIN = /[^ \t\n;&|()<>'"`\\$]+/y;
const CLOSERS: Record<string, string> = { '(': ')', '{': '}', '`': '`' };

/** Splits a script into simple commands in one pass. It never fails: what it cannot follow becomes a dynamic word. */
class ShellReader {
  readonly #source: string;
  readonly #commands: ShellCommand[] = [];
  #command: ShellCommand = { words: [], inputs: [], outputs: [], depth: 0 };
  #heredocs: string[] = [];
  #at = 0;
  #line: number;

  constructor(source: string, firstLine: number) {
    this.#source = source;
    this.#line = firstLine;
  }

  read(): ShellCommand[] {
    while (this.#at < this.#source.length) {
      if (this.#match(BLANK)) continue;
      const redirect = this.#sees(PLACEHOLDER) ? undefined : this.#match(REDIRECT);
      if (redirect) this.#redirect(redirect);
      else if ('\n;&|()'.includes(this.#next())) this.#separator(this.#take(1));
      else this.#command.words.push(this.#word());
    }
    this.#separator(';');
    return this.#commands;
  }

  #next(): string {
    return this.#source.charAt(this.#at);
  }

  #take(length: number): string {
    const text = this.#source.slice(this.#at, this.#at + length);
    this.#at += text.length;
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.#line++;
    return text;
  }

  /** Takes everything up to and including the next `mark`, and gives what came before it. */
  #takeThrough(mark: string): string {
    const end = this.#source.indexOf(mark, this.#at);
    const text = this.#take(end === -1 ? Infinity : end - this.#at);
    this.#take(1);
    return text;
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#source);
  }

  #match(pattern: RegExp): string | undefined {
    return this.#sees(pattern) ? this.#take(pattern.lastIndex - this.#at) : undefined;
  }

  #separator(mark: string): void {
    const { words, inputs, outputs, depth } = this.#command;
    if (words.length + inputs.length + outputs.length > 0) this.#commands.push(this.#command);
    const step = Number(mark === '(') - Number(mark === ')');
    this.#command = { words: [], inputs: [], outputs: [], depth: Math.max(0, depth + step) };
    // An empty command at the outer depth keeps two subshells in a row apart.
    if (mark === ')') this.#commands.push({ ...this.#command, words: [], inputs: [], outputs: [] });
    if (mark !== '\n') return;
    for (const delimiter of this.#heredocs.splice(0)) {
      while (this.#at < this.#source.length && this.#takeThrough('\n').trim() !== delimiter);
    }
  }

  #redirect(operator: string): void {
    while (this.#match(BLANK));
    const target = this.#word();
    if (target.text === '' || operator.endsWith('&') || operator.endsWith('<<<')) return;
    if (operator.includes('<<')) this.#heredocs.push(target.text);
    else (operator.endsWith('<') ? this.#command.inputs : this.#command.outputs).push(target);
  }

  #word(): Word {
    const word: Word = { text: '', line: this.#line, dynamic: false };
    for (;;) {
      const next = this.#next();
      const bare = this.#match(PLAIN) ?? this.#match(PLACEHOLDER);
      if (bare) {
        word.text += bare;
        word.dynamic ||= /[*?[{<…]|\.\.\./.test(bare);
      } else if (next === "'") {
        this.#take(1);
        word.text += this.#takeThrough("'");
      } else if (next === '"') this.#doubleQuoted(word);
      else if (next === '\\' || next === '$' || next === '`') this.#special(word);
      else return word;
    }
  }

  #doubleQuoted(word: Word): void {
    this.#take(1);
    for (let next = this.#next(); next !== '' && next !== '"'; next = this.#next()) {
      if (next === '\\' || next === '$' || next === '`') this.#special(word);
      else word.text += this.#take(1);
    }
    this.#take(1);
  }

  /** An escape, a variable or a substitution. */
  #special(word: Word): void {
    const mark = this.#take(1);
    if (mark === '\\') {
      word.text += this.#take(1).replace('\n', '');
      return;
    }
    word.text += mark;
    word.dynamic = true;
    if (mark === '$' && this.#next() !== '(' && this.#next() !== '{') return;
    const opener = mark === '$' ? this.#take(1) : mark;
    for (let depth = 1; depth > 0 && this.#at < this.#source.length; ) {
      const character = this.#take(1);
      if (character === CLOSERS[opener]) depth--;
      else if (character === opener) depth++;
    }
  }
}

export function readShell(source: string, firstLine: number = 1): ShellCommand[] {
  return new ShellReader(source, firstLine).read();
}
