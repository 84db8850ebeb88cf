import type { Environment } from '../core/environment.ts';
import { toRegistryError } from '../core/errors.ts';
import { isText } from '../core/hash.ts';
import type { LockedItem } from '../generated/lockfile.ts';
import type { DiffReport, FileDiff } from '../generated/output/diff.ts';
import { Draft } from '../plan/draft.ts';
import { inspect } from '../plan/inspect.ts';
import { canonicalUnit, fileOfUnit, readUnit } from '../plan/units.ts';
import { unifiedPatch } from '../report/patch.ts';
import { itemsBehind } from '../state/applied.ts';
import { openBases } from '../state/bases.ts';
import { Layout } from '../state/layout.ts';
import type { ScopeOptions } from '../state/scope.ts';
import { findInstalled } from './installed/find-installed.ts';
import { type OpenScope, openScope } from './installed/open-scope.ts';
import { type Selection, selectedNames } from './installed/selection.ts';
import { settledScopes } from './installed/settled-scopes.ts';
import { type SourceOptions, type Sources, withSources } from './offers/sources.ts';
import type { Rendered } from './render/render.ts';
import { rebuildBases, renderAgain } from './render/reproduce.ts';

export interface DiffOptions
  extends ScopeOptions,
    Omit<Selection, 'all'>,
    Pick<SourceOptions, 'offline' | 'progress'> {}

const EMPTY = Buffer.alloc(0);
const PATCH_TIMEOUT_MS = 5000;

function patchOf(path: string, before: Buffer | undefined, after: Buffer = EMPTY): string {
  if (!isText(after) || (before && !isText(before))) return `Binary file ${path} differs\n`;
  if (!before) return `${path} differs, and the text that was installed is not to be had\n`;
  return unifiedPatch(path, before, after, PATCH_TIMEOUT_MS) ?? `${path} differs too much to show\n`;
}

function differingUnits(
  draft: Draft,
  item: LockedItem,
  latest: Rendered | undefined,
): Record<FileDiff['side'], string[]> {
  const { edited, added, missing } = inspect(draft, item);
  const offered = latest?.entry.files ?? item.files;
  const units = Object.keys({ ...item.files, ...offered });
  return {
    local: [...edited, ...missing].filter((unit) => item.files[unit]).concat(added),
    upstream: units.filter((unit) => item.files[unit]?.sha256 !== offered[unit]?.sha256),
  };
}

async function diffItem(
  item: LockedItem,
  latest: Rendered | undefined,
  scope: OpenScope,
  sources: Sources,
): Promise<FileDiff[]> {
  const { layout, disk } = scope;
  const draft = new Draft(disk);
  const differing = differingUnits(draft, item, latest);

  const onDisk = (unit: string): Buffer | undefined => {
    const bytes = readUnit(draft, unit);
    return bytes && canonicalUnit(disk, bytes, item.files[unit]?.fills);
  };
  const bases = openBases(layout.scope);
  let rebuilt: Map<string, Buffer> | undefined;
  const baseOf = async (unit: string): Promise<Buffer | undefined> => {
    const hash = item.files[unit]?.sha256;
    if (hash === undefined) return EMPTY;
    const base = differing.local.includes(unit) ? bases.get(hash) : onDisk(unit);
    if (!base) rebuilt ??= await rebuildBases(scope, sources, item);
    return base ?? rebuilt?.get(hash);
  };

  const diffs: FileDiff[] = [];
  for (const side of ['local', 'upstream'] as const) {
    for (const unit of differing[side]) {
      const path = layout.relative(fileOfUnit(unit));
      const after = side === 'local' ? onDisk(unit) : latest?.contents.get(unit)?.base;
      diffs.push({
        kind: item.kind,
        name: item.name,
        scope: layout.scope.name,
        path,
        side,
        patch: patchOf(path, await baseOf(unit), after),
      });
    }
  }
  return diffs;
}

/** Local edits, and what an update would bring, each as a diff against what was installed. Covers both scopes. */
export async function diff(environment: Environment, options: DiffOptions = {}): Promise<DiffReport> {
  const scopes = await settledScopes(environment, options);
  const names = selectedNames(options);
  const matches = names.length > 0 ? (await findInstalled(environment, options, names)).flat() : undefined;
  const diffs: FileDiff[] = [];
  const unreachable = new Set<string>();
  for (const scope of scopes) {
    const opened = openScope(new Layout(scope, environment));
    const behind = itemsBehind(opened.layout, opened.disk, opened.locked);
    await withSources(opened, options, async (sources) => {
      for (const [id, item] of Object.entries(opened.locked)) {
        if (matches && !matches.some((match) => match.scope.name === scope.name && match.id === id)) continue;
        const latest = await renderAgain(opened, sources, item, 'latest').catch((error: unknown) => {
          unreachable.add(toRegistryError(error).message);
          return undefined;
        });
        diffs.push(...(await diffItem(behind[id] ?? item, latest, opened, sources)));
      }
    });
  }
  return { diffs, unreachable: [...unreachable] };
}
