import childProcess from 'node:child_process';
import { kill } from 'node:process';
import type { Readable } from 'node:stream';
import type { Variables } from './git.ts';

export interface ShellOptions {
  folder: string;
  variables: Variables;
  platform: string;
  seconds: number;
  signal: AbortSignal | undefined;
}

export interface Exit {
  /** Null if a signal ended it. */
  code: number | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

/** Totals come last, so of a longer output the end is kept. */
const KEPT_BYTES = 32 * 1024 * 1024;
/** How long to wait for output once the command has ended, since a daemon that it started may hold the pipes open. */
const DRAIN_MS = 1000;

function collectTail(stream: Readable): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    while (size > KEPT_BYTES) size -= chunks.shift()?.length ?? 0;
  });
  return () => Buffer.concat(chunks).toString();
}

/** The process and all below it, which takes in those that left its group, as browsers and servers do. */
function descendantsOf(pid: number, env: Variables): number[] {
  const table = childProcess.spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { env, encoding: 'utf8' });
  const rows = [...(table.stdout ?? '').matchAll(/(\d+) +(\d+)/g)];
  const found = new Set([pid]);
  for (const parent of found) {
    for (const [, child, itsParent] of rows) if (Number(itsParent) === parent) found.add(Number(child));
  }
  return [...found];
}

/** A negative id names a process group. */
function end(id: number): void {
  try {
    kill(id, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

function killTree(pid: number, { platform, variables: env }: ShellOptions): void {
  if (platform === 'win32') childProcess.spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { env });
  else for (const id of descendantsOf(pid, env).flatMap((each) => [-each, each])) end(id);
}

/** Runs a command line in a process group of its own, and ends all of it at the time limit or on `signal`. */
export function runInShell(command: string, options: ShellOptions): Promise<Exit> {
  const { folder: cwd, variables: env, platform, seconds, signal } = options;
  const detached = platform !== 'win32';
  const child = childProcess.spawn(command, { cwd, env, shell: true, detached, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr] = [collectTail(child.stdout), collectTail(child.stderr)];
  let timedOut = false;
  const stop = (): void => {
    if (child.pid) killTree(child.pid, options);
  };
  let timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, seconds * 1000);
  signal?.addEventListener('abort', stop);

  child.on('exit', () => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    if (detached && child.pid) end(-child.pid);
    timer = setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, DRAIN_MS);
  });
  return new Promise<Exit>((resolve, reject) => {
    child.on('error', reject);
    child.on('close', (code) => resolve({ code, timedOut, stdout: stdout(), stderr: stderr() }));
  }).finally(() => clearTimeout(timer));
}
