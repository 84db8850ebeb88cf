import type { Project } from './toolchain.ts';

/** The value of `addopts` may go on over indented lines. */
const IMPORTS_EVERY_MODULE = /^addopts\b(?:.*\n(?=[ \t]))*.*--doctest-modules/m;
/** What follows pytest in one of tox's commands. */
const ARGUMENTS = /(?<=\bpy\.?test )[^\r\n#]*/g;
const DEFAULT_ARGUMENTS = /\{posargs:?([^{}]*)\}/g;
/** A flag, and the word after it, which may be its value. */
const FLAG_AND_VALUE = /(?<!\S)(?:--(?:cov|ignore|deselect|rootdir|basetemp)|-[ckmpW]) \S+/g;

/**
 * The folders that the project's `tox.ini` gives to pytest, where they matter. With `--doctest-modules` and no
 * `testpaths`, a bare pytest imports every script in the repository, and fails on those that were never meant for it.
 */
export function pytestFolders(project: Project, settings: string): string[] {
  if (!IMPORTS_EVERY_MODULE.test(settings) || /^testpaths\b/m.test(settings)) return [];
  const runs = project.read('tox.ini').match(ARGUMENTS) ?? [];
  const words = runs.flatMap((run) => run.replace(DEFAULT_ARGUMENTS, '$1').replace(FLAG_AND_VALUE, '').split(' '));
  const folders = [...new Set(words.filter((word) => /^\w[\w/-]*$/.test(word) && project.list(word).length > 0))];
  const suites = ['tests', 'test'].filter((folder) => project.has(folder));
  return suites.length > 0 && suites.every((suite) => folders.includes(suite) || folders.includes(`${suite}/`))
    ? folders
    : [];
}
