import fs from 'node:fs';
import path from 'node:path';
import { lstatIfPresent } from '../core/disk.ts';
import { upwards } from '../core/paths.ts';
import { type Variables, withoutRepository } from './git.ts';
import type { Repository } from './repository.ts';
import { standInsIn } from './toolchains/absent-manager.ts';
import { keepsItsPackageInSrc, virtualEnvironmentIn } from './toolchains/python.ts';

interface Surroundings {
  environment: { variables: Variables };
  repository: Repository;
  change: { trees: { base: string } };
  scratch: string;
}

/** Left by whatever started us. They would make npm use the wrong folder, and Node's runner skip every test. */
const INHERITED = /^(npm_config_local_prefix|npm_package_\w+|NODE_TEST_CONTEXT)$/;

function searchPath(...folders: (string | undefined)[]): string {
  return folders.filter(Boolean).join(path.delimiter);
}

/** The environment of a command that runs in `folder`, or `within` it. Caches go to the scratch folder, not to the person's tree. */
export function commandVariables(
  { environment, repository, change, scratch }: Surroundings,
  folder: string,
  within: string,
): Variables {
  const entries = Object.entries(withoutRepository(environment.variables));
  const variables = Object.fromEntries(entries.filter(([name]) => !INHERITED.test(name)));
  const pathName = Object.keys(variables).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  // As under `npm run`.
  const programs = [...upwards(path.join(folder, within))].map((each) => path.join(each, 'node_modules', '.bin'));
  const temporary = folder !== repository.git.folder;
  // An editable install leads to the main checkout, so a temporary tree's or a worktree's own sources must come first.
  const isCopy = temporary || lstatIfPresent(path.join(repository.root, '.git'))?.isFile();
  const src = path.join(folder, 'src');
  const sources = (isCopy || keepsItsPackageInSrc(folder)) && !fs.existsSync(path.join(src, '__init__.py')) ? src : '';
  return {
    ...variables,
    [pathName]: searchPath(
      virtualEnvironmentIn(repository.git.folder),
      ...programs,
      variables[pathName],
      standInsIn(scratch),
    ),
    CI: 'true',
    REGISTRY_BASE: change.trees.base,
    PYTHONPATH: searchPath(folder, sources, variables.PYTHONPATH),
    PYTHONDONTWRITEBYTECODE: '1',
    // A project's `addopts` may silence the totals and the names of failed tests. These come later, and so prevail.
    PYTEST_ADDOPTS: `-rfE --verbosity=0 --continue-on-collection-errors -o cache_dir="${path.join(scratch, 'pytest')}" ${variables.PYTEST_ADDOPTS ?? ''}`,
    // node-tap then prints TAP, even where a project has chosen a reporter in colour.
    TAP: '1',
    COVERAGE_FILE: path.join(scratch, 'coverage.db'),
    // pnpm would take the lent packages for a stale install, and install over them.
    pnpm_config_verify_deps_before_run: 'false',
    ...(temporary && { CARGO_TARGET_DIR: path.join(folder, 'target') }),
  };
}
