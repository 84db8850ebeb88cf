import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import fs from 'fs-extra';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import type { CheckSettings } from '../generated/manifest.ts';
import type { Change } from './change.ts';
import { commandVariables } from './command-variables.ts';
import { dependencyFolders, lend, lendFromAbove, lendVersionFiles } from './dependencies.ts';
import type { Grounding } from './ground.ts';
import { evidence, lastLines, type Outcome, Undecided } from './outcome.ts';
import type { Repository } from './repository.ts';
import { runInShell } from './run-in-shell.ts';
import { muteAudits, muteStaticChecks, staticChecksIn } from './static-checks.ts';
import { packageOn } from './toolchains/node.ts';
import type { Commands } from './toolchains/toolchain.ts';
import { CHANGE, changedTests, checkOut, type Mix } from './trees.ts';

export type Check = (bench: Workbench) => Outcome | Promise<Outcome>;

export interface Inputs {
  environment: Environment;
  repository: Repository;
  change: Change;
  settings: CheckSettings;
  commands: Commands;
  /** Whether a check will ask for coverage, so that one run of the tests can serve both. */
  wantsCoverage: boolean;
  findings: Grounding | undefined;
  scratch: string;
  signal: AbortSignal | undefined;
  progress: ((message: string) => void) | undefined;
}

export interface Run {
  /** The command, as evidence shows it. */
  shown: string;
  code: number | null;
  /** The shell did not find the program. */
  notStarted: boolean;
  /** Paths in the output are relative, so that the outputs of two trees compare. */
  stdout: string;
  output: string;
  folder: string;
  /** By the file system's clock, to tell a report that this run wrote from an old one. */
  startedMs: number;
  seconds: number;
}

const DEFAULT_SECONDS = 600;
const NOT_FOUND = [126, 127, 9009];

/** How long tests may run before they are taken to hang, given how long other runs of them took. */
export function secondsToHang(others: number[]): number {
  return Math.ceil(Math.max(30, 10 * Math.max(...others)));
}

/** A command reached its time limit. */
export class TimedOut extends Undecided {}

function describe({ code, tests, muted, probes, isBroken }: Mix): string {
  if (isBroken) return 'a copy of the change whose code throws';
  const sides = code === tests ? `the ${code}` : `the ${code} with the ${tests}'s tests`;
  return probes ? `${sides} with probes` : muted ? `${sides}, without linters` : sides;
}

/** What the checks share. It makes each tree once, and runs no command twice on one. */
export class Workbench {
  readonly #folders = new Map<string, Promise<string>>();
  readonly #runs = new Map<string, Promise<Run>>();
  readonly #staticChecks: string[];
  #dependencies: string[] | undefined;
  readonly inputs: Inputs;

  constructor(inputs: Inputs) {
    this.inputs = inputs;
    // The base's scripts may name a linter that the change replaces, and that is therefore not installed.
    const ofBase = staticChecksIn(Object.values(packageOn('base', inputs.change).scripts ?? {}).map(String));
    this.#staticChecks = [...(inputs.commands.staticChecks ?? []), ...ofBase];
  }

  /** The change runs where the person has it. Every other mix runs in a temporary tree. `within` is a package's folder. */
  async run(command: string, asked: Mix, within: string = ''): Promise<Run> {
    const mix = this.#simplest(asked);
    const where = within ? `${describe(mix)}, in ${within}` : describe(mix);
    const key = `${where}: ${command}`;
    const run = this.#runs.get(key) ?? this.#execute(command, await this.#folderOf(mix), where, within, asked.seconds);
    this.#runs.set(key, run);
    return run;
  }

  /** Whether a mix is the tree that the person has. */
  isChange(mix: Mix): boolean {
    const { code, tests, muted, probes } = this.#simplest(mix);
    return code === 'change' && tests === 'change' && !muted && !probes;
  }

