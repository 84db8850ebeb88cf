// What the audit needs of scopes, until the installer's own modules replace it.
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { readIfPresent, realPath } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import type { Manifest } from '../generated/manifest.ts';

export const CACHE = '.registry/cache';

export interface Scope {
  root: string;
  namedRoot: string;
}

export function userRootOf({ variables, home, cwd }: Environment): string {
  return variables.CLAUDE_CONFIG_DIR ? path.resolve(cwd, variables.CLAUDE_CONFIG_DIR) : path.join(home, '.claude');
}

export function projectRootOf(project: string): string {
  return path.join(project, '.claude');
}

export function userScope(environment: Environment): Scope {
  return { root: realPath(userRootOf(environment)), namedRoot: userRootOf(environment) };
}

export function projectScope({ cwd }: Environment): Scope {
  return { root: realPath(projectRootOf(cwd)), namedRoot: projectRootOf(cwd) };
}

export function readManifest({ root }: Scope): { text: string | undefined; data: Manifest } {
  const text = readIfPresent(path.join(root, 'registry.json'))?.toString();
  return { text, data: parse(text ?? '{}') };
}
