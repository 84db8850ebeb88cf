import path from 'node:path';
import { lstatIfPresent } from '../../core/disk.ts';
import type { Project } from './toolchain.ts';

const IMPORTS_EVERY_MODULE = /^addopts\b(?:.*\n(?=[ \t]))*.*--doctest-modules/m;
/** pytest enters none of these. A name with any other character would need quoting. */
const PASSED_OVER = /^(?:\.|(?:build|dist|node_modules|venv|__pycache__|setup\.py)$)|[^\w.-]/;
const NAMED_AS_A_TEST = /^(?:test.*|.*_tests?|conftest)(?:\.py)?$/;
const DOCTEST = /^[ \t]*(?:[a-z]{0,2}["']{3})?>>> /m;

/** A link may lead back to a folder above it, so none is followed. */
function modulesIn(project: Project, entry: string): string[] {
  if (entry.endsWith('.py')) return [entry];
  const isEntered =
    lstatIfPresent(path.join(project.folder, entry))?.isDirectory() && !project.has(`${entry}/pyvenv.cfg`);
  const inside = isEntered ? project.list(entry).filter((name) => !/^\.|^node_modules$/.test(name)) : [];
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
  return project.list('.').flatMap((entry) => {
    const isPackage = entry === 'src' || project.has(`${entry}/__init__.py`);
    const modules = isPackage || PASSED_OVER.test(entry) ? [] : modulesIn(project, entry);
    if (modules.length === 0 || modules.some((file) => mayHoldATest(project, file))) return [];
    return entry.endsWith('.py') ? `--ignore=${entry}` : `--ignore-glob="${entry}/*.py"`;
  });
}
