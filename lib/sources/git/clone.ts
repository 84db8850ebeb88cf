import { RegistryError } from '../../core/errors.ts';
import { oneLine } from '../../core/text.ts';
import { withoutCredentials, withoutSecretsOf } from '../credentials.ts';
import { runTool, type ToolResult, type ToolRun, timedOut } from '../run-tool.ts';
import type { FetchOptions } from '../source.ts';
import { removeFolder, temporaryFolder } from '../temporary.ts';
import type { Repository } from './repository.ts';

/** The commit that each full ref name leads to, `HEAD` among them. */
export type Refs = Map<string, string>;

/** Git sets these for its hooks. Inherited, they would point our commands at the person's own repository. */
const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH)$/;

const NO_PROMPTS = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never' };
const SETTINGS = ['protocol.ext.allow=never', 'credential.interactive=false', 'gc.auto=0', 'maintenance.auto=false'];

const FIRST_ANSWER_SECONDS = 30;
const SILENCE_SECONDS = 120;
const PROGRESS_EVERY_MS = 2000;
const PROGRESS = /Receiving objects: +(\d+%)/g;
const NOISE = /^(?:remote: )?(?:\w+ (?:objects|deltas):|Total |From |hint:)/;
const SHA256_LENGTH = 64;

/** A bare repository in a temporary folder, filled by the person's own git with their own configuration. */
export class Clone implements Repository {
  /** The remote, safe to show. */
  readonly name: string;
  readonly #url: string;
  readonly #options: FetchOptions;
  readonly #folder: string;

  constructor(url: string, options: FetchOptions) {
    this.name = withoutCredentials(url);
    this.#url = url;
    this.#options = options;
    this.#folder = temporaryFolder(options.environment);
  }

  async listRefs(): Promise<Refs> {
    const listing = await this.read(['ls-remote', '--', this.#url], { patienceSeconds: FIRST_ANSWER_SECONDS });
    const refs: Refs = new Map();
    // An annotated tag is listed twice, and the second line, `NAME^{}`, has its commit.
    for (const [, id = '', name = ''] of listing.toString().matchAll(/^([0-9a-f]{40,64})\t([^\s^]+)/gm)) {
      refs.set(name, id);
    }
    return refs;
  }

  /** Downloads a commit, whose id may be abbreviated. Gives its full id, or nothing if the remote lacks it. */
  async fetch(commit: string, refs: Refs): Promise<string | undefined> {
    const idLength = refs.values().next().value?.length ?? commit.length;
    const format = idLength === SHA256_LENGTH ? ['--object-format=sha256'] : [];
    await this.read(['init', '--quiet', '--bare', '--template=', ...format]);
    this.#options.progress?.(`Fetching ${this.name}`);
    const fetch = ['fetch', '--progress', '--no-tags', '--no-recurse-submodules'];
    const watched = { onStderr: this.#progressReporter() };
    const alone = [...fetch, '--depth=1', '--', this.#url, commit];
    // Old servers, plain HTTP and bundles cannot send one commit by its id.
    if (commit.length !== idLength || !(await this.#run(alone, watched)).ok) {
      await this.read([...fetch, '--', this.#url, '+refs/heads/*:refs/heads/*', '+refs/tags/*:refs/tags/*'], watched);
    }
    const { ok, stdout } = await this.#run(['rev-parse', '--verify', '--quiet', `${commit}^{commit}`]);
    return ok ? stdout.toString().trim() : undefined;
  }

  /** The output of a command that must succeed. */
  async read(args: string[], more: Partial<ToolRun> = {}): Promise<Buffer> {
    const { ok, stdout, stderr } = await this.#run(args, more);
    if (ok) return stdout;
    const lines = withoutSecretsOf(this.#url, stderr).split(/[\r\n]+/);
    const said = lines.filter((line) => line.trim() && !NOISE.test(line)).slice(0, 2);
    const reason = oneLine(said.join(' ').replaceAll('fatal: ', '')).slice(0, 400) || `git ${args[0]} failed`;
    throw new RegistryError('source-unreachable', `cannot fetch ${this.name}: ${reason}`, {
      hint:
        `Check that \`git ls-remote ${this.name}\` works without asking for a password: a private source needs a ` +
        'credential helper or an ssh key. For a folder, start the path with ./',
    });
  }

  remove(): void {
    removeFolder(this.#folder);
  }

  async #run(args: string[], more: Partial<ToolRun> = {}): Promise<ToolResult> {
    const { environment } = this.#options;
    const inherited = Object.entries(environment.variables).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
    const run: ToolRun = {
      program: 'git',
      args: [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args],
      cwd: this.#folder,
      variables: { ...Object.fromEntries(inherited), ...NO_PROMPTS, GIT_DIR: this.#folder, LC_ALL: 'C' },
      patienceSeconds: SILENCE_SECONDS,
      ...more,
    };
    const result = await runTool(run, environment);
    if (result.timedOutAfter) throw timedOut(this.name, result.timedOutAfter);
    return result;
  }

  #progressReporter(): (text: string) => void {
    const { environment, progress } = this.#options;
    let reported = environment.now().getTime();
    return (text) => {
      const done = [...text.matchAll(PROGRESS)].at(-1)?.[1];
      const now = environment.now().getTime();
      if (!done || now - reported < PROGRESS_EVERY_MS) return;
      reported = now;
      progress?.(`Fetching ${this.name}: ${done}`);
    };
  }
}
