import type { Environment } from '../core/environment.ts';
import type { Scope } from '../core/scope.ts';
import { compareText } from '../core/text.ts';
import type { ItemStatus, StatusReport } from '../generated/output/status.ts';
import { ScopeMemo } from '../state/memo.ts';
import { chooseScopes, isInUse, type ScopeOptions } from '../state/scope.ts';

export interface StatusOptions extends ScopeOptions {
  /** Read and hash every file, even if none has been touched since the last time. */
  check?: boolean;
  progress?(message: string): void;
}

const DRIFTED = new Set<ItemStatus['state']>(['conflicted', 'missing', 'modified']);

export function hasDrifted({ state }: ItemStatus): boolean {
  return DRIFTED.has(state);
}

async function statusOf(scope: Scope, environment: Environment, options: StatusOptions): Promise<ItemStatus[]> {
  const memo = new ScopeMemo<ItemStatus[]>('status', scope, environment);
  const recalled = options.check ? undefined : memo.recall();
  if (recalled) return recalled;

  const { survey } = await import('./installed/survey.ts');
  const { items, touched } = await survey(scope, environment, options.progress);
  if (!options.check) memo.remember(touched, items);
  return items;
}

/** The state of each item that is installed or on offer, in both scopes unless told otherwise. It uses no network. */
export async function status(environment: Environment, options: StatusOptions = {}): Promise<StatusReport> {
  const scopes = chooseScopes(environment, options);
  const used = scopes.filter(isInUse);
  const all: ItemStatus[] = [];
  for (const scope of used.length > 0 ? used : scopes.slice(0, 1))
    all.push(...(await statusOf(scope, environment, options)));

  const idOf = ({ kind, name }: ItemStatus): string => `${kind}:${name}`;
  const seen = new Set(all.filter(({ state }) => state !== 'not-installed').map(idOf));
  const items = all.filter((item) => {
    const isRepeat = item.state === 'not-installed' && seen.has(idOf(item));
    seen.add(idOf(item));
    return !isRepeat;
  });
  return { items: items.sort((a, b) => compareText(a.kind, b.kind) || compareText(a.name, b.name)) };
}
