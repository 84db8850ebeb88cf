import type { Language, Tracer } from './danger.ts';

const LONGEST_BODY = 2000;
/** How many of its own functions a program may pass an argument through. */
const MAX_HOPS = 3;

/** Each captures the name of a function. A match ends where its parameters start. */
const DEFINITIONS: Partial<Record<Language, RegExp>> = {
  python: /^[ \t]{0,40}(?:async )?def (\w{1,40}) ?\((?!self\b|cls\b)/gm,
  javascript:
    /\bfunction ([\w$]{1,40}) ?\(|\b(?:const|let|var) ([\w$]{1,40}) ?= ?(?:async ?)?(?:function ?\(|\((?=[^()]{0,200}\)[^=;\n]{0,60}=>)|(?=[\w$]{1,40} ?=>))/g,
};
const FIRST_PARAMETER = /^[\s*.{[]{0,40}([\w$]{1,40})/;

/** The functions that a program defines. Its own `run` or `call` need have nothing to do with starting a program. */
export class Definitions {
  readonly #text: string;
  readonly #language: Language;
  readonly #tracer: Tracer;
  readonly #harmless = new Map<string, boolean>();
  #starts: Map<string, number> | undefined;

  constructor(text: string, language: Language, tracer: Tracer) {
    this.#text = text;
    this.#language = language;
    this.#tracer = tracer;
  }

  /** Whether the program defines the function, and that does not run what it is given. */
  isHarmless(name: string, hops: number = 0): boolean {
    if (name.includes('.')) return false;
    const harmless = this.#harmless.get(name) ?? this.#judge(name, hops);
    this.#harmless.set(name, harmless);
    return harmless;
  }

  /** Follows the function by itself, with a download as its first argument. */
  #judge(name: string, hops: number): boolean {
    this.#starts ??= startsOf(this.#text, this.#language);
    const start = this.#starts.get(name);
    if (start === undefined) return false;
    const rest = this.#tracer.recall(functionAt(this.#text, start));
    const [, parameter] = FIRST_PARAMETER.exec(rest) ?? [];
    if (!parameter) return rest.trimStart().startsWith(')');
    const body = rest.replace(/(?<![\w$.])[\w$]+(?=\()/g, (callee) => {
      if (!this.#starts?.has(callee)) return callee;
      // The other functions are not part of this trial, so each is replaced by one that does as it does.
      return callee === name || hops >= MAX_HOPS || this.isHarmless(callee, hops + 1) ? '_' : 'system';
    });
    return !this.#tracer.isDangerous(this.#language, `${parameter} = fetch()\n_(${body}\n)`);
  }
}

function startsOf(text: string, language: Language): Map<string, number> {
  const pattern = DEFINITIONS[language];
  const matches = pattern ? text.matchAll(pattern) : [];
  return new Map(Array.from(matches, ({ 0: head, 1: a, 2: b = '', index }) => [a ?? b, index + head.length]));
}

/** From a function's parameters to the next line that is indented no further than its first. */
function functionAt(text: string, start: number): string {
  const before = text.slice(Math.max(0, start - 200), start);
  const indent = before.slice(before.lastIndexOf('\n') + 1).search(/\S|$/);
  const lines = text.slice(start, start + LONGEST_BODY).split('\n');
  const end = lines.findIndex((line, at) => at > 0 && /^[\w$@]/.test(line.trimStart()) && line.search(/\S/) <= indent);
  return lines.slice(0, end === -1 ? undefined : end).join('\n');
}
