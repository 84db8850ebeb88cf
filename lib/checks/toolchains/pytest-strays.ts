import path from 'node:path';
import { lstatIfPresent } from '../../core/disk.ts';
import type { Project } from './toolchain.ts';

const IMPORTS_EVERY_MODULE = /^addopts\b(?:.*\n(?=[ \t]))*.*--doctest-modules/m;
/** What the root of a project holds for the project's own people. */
const SCRIPTS =
  /^(?:docs?|examples?|demos?|scripts?|tools|tasks|contrib|fuzz\w*|profiling|noxfile|fabfile|\w*bench\w*)(?:\.py)?$/;
const NAMED_AS_A_TEST = /^(?:test.*|.*_tests?|conftest)(?:\.py)?$/;
const DOCTEST = /^[ \t]*(?:[a-z]{0,2}["']{3})?>>> /m;
/** A name with any other character would need quoting. */
const PLAIN_NAME = /^\w[\w.-]*$/;

/** A link may lead back to a folder above it, so none is followed. */
function modulesIn(project: Project, entry: string): string[] {
  if (entry.endsWith('.py')) return [entry];
  const isEntered = lstatIfPresent(path.join(project.folder, entry))?.isDirectory();
  const inside = isEntered
    ? project.list(entry).filter((name) => PLAIN_NAME.test(name) && name !== 'node_modules')
    : [];
  return inside.flatMap((name) => modulesIn(project, `${entry}/${name}`));
}

function mayHoldATest(project: Project, file: string): boolean {
  return file.split('/').some((part) => NAMED_AS_A_TEST.test(part)) || DOCTEST.test(project.read(file));
}

/**
 * The flags that keep pytest from importing a project's scripts. With `--doctest-modules` and no `testpaths`, it imports
 * every module in the repository, and fails on those that were never meant for it. What is left out holds no test.
 */
export function flagsToSkipStrays(project: Project, settings: string): string[] {
  if (!IMPORTS_EVERY_MODULE.test(settings) || /^(?:testpaths|python_files)\b/m.test(settings)) return [];
  const entries = project.list('.').filter((entry) => SCRIPTS.test(entry) && !project.has(`${entry}/__init__.py`));
  return entries.flatMap((entry) => {
    const modules = modulesIn(project, entry);
    const strays = modules.filter((file) => !mayHoldATest(project, file));
    const isWhole = strays.length > 1 && strays.length === modules.length;
    return isWhole ? `--ignore-glob="${entry}/*.py"` : strays.map((file) => `--ignore=${file}`);
  });
}
