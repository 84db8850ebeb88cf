import childProcess from 'node:child_process';
import path from 'node:path';
import { isInside, toPosix } from '../core/paths.ts';
import type { Layout } from './layout.ts';

/** Those of some scope paths that git tracks. With no git, or no repository, it tracks none. */
export function trackedAmong(scopePaths: readonly string[], layout: Layout): Set<string> {
  const { scope, environment } = layout;
  const cwd = scope.name === 'project' ? scope.base : scope.root;
  const byName = new Map<string, string>();
  for (const scopePath of scopePaths) {
    const file = layout.locate(scopePath, scope.name === 'project' ? scope.namedRoot : scope.root);
    if (isInside(cwd, file)) byName.set(toPosix(path.relative(cwd, file)), scopePath);
  }
  if (byName.size === 0) return new Set();
  const tops = new Set([...byName.keys()].flatMap((name) => name.split('/', 1)));
  const args = ['-c', 'core.fsmonitor=false', '--literal-pathspecs', 'ls-files', '-z', '--', ...tops];
  const options = { cwd, env: environment.variables, maxBuffer: 2 ** 28, timeout: 20_000, windowsHide: true };
  const listed = childProcess.spawnSync('git', args, options).stdout?.toString() ?? '';
  return new Set(listed.split('\0').flatMap((name) => byName.get(name) ?? []));
}
