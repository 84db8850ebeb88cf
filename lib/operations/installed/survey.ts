import path from 'node:path';
import { settle } from '../../apply/transact.ts';
import { namesIn } from '../../core/disk.ts';
import type { Environment } from '../../core/environment.ts';
import { sameNames } from '../../core/lists.ts';
import { CACHE, type Scope } from '../../core/scope.ts';
import type { LockedItem } from '../../generated/lockfile.ts';
import type { ItemStatus } from '../../generated/output/status.ts';
import { listField, needsOf, versionOf } from '../../items/fields.ts';
import { isInstallable } from '../../items/item.ts';
import { Conflicts } from '../../plan/conflicts.ts';
import { Draft } from '../../plan/draft.ts';
import { inspect } from '../../plan/inspect.ts';
import { fileOfUnit } from '../../plan/units.ts';
import { idOf, splitId } from '../../resolve/request.ts';
import { itemsBehind } from '../../state/applied.ts';
import { Layout } from '../../state/layout.ts';
import { type Sources, withSources } from '../offers/sources.ts';
import { contentHash, type Rendered } from '../render/render.ts';
import { renderAgain } from '../render/reproduce.ts';
import { type OpenScope, openScope } from './open-scope.ts';

function subagentsOf(needs: string[], { locked }: OpenScope): ItemStatus['subagents'] {
  const isThere = (id: string): boolean => locked[id] !== undefined;
  return needs.flatMap((id) => (id.startsWith('agent:') ? { name: splitId(id).name, installed: isThere(id) } : []));
}

function isBehind(locked: LockedItem, { entry, offer }: Rendered): boolean {
  const needs = needsOf(offer.item).filter(({ kind }) => kind === 'agent' || kind === 'skill');
  const asked = needs.map((need) => `${idOf(need)} ${need.range}`).sort();
  const had = Object.entries(locked.needs ?? {})
    .map((need) => need.join(' '))
    .sort();
  const needsMoved = offer.item.native && !sameNames(asked, had);
  return entry.version !== locked.version || needsMoved || contentHash(entry) !== contentHash(locked);
}

async function installedItems(scope: OpenScope, sources: Sources): Promise<ItemStatus[]> {
  const { layout, locked, disk } = scope;
  const draft = new Draft(disk);
  const conflicts = new Conflicts(draft);
  const behind = itemsBehind(layout, disk, locked);
  const items: ItemStatus[] = [];
  for (const [id, item] of Object.entries(locked)) {
    const { missing, edited, added } = inspect(draft, behind[id] ?? item);
    const stale = Object.entries(behind[id]?.files ?? {}).flatMap(([unit, file]) =>
      file === item.files[unit] ? [] : unit,
    );
    const found = {
      conflicted: conflicts.unitsOf(id),
      missing: [...missing, ...stale],
      modified: [...edited, ...added],
    };
    const drift = (['conflicted', 'missing', 'modified'] as const).find((state) => found[state].length > 0);
    // A source that cannot be read now says nothing about the item. `update` is what reports that.
    const latest = await renderAgain(scope, sources, item, 'latest').catch(() => undefined);
    items.push({
      kind: item.kind,
      name: item.name,
      scope: layout.scope.name,
      state: drift ?? (latest && isBehind(item, latest) ? 'outdated' : 'installed'),
      version: item.version ?? null,
      latest: latest?.entry.version === item.version ? undefined : latest?.entry.version,
      source: item.sourceName ?? item.source.address,
      targets: item.targets,
      usedBy: [...new Set(item.neededBy?.map((user) => splitId(user).name))],
      subagents: item.kind === 'skill' ? [] : subagentsOf(Object.keys(item.needs ?? {}), scope),
      behaviors: item.behaviors ?? [],
      paths: drift ? found[drift].map((unit) => layout.relative(fileOfUnit(unit))) : [],
    });
  }
  const gone = new Set(items.flatMap(({ kind, name, state }) => (kind === 'agent' && state === 'missing' ? name : [])));
  for (const subagent of items.flatMap(({ subagents }) => subagents)) subagent.installed &&= !gone.has(subagent.name);
  return items;
}

/** What the manifest asks for and the lockfile lacks is missing. What a source merely offers is not installed. */
async function absentItems(scope: OpenScope, sources: Sources): Promise<ItemStatus[]> {
  const blank = {
    scope: scope.layout.scope.name,
    version: null,
    targets: [],
    usedBy: [],
    subagents: [],
    behaviors: [],
    paths: [],
  };
  const items = new Map<string, ItemStatus>();
  for (const [id, { kind, name, from, sourceName }] of scope.manifest.requests) {
    items.set(id, { kind, name, state: 'missing', source: sourceName ?? from ?? '', ...blank });
  }
  for (const { address, label = address } of sources.searchOrder()) {
    const source = await sources.open(address).catch(() => undefined);
    for (const item of source?.catalogue.items.filter(isInstallable) ?? []) {
      if (items.has(idOf(item))) continue;
      const subagents = item.kind === 'agent' ? subagentsOf(needsOf(item).map(idOf), scope) : [];
      const behaviors = item.native ? listField(item, 'behaviors') : [];
      const known = { version: versionOf(item) ?? null, subagents, behaviors };
      items.set(idOf(item), {
        kind: item.kind,
        name: item.name,
        state: 'not-installed',
        source: label,
        ...blank,
        ...known,
      });
    }
  }
  return [...items].flatMap(([id, item]) => (scope.locked[id] ? [] : item));
}

/** Reads and hashes a scope. `touched` is every path that the answer depends on. */
export async function survey(
  scope: Scope,
  environment: Environment,
  progress?: (message: string) => void,
): Promise<{ items: ItemStatus[]; touched: string[] }> {
  const layout = new Layout(scope, environment);
  await settle(layout, progress);
  const cache = path.join(scope.root, CACHE);
  const fetched = namesIn(cache).map((name) => path.join(cache, name));
  const opened = openScope(layout);
  return withSources(opened, { offline: true, dryRun: true }, async (sources) => {
    const items = [...(await installedItems(opened, sources)), ...(await absentItems(opened, sources))];
    return { items, touched: [...opened.touched, cache, ...fetched, ...sources.touched] };
  });
}
