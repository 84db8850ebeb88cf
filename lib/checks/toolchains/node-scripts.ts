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

/** What a package with no `test` script may call it, in order of preference. */
const OTHER_NAMES = ['tests', 'test:unit', 'test:node', 'test:run', 'test:ci', 'unit'];
/** Such a script runs the same tests in another way. */
const RERUNS = /:(?:watch|cov\w*|ci|run|bun|deno|ui|debug|update)$/;

/** The name of the script that runs all of a package's tests. The one that `npm init` writes runs none. */
export function testScriptIn(texts: Record<string, string> = {}): string | undefined {
  if (texts.test && !/no test specified/.test(texts.test)) return 'test';
  const name = OTHER_NAMES.find((each) => texts[each]);
  const isAnotherSuite = (other: string): boolean =>
    other !== name && /^(?:tests?:|e2e|integration)/.test(other) && !RERUNS.test(other);
  return Object.keys(texts).some(isAnotherSuite) ? undefined : name;
}

export class Scripts {
  readonly texts: Record<string, string>;
  /** The name of the test script. */
  readonly test: string;
  readonly #manager: string;

  constructor(texts: Record<string, string>, manager: string) {
    this.texts = texts;
    this.test = testScriptIn(texts) ?? 'test';
    this.#manager = manager;
  }

  run(name: string, flags: string = ''): string {
    const once = runningOnce(this.texts[name] ?? '');
    if (name === this.test && once !== (this.texts[name] ?? '')) return this.inPlaceOfTest(`${once} ${flags}`.trim());
    const separator = flags && this.#manager === 'npm' ? '--' : '';
    // `pnpm test` takes flags for its own, and `pnpm run test` passes them on. `bun test` is Bun's own runner.
    const isShort = name === 'test' && !flags && this.#manager !== 'bun';
    return [this.#manager, isShort ? '' : 'run', name, separator, flags].filter(Boolean).join(' ');
  }

  /** A command that stands in for the test script, with the scripts that run before and after that. */
  inPlaceOfTest(command: string): string {
    return [this.first([`pre${this.test}`]), command, this.first([`post${this.test}`])].filter(Boolean).join(' && ');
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
