import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from '../core/environment.ts';
import { JOURNAL, LOCKFILE, MANIFEST, type Scope, STATE } from '../core/scope.ts';
import { compareText } from '../core/text.ts';
import { VERSION } from '../core/version.ts';
import type { ItemStatus, StatusReport } from '../generated/output/status.ts';
import { recall, remember } from '../state/memo.ts';
import { chooseScopes, type ScopeOptions } from '../state/scope.ts';

export interface StatusOptions extends ScopeOptions {
  /** Read and hash every file, even if none has been touched since the last time. */
  check?: boolean;
  progress?(message: string): void;
}

const DRIFTED = new Set<ItemStatus['state']>(['conflicted', 'missing', 'modified']);

export function hasDrifted({ state }: ItemStatus): boolean {
  return DRIFTED.has(state);
}

function has(scope: Scope, name: string): boolean {
  return fs.existsSync(path.join(scope.root, name));
}

async function statusOf(scope: Scope, environment: Environment, options: StatusOptions): Promise<ItemStatus[]> {
  const memo = path.join(scope.root, STATE, 'status.json');
  const key = [VERSION, environment.packageRoot, scope.name, scope.namedRoot].join('\n');
  const recalled = options.check || has(scope, JOURNAL) ? undefined : recall<ItemStatus[]>(memo, key);
  if (recalled) return recalled;

  const startedAt = environment.now().getTime();
  const { survey } = await import('./change/survey.ts');
  const { items, touched } = await survey(scope, environment, options.progress);
  if (!options.check && has(scope, `${STATE}/history`)) remember(memo, key, touched, items, startedAt);
  return items;
}

/** The state of each item that is installed or on offer, in both scopes unless told otherwise. It uses no network. */
export async function status(environment: Environment, options: StatusOptions = {}): Promise<StatusReport> {
  const scopes = chooseScopes(environment, options);
  const used = scopes.filter((scope) => [LOCKFILE, MANIFEST, JOURNAL].some((name) => has(scope, name)));
  const all: ItemStatus[] = [];
  for (const scope of used.length > 0 ? used : scopes.slice(0, 1))
    all.push(...(await statusOf(scope, environment, options)));

  const idOf = ({ kind, name }: ItemStatus): string => `${kind}:${name}`;
  const seen = new Set(all.filter(({ state }) => state !== 'not-installed').map(idOf));
  const items = all.filter((item) => item.state !== 'not-installed' || (!seen.has(idOf(item)) && seen.add(idOf(item))));
  return { items: items.sort((a, b) => compareText(idOf(a), idOf(b))) };
}
