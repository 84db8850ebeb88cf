import { spawnSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import fs from 'fs-extra';

export const PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BINARY = path.join(PACKAGE_ROOT, 'dist/registry.cjs');

/** One run of Node. */
export interface Command {
  args: string[];
  /** Another Node than the one that runs the benchmark. */
  node?: string;
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
  /** The exit codes that mean it did its work. Only 0 unless given. */
  exits?: number[];
  /** Runs before each run, and is not timed. */
  before?(): void;
}

/** A scratch home and project, and an environment built from nothing. */
export class Machine {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'registry-bench-')));
  readonly home = this.at('home');
  readonly project = this.at('project');

  constructor() {
    this.reset();
  }

  at(...names: string[]): string {
    return path.resolve(this.root, ...names);
  }

  /** Empties the home and the project. */
  reset(): void {
    for (const folder of [this.home, this.project, this.at('tmp')]) fs.emptyDirSync(folder);
  }

  /** Returns the time taken, in milliseconds. A run that fails is never counted as fast. */
  run({ args, node = process.execPath, cwd = this.project, env, input, exits = [0], before }: Command): number {
    before?.();
    const variables = {
      HOME: this.home,
      TMPDIR: this.at('tmp'),
      PATH: [path.dirname(node), '/usr/bin', '/bin'].join(path.delimiter),
      ...env,
    };
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(node, args, {
      cwd,
      env: variables,
      input: input ?? '',
      maxBuffer: 2 ** 30,
    });
    const elapsed = performance.now() - start;
    if (status !== null && exits.includes(status)) return elapsed;
    throw new Error(`node ${args.join(' ')} exited with ${status}:\n${`${stdout}${stderr}`.slice(-2000)}`);
  }
}
