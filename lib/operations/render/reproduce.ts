import { RegistryError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import type { LockedItem } from '../../generated/lockfile.ts';
import { idOf, labelOf } from '../../resolve/request.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import { findOffer } from '../offers/find-offer.ts';
import type { Sources } from '../offers/sources.ts';
import { contentHash, type RenderChoices, type Rendered, render } from './render.ts';

export function choicesOf(locked: LockedItem): RenderChoices {
  const { kind, targets, placement, profile } = locked;
  return { kind, targets, placement, profile: profile ? { name: profile } : undefined, like: locked };
}

/** Renders an installed item again with the same choices: from its locked source, or from that source as it is today. */
export async function renderAgain(
  scope: OpenScope,
  sources: Sources,
  locked: LockedItem,
  from: 'pinned' | 'latest',
): Promise<Rendered | undefined> {
  const id = idOf(locked);
  const request = from === 'latest' ? scope.manifest.requests.get(id) : undefined;
  const query = { id, kind: locked.kind, name: locked.name, range: '*', request, locked, pinned: from === 'pinned' };
  const offer = await findOffer(query, sources);
  return offer && render(scope, sources, offer, choicesOf(locked));
}

/** The pristine text of each of an item's files that its locked source can still give, by hash. */
export async function rebuildBases(
  scope: OpenScope,
  sources: Sources,
  locked: LockedItem,
): Promise<Map<string, Buffer>> {
  // A source that is gone leaves an edit without a base, which the caller reports.
  const rendered = await renderAgain(scope, sources, locked, 'pinned').catch(() => undefined);
  const contents = [...(rendered?.contents ?? [])];
  return new Map(contents.map(([unit, { base }]) => [rendered?.entry.files[unit]?.sha256 ?? '', base]));
}

export function assertReproduced(id: string, locked: LockedItem, rendered: Rendered | undefined): void {
  if (rendered && contentHash(rendered.entry) === contentHash(locked)) return;
  const { type, address } = locked.source;
  const version = type === 'bundled' ? locked.source.version : locked.bundledParts;
  const update = `\`registry update ${locked.name}\``;
  if (version !== undefined && version !== VERSION) {
    throw new RegistryError(
      'other-release',
      `${labelOf(id)} was locked by agent-registry ${version}, and this is ${VERSION}`,
      {
        hint: `Run the command with agent-registry ${version}, or move to this release with ${update}.`,
      },
    );
  }
  const what = rendered ? 'gives other bytes than the lockfile records' : 'no longer has it';
  throw new RegistryError('hash-mismatch', `${labelOf(id)} cannot be rebuilt: ${address} ${what}`, {
    hint: `Nothing was changed. Restore the source, or take what it has now with ${update}.`,
    exitCode: type === 'bundled' ? 2 : 1,
  });
}