  /** Where the two sides agree on the tests, or on all else, a mix is the same tree as one of them. */
  #simplest(asked: Mix): Mix {
    const { change, environment } = this.inputs;
    // The stand-in for a muted program is a shell script.
    const canMute = this.#staticChecks.length > 0 && environment.platform !== 'win32';
    const mix = { ...asked, muted: canMute && asked.muted === true };
    if (change.files.length === 0) return { ...mix, ...CHANGE };
    if (changedTests(change).length === 0) return { ...mix, tests: mix.code };
    return change.files.every(({ role }) => role === 'test') ? { ...mix, code: mix.tests } : mix;
  }

  #folderOf(mix: Mix): Promise<string> | string {
    if (this.isChange(mix)) return this.inputs.repository.git.folder;
    const name = [mix.code, mix.tests, mix.muted ? 'muted' : [], mix.isBroken ? 'broken' : mix.probes ? 'probes' : []]
      .flat()
      .join('-');
    const folder = this.#folders.get(name) ?? this.#prepare(mix, name);
    this.#folders.set(name, folder);
    return folder;
  }

  async #prepare(mix: Mix, name: string): Promise<string> {
    const { repository, change, settings, commands, scratch } = this.inputs;
    const root = path.join(scratch, name, path.basename(repository.root));
    checkOut(repository, change, mix, root);
    const folder = path.resolve(root, repository.prefix);
    if (!fs.existsSync(folder)) throw new Undecided(`${repository.prefix} does not exist on the base.`);
    for (const [file, text] of mix.probes ?? []) {
      const place = path.join(folder, file);
      // A link that the tree holds may lead anywhere, so nothing is written through one.
      fs.removeSync(place);
      fs.writeFileSync(place, text);
    }
    this.#dependencies ??= dependencyFolders(repository);
    if (settings.setup === undefined) {
      for (const each of this.#dependencies) lend(each, repository.root, root);
      lendFromAbove(repository.root, root);
      lendVersionFiles(repository, root);
    } else {
      const { shown, code, output } = await this.#execute(settings.setup, folder, describe(mix));
      if (code !== 0) throw new Undecided(evidence(`${shown} failed on ${describe(mix)}.`, lastLines(output)));
    }
    if (mix.muted) {
      muteAudits(folder);
      for (const each of this.#dependencies) muteStaticChecks(path.join(root, each), this.#staticChecks);
    }
    const { build } = commands;
    // A build that fails is not reported here, since the tests may not need it.
    if (build && settings.setup === undefined && (mix.probes || !fs.existsSync(path.join(folder, build.folder)))) {
      await this.#execute(build.command, folder, describe(mix));
    }
    return folder;
  }

  async #execute(
    command: string,
    project: string,
    where: string,
    within: string = '',
    limit: number = DEFAULT_SECONDS,
  ): Promise<Run> {
    const folder = path.join(project, within);
    const { environment, settings, scratch, signal, progress } = this.inputs;
    const shown = `\`${command.replaceAll(scratch, '$TMPDIR')}\``;
    const seconds = settings.timeout ?? Math.min(limit, DEFAULT_SECONDS);
    const clock = path.join(scratch, 'clock');
    fs.writeFileSync(clock, shown);
    const startedMs = fs.statSync(clock).mtimeMs;
    this.#throwIfStopped();
    progress?.(`Running ${shown} on ${where}`);
    const variables = commandVariables(this.inputs, project, within);
    const started = performance.now();
    const exit = await runInShell(command, { folder, variables, platform: environment.platform, seconds, signal });
    this.#throwIfStopped();
    const { root } = this.inputs.repository;
    const stdout = tidy(exit.stdout, folder, root);
    const output = `${stdout}\n${tidy(exit.stderr, folder, root)}`.replaceAll(scratch, '$TMPDIR');
    if (exit.timedOut) {
      const summary = `${shown} timed out after ${seconds} s on ${where}. If it needs longer, raise --timeout.`;
      throw new TimedOut(evidence(summary, lastLines(output)));
    }
    return {
      shown,
      code: exit.code,
      notStarted: NOT_FOUND.includes(exit.code ?? 0),
      stdout,
      output,
      folder,
      startedMs,
      seconds: (performance.now() - started) / 1000,
    };
  }

  #throwIfStopped(): void {
    if (!this.inputs.signal?.aborted) return;
    throw new RegistryError('interrupted', 'the check was interrupted', { hint: 'Run it again for a verdict.' });
  }
}

/** A temporary tree's packages are really in `checkout`, and tools name them by the way there. */
function tidy(output: string, folder: string, checkout: string): string {
  const packages = path.join(checkout, 'node_modules');
  const absolute = new RegExp(`(?<![\\w.-])${(folder + path.sep).replace(/[^\w/]/g, '\\$&')}`, 'g');
  return stripVTControlCharacters(output)
    .replaceAll('\r\n', '\n')
    .replaceAll(path.relative(folder, packages), 'node_modules')
    .replaceAll(packages, 'node_modules')
    .replace(absolute, '');
}
