import path from 'node:path';
import { realPath } from '../core/disk.ts';
import { RegistryError } from '../core/errors.ts';
import { isInside } from '../core/paths.ts';
import type { Layout } from '../state/layout.ts';

interface Located {
  path: string;
  follow?: boolean;
}

/** The path of the machine that a step acts on. */
export function fileOf(layout: Layout, step: Located): string {
  const file = layout.locate(step.path);
  return step.follow ? realPath(file) : file;
}

/** A project's links may be a stranger's, so a step may not follow them out of the project, or into `.git`. */
export function assertInProject({ scope }: Layout, file: string): void {
  if (scope.name !== 'project') return;
  const real = path.join(realPath(path.dirname(file)), path.basename(file));
  const within = (folder: string): boolean =>
    isInside(folder, real) && !path.relative(folder, real).toLowerCase().split(path.sep).includes('.git');
  if (within(scope.base) || within(scope.root)) return;
  throw new RegistryError('unsafe-path', `a link leads to ${real}, which is no part of the project's files`, {
    file,
    hint: 'Nothing was changed. If that link is yours, run again with --force.',
    exitCode: 1,
  });
}
