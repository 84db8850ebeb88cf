import { commandsOf, parseShell } from '../../syntax/shell.ts';

/** The command of a script that flags added on the command line go to. */
export function lastCommand(script: string): string {
  return script.slice(commandsOf(parseShell(script)).at(-1)?.offset);
}

/** A runner's command, up to the word that makes it wait for edits even under `CI`. */
const WATCHES =
  /(\b(?:vitest|jest|mocha|ava|tap|node|test)\b[^&|;\n]{0,200}?) (?:--watch(?:All)?(?:=true)?|-w(?! ?[\w=@])|(?<=vitest )(watch|dev))(?=\s|$)/g;

/** The text of a test script, changed so that its runner ends after one run. */
export function runningOnce(script: string): string {
  return script.replace(WATCHES, (_, start, subcommand) => (subcommand ? `${start} run` : start));
}

export class Scripts {
  readonly texts: Record<string, string>;
  readonly #manager: string;

  constructor(texts: Record<string, string>, manager: string) {
    this.texts = texts;
    this.#manager = manager;
  }

  run(name: string, flags: string = ''): string {
    const once = runningOnce(this.texts[name] ?? '');
    if (name === 'test' && once !== (this.texts.test ?? '')) return this.inPlaceOfTest(`${once} ${flags}`.trim());
    const separator = flags && this.#manager === 'npm' ? '--' : '';
    // `pnpm test` takes flags for its own, and `pnpm run test` passes them on. `bun test` is Bun's own runner.
    const isShort = name === 'test' && !flags && this.#manager !== 'bun';
    return [this.#manager, isShort ? '' : 'run', name, separator, flags].filter(Boolean).join(' ');
  }

  /** A command that stands in for the test script, with the scripts that run before and after that. */
  inPlaceOfTest(command: string): string {
    return [this.first(['pretest']), command, this.first(['posttest'])].filter(Boolean).join(' && ');
  }

  /** Follows a script that ends by running another. It gives the command that flags reach, and how to send them. */
  reach(name: string): { command: string; run(flags: string): string } {
    const last = lastCommand(this.texts[name] ?? '').trim();
    const [, manager, other = ''] = /^(npm|pnpm|yarn) (?:run )?([\w:.-]+)$/.exec(last) ?? [];
    const inner = manager === this.#manager ? this.texts[other] : undefined;
    const separator = inner && manager === 'npm' ? '-- ' : '';
    return { command: inner ? lastCommand(inner) : last, run: (flags) => this.run(name, separator + flags) };
  }

  first(names: string[]): string | undefined {
    const name = names.find((each) => this.texts[each]);
    return name && this.run(name);
  }

  /** Whether a script, or one that it names, edits the files that it reads. */
  rewrites(name: string): boolean {
    const text = this.texts[name] ?? '';
    const named = text.split(/[\s"']+/).filter((word) => word.includes(':'));
    const called = Object.keys(this.texts).filter((other) =>
      named.some((word) => other === word || (word.endsWith('*') && other.startsWith(word.replaceAll('*', '')))),
    );
    return [name, ...called].some((each) => /--(fix|write|apply)\b/.test(this.texts[each] ?? ''));
  }
}
