import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { hostEnvironment } from '../../bin/host.ts';

export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BINARY = path.join(PACKAGE_ROOT, 'dist/registry.cjs');

/** A file's content; or a link, a script with its run bit, or an empty folder; or null to delete. */
type Entry = string | Buffer | { link: string } | { script: string } | { folder: true } | null;

export function writeTree(root: string, files: Record<string, Entry>) {
  for (const [name, entry] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (entry === null) fs.rmSync(file, { recursive: true, force: true });
    else if (typeof entry === 'string' || Buffer.isBuffer(entry)) fs.writeFileSync(file, entry);
    else if ('link' in entry) fs.symlinkSync(entry.link, file);
    else if ('script' in entry) fs.writeFileSync(file, entry.script, { mode: 0o755 });
    else fs.mkdirSync(file, { recursive: true });
  }
}

/** Every file, link and empty folder under `root`, for comparing two states. */
export function snapshot(root: string, { skip = /(^|\/)\.git$|^tmp$/, times = false } = {}) {
  const found: Record<string, string> = {};
  const visit = (name: string) => {
    const file = path.join(root, name);
    const stat = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!stat || skip.test(name)) return;
    const time = times ? ` @${stat.mtimeMs}` : '';
    if (stat.isSymbolicLink()) found[name] = `-> ${fs.readlinkSync(file)}${time}`;
    else if (stat.isFile()) found[name] = `${stat.mode & 0o100 ? '(x) ' : ''}${fs.readFileSync(file, 'latin1')}${time}`;
    else {
      const children = fs.readdirSync(file).sort();
      if (children.length === 0 && name) found[`${name}/`] = '';
      for (const child of children) visit(name ? `${name}/${child}` : child);
    }
  };
  visit('');
  return found;
}

export interface Result {
  code: number | string;
  stdout: string;
  stderr: string;
  // biome-ignore lint/suspicious/noExplicitAny: a test reads whatever was printed
  readonly json: any;
}

/**
 * A scratch folder with `home/` and `project/` in it, built from a literal and removed after the test.
 * Programs run in `project/`, with an environment built from nothing. Paths are relative to the scratch folder.
 */
export function world(files: Record<string, Entry> = {}, { home = 'home', keep = false } = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'registry-')));
  const remove = () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  if (!keep) onTestFinished(remove);
  const at = (...names: string[]) => path.resolve(root, ...names);
  writeTree(root, { [home]: { folder: true }, project: { folder: true }, tmp: { folder: true }, ...files });

  const env = {
    HOME: at(home),
    USERPROFILE: at(home),
    TMPDIR: at('tmp'),
    PATH: process.platform === 'win32' ? process.env.PATH : `${path.dirname(process.execPath)}:/usr/bin:/bin`,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
  };

  const exec = (program: string, args: string[], { cwd = 'project', env: extra = {}, input = '', timeout = 0 } = {}) =>
    new Promise<Result>((resolve) => {
      const options = { cwd: at(cwd), env: { ...env, ...extra }, maxBuffer: 2 ** 28, timeout };
      const child = execFile(program, args, options, (error, stdout, stderr) =>
        resolve({
          code: error ? (error.code ?? error.signal ?? 1) : 0,
          stdout,
          stderr,
          get json() {
            return JSON.parse(stdout);
          },
        }),
      );
      child.stdin?.on('error', () => {}).end(input);
    });

  const git = (folder: string, ...args: string[]) =>
    execFileSync('git', args, { cwd: at(folder), env, encoding: 'utf8', stdio: 'pipe' }).trim();

  return {
    root,
    home: at(home),
    project: at('project'),
    env,
    at,
    exec,
    git,
    remove,
    /** The same machine, for calling `lib/` directly. */
    environment: {
      home: at(home),
      cwd: at('project'),
      variables: env,
      platform: process.platform,
      node: process.execPath,
      pid: process.pid,
      packageRoot: PACKAGE_ROOT,
      now: () => new Date(),
      identify: hostEnvironment().identify,
    },
    /** Runs the built binary. A string is split at spaces. */
    run: (args: string | string[], options?: Parameters<typeof exec>[2]) =>
      exec(process.execPath, [BINARY, ...(typeof args === 'string' ? args.split(' ') : args)], options),
    write: (more: Record<string, Entry>) => writeTree(root, more),
    read: (name: string) => fs.readFileSync(at(name), 'utf8'),
    exists: (name: string) => fs.lstatSync(at(name), { throwIfNoEntry: false }) !== undefined,
    snapshot: (name = '', options?: Parameters<typeof snapshot>[1]) => snapshot(at(name), options),
    /** Commits everything in a folder, making it a repository first if need be. */
    commit(folder: string, message = 'change') {
      if (!fs.existsSync(at(folder, '.git'))) git(folder, 'init', '-q', '-b', 'main');
      git(folder, 'add', '-A');
      git(folder, 'commit', '-q', '--allow-empty', '-m', message);
      return git(folder, 'rev-parse', 'HEAD');
    },
  };
}
