import fs from 'node:fs';
import path from 'node:path';
import fse from 'fs-extra';
import { errorCode } from '../core/errors.ts';

/** Where a move from another file system is assembled. No client loads a file of this name. */
export function arrivalOf(destination: string): string {
  return path.join(path.dirname(destination), `.${path.basename(destination)}.registry-tmp`);
}

function copyInOneStep(source: string, destination: string): void {
  const arrival = arrivalOf(destination);
  fse.removeSync(arrival);
  fs.cpSync(source, arrival, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  fs.renameSync(arrival, destination);
}

/** The destination appears whole or not at all, even on another file system. */
export function move(source: string, destination: string): void {
  try {
    fs.renameSync(source, destination);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    copyInOneStep(source, destination);
    fse.removeSync(source);
  }
}

/** Gives a file a second name, so that the first can be replaced without ever being absent. */
export function duplicate(source: string, destination: string): void {
  try {
    fs.linkSync(source, destination);
  } catch {
    copyInOneStep(source, destination);
  }
}

/** Windows allows a symbolic link only to some people, and a junction to everyone. */
export function makeLink(target: string, file: string, symlink: typeof fs.symlinkSync = fs.symlinkSync): void {
  try {
    symlink(target, file, 'dir');
  } catch (error) {
    if (errorCode(error) !== 'EPERM') throw error;
    symlink(target, file, 'junction');
  }
}

/** The file system takes neither kind of link. */
export function isLinkRefusal(error: unknown): boolean {
  const refused = ['EPERM', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS', 'EINVAL'].includes(errorCode(error) ?? '');
  return refused && error instanceof Error && 'syscall' in error && error.syscall === 'symlink';
}
