import fs from 'node:fs';
import path from 'node:path';
import { errorCode } from './errors.ts';

const QUIETLY = { throwIfNoEntry: false } as const;

/** Runs a read, and gives `undefined` where the path is not there. Any other failure is thrown. */
export function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function readIfPresent(file: string): Buffer | undefined {
  return ifPresent(() => fs.readFileSync(file));
}

export function lstatIfPresent(file: string): fs.Stats | undefined {
  return ifPresent(() => fs.lstatSync(file, QUIETLY));
}

/** The names in a folder. One that is not there has none. */
export function namesIn(folder: string): string[] {
  return ifPresent(() => fs.readdirSync(folder)) ?? [];
}

export function isFile(file: string): boolean {
  return ifPresent(() => fs.statSync(file))?.isFile() ?? false;
}

export function isFolder(file: string): boolean {
  return fs.statSync(file, QUIETLY)?.isDirectory() ?? false;
}

/** The names beside a path, which need not exist itself. */
export function namesBeside(file: string): string[] {
  const parent = path.dirname(file);
  return isFolder(parent) ? fs.readdirSync(parent) : [];
}

/** What a path leads to, or nothing if it cannot be reached for any reason. */
export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, QUIETLY);
  } catch {
    return undefined;
  }
}

/** The path with every link resolved, as far as it exists. A link to nothing gives the place that it names. */
export function realPath(file: string): string {
  const real = ifPresent(() => fs.realpathSync.native(file));
  if (real !== undefined || path.dirname(file) === file) return real ?? file;
  const parent = realPath(path.dirname(file));
  if (lstatIfPresent(file)?.isSymbolicLink()) return realPath(path.resolve(parent, fs.readlinkSync(file)));
  return path.join(parent, path.basename(file));
}

/** Replaces one file in a single step, keeping its mode and any link to it. A scope is written by `lib/apply` alone. */
export function writeAtomically(file: string, content: Uint8Array | string): void {
  const target = realPath(file);
  const temporary = `${target}.${Math.random().toString(36).slice(2)}.tmp`;
  const mode = lstatIfPresent(target)?.mode;
  fs.mkdirSync(path.dirname(target), { recursive: true });
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx' });
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, target);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}
