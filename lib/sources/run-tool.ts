import childProcess from 'node:child_process';
import { kill } from 'node:process';
import type { Environment } from '../core/environment.ts';
import { errorCode, RegistryError } from '../core/errors.ts';

export interface ToolRun {
  program: string;
  args: string[];
  cwd: string;
  variables: Environment['variables'];
  input?: string;
  /** How long it may print nothing before it is stopped. `REGISTRY_FETCH_TIMEOUT` overrides this. */
  patienceSeconds: number;
  onStderr?(text: string): void;
}

export interface ToolResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
  /** The seconds of silence after which it was stopped, if it was. */
  timedOutAfter?: number;
}

const KEPT_STDERR = 16_384;
const LONGEST_TIMER_SECONDS = 2_000_000;

function missingTool(program: string, cause: unknown): RegistryError {
  const hint = `Install ${program} and put it on PATH, or download the source yourself and give its folder.`;
  return new RegistryError('tool-missing', `this source needs ${program}, which was not found`, { hint, cause });
}

/** Runs git or npm in a session of its own. With no terminal to open, not even ssh can wait for a password. */
export function runTool(run: ToolRun, { platform, variables }: Environment): Promise<ToolResult> {
  const asked = Number(variables.REGISTRY_FETCH_TIMEOUT);
  const seconds = asked > 0 ? Math.min(asked, LONGEST_TIMER_SECONDS) : run.patienceSeconds;
  const detached = platform !== 'win32';
  const child = childProcess.spawn(run.program, run.args, {
    cwd: run.cwd,
    env: run.variables,
    detached,
    windowsHide: true,
  });
  const stdout: Buffer[] = [];
  let stderr = '';
  let timedOutAfter: number | undefined;

  const timer = setTimeout(() => {
    timedOutAfter = seconds;
    try {
      if (child.pid) kill(detached ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // It has ended already, and something that it started holds the pipes open.
    }
    child.stdout.destroy();
    child.stderr.destroy();
  }, seconds * 1000);

  child.stdout.on('data', (chunk: Buffer) => {
    timer.refresh();
    stdout.push(chunk);
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    timer.refresh();
    stderr = (stderr + text).slice(-KEPT_STDERR);
    run.onStderr?.(text);
  });
  // A program that fails before it reads is reported by its exit status.
  child.stdin.on('error', () => {}).end(run.input);

  return new Promise<ToolResult>((resolve, reject) => {
    child.on('error', (error) => reject(errorCode(error) === 'ENOENT' ? missingTool(run.program, error) : error));
    child.on('close', (code) => resolve({ ok: code === 0, stdout: Buffer.concat(stdout), stderr, timedOutAfter }));
  }).finally(() => clearTimeout(timer));
}

export function timedOut(source: string, seconds: number): RegistryError {
  return new RegistryError('source-timeout', `${source} gave no answer for ${seconds} seconds`, {
    hint: 'Check the network, and that no password is being asked for. REGISTRY_FETCH_TIMEOUT=SECONDS waits longer.',
  });
}
