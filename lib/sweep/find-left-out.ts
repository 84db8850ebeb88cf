import fs from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import type { LeftOut } from '../audit/rule.ts';
import { isInside, toPosix, upwards } from '../core/paths.ts';
import { remembered } from '../core/remembered.ts';

/**
 * Tells why a checkout of the repository at `top` would lack a file that its author has. It reads git's own files and
 * does not start git, because a fetched source is no working copy.
 */
export function leftOutOf(
  top: string,
  read: (file: string) => Buffer | undefined,
): (file: string) => LeftOut | undefined {
  const textOf = (folder: string, name: string): string => read(path.join(folder, name))?.toString() ?? '';
  const ignoredIn = remembered((folder) => ignore({ allowRelativePaths: true }).add(textOf(folder, '.gitignore')));
  const absentSubmodulesOf = remembered((folder) =>
    [...textOf(folder, '.gitmodules').matchAll(/^[ \t]*path[ \t]*=(.+)/gm)]
      .map(([, name = '']) => path.join(folder, name.trim()))
      .filter((submodule) => !fs.existsSync(path.join(submodule, '.git'))),
  );
  return (file) => {
    const folders = [...upwards(path.dirname(file))].filter((folder) => isInside(top, folder));
    if (folders.flatMap((folder) => absentSubmodulesOf(folder)).some((submodule) => isInside(submodule, file)))
      return 'submodule';
    return folders.some((folder) => ignoredIn(folder).ignores(toPosix(path.relative(folder, file))))
      ? 'ignored'
      : undefined;
  };
}
