import { RegistryError } from '../../core/errors.ts';
import { sameNames } from '../../core/lists.ts';
import { idOf, labelOf, type Request, withAllNeeded } from '../../resolve/request.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import { type Intent, standingRequests } from './intent.ts';

function assertUnneeded(
  ids: readonly string[],
  targets: readonly string[],
  rest: Request[],
  { locked }: OpenScope,
): void {
  for (const target of targets) {
    const staying = new Set(rest.filter((request) => request.targets?.includes(target)).map(idOf));
    for (const user of staying) {
      for (const id of Object.keys(locked[user]?.needs ?? {})) {
        staying.add(id);
        if (!ids.includes(id)) continue;
        throw new RegistryError('in-use', `${labelOf(id)} is still used on ${target} by ${labelOf(user)}`, {
          hint: 'Nothing was changed. Uninstall that first, or name both.',
          exitCode: 1,
        });
      }
    }
  }
}

/** For items that were named: naming one that is in none of these clients is a mistake. */
export function assertInstalledFor(ids: readonly string[], targets: readonly string[], { locked }: OpenScope): void {
  for (const id of ids) {
    const own = locked[id]?.targets ?? [];
    if (targets.some((target) => own.includes(target))) continue;
    const hint = own.length > 0 ? `It is installed for ${own.join(', ')}.` : 'Leave out --target.';
    throw new RegistryError('not-installed', `${labelOf(id)} is not installed for ${targets.join(' or ')}`, { hint });
  }
}

/** Takes items out of some clients. One that is left with none is uninstalled. */
export function withoutTargets(ids: readonly string[], targets: readonly string[], scope: OpenScope): Intent {
  const intent = { requests: [] as Request[], dropped: [] as string[], picks: new Map(), modes: new Map() };
  for (const request of standingRequests(scope)) {
    const id = idOf(request);
    const left = request.targets?.filter((target) => !ids.includes(id) || !targets.includes(target)) ?? [];
    if (left.length === 0) {
      intent.dropped.push(id);
      continue;
    }
    intent.requests.push({ ...request, targets: left });
    const written = scope.manifest.requests.get(id);
    if (!written || left.length === request.targets?.length) continue;
    const isDefault = sameNames(left, scope.defaultTargets.toSorted());
    intent.picks.set(id, { request: { ...written, targets: isDefault ? undefined : left } });
    intent.modes.set(id, 'pinned');
  }
  assertUnneeded(ids, targets, intent.requests, scope);
  return intent;
}

/** What is left is what the other requests lead to, so dependencies that nothing else needs go too. */
export function withoutItems(ids: readonly string[], scope: OpenScope): Intent {
  const requests = standingRequests(scope).filter((request) => !ids.includes(idOf(request)));
  const staying = withAllNeeded(requests.map(idOf), scope.locked);
  for (const id of ids.filter((candidate) => staying.has(candidate))) {
    const users = [...staying].filter((user) => scope.locked[user]?.needs?.[id] !== undefined);
    throw new RegistryError('in-use', `${labelOf(id)} is still used by ${users.map(labelOf).join(', ')}`, {
      hint: 'Nothing was changed. Uninstall that first, or name both.',
      exitCode: 1,
    });
  }
  return { requests, dropped: [...ids], modes: new Map() };
}
