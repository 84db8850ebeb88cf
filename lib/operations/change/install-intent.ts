import { RegistryError } from '../../core/errors.ts';
import { sameNames } from '../../core/lists.ts';
import { descriptionOf, versionOf } from '../../items/fields.ts';
import { idOf, isSameSource, type LockedKind, labelOf, type Request } from '../../resolve/request.ts';
import { defaultRange, satisfies } from '../../resolve/versions.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import type { Selection } from '../installed/selection.ts';
import { itemsNamed } from '../offers/find-offer.ts';
import type { Picked } from '../offers/pick.ts';
import { pickAll } from '../offers/pick-all.ts';
import type { Sources } from '../offers/sources.ts';
import { type ChangeOptions, type Intent, standingRequests } from './intent.ts';
import { canLinkTo } from './want.ts';

export interface Choice {
  /** `KIND:NAME`. */
  id: string;
  description: string;
}

export interface InstallOptions extends ChangeOptions, Selection {
  /** A source's address or name. Without it: the named sources in order, then the bundled one. */
  from?: string;
  /** The clients to install for. */
  targets?: string[];
  /** For the user's skills: link to the author's own folder, or copy, in place of a link to the store. */
  placement?: 'link' | 'copy';
  /** In a project, the profile to use in place of the detected one. */
  profile?: string;
  /** With no name given, narrows everything on offer to the ids that it returns. */
  choose?(choices: Choice[]): Promise<string[]>;
}

/** Named targets join those that the item has. The scope's default ones are not written out, unless they were before. */
function targetsFor(
  id: string,
  { manifest, locked, defaultTargets }: OpenScope,
  options: InstallOptions,
): Request['targets'] {
  const written = manifest.requests.get(id)?.targets;
  if (!options.targets?.length) return written;
  const had = locked[id]?.requested === undefined ? [] : (written ?? defaultTargets);
  const targets = [...new Set([...had, ...options.targets])].sort();
  return written || !sameNames(targets, defaultTargets.toSorted()) ? targets : undefined;
}

function requestFor(kind: LockedKind, { offer, range }: Picked, scope: OpenScope, options: InstallOptions): Request {
  const { item, pin, sourceName } = offer;
  const id = idOf({ kind, name: item.name });
  const earlier = scope.manifest.requests.get(id);
  const locked = scope.locked[id];
  const otherSource = locked && !isSameSource(locked.source, pin);
  if (otherSource && !options.force) {
    throw new RegistryError(
      'other-source',
      `${labelOf(id)} is installed from ${locked.source.address}, and ${pin.address} has another of that name`,
      {
        hint: 'Nothing was changed. Uninstall it first, or replace it with --force.',
        exitCode: 1,
      },
    );
  }
  if (options.placement === 'link' && !canLinkTo(offer)) {
    throw new RegistryError('usage', `--link needs a folder of your own, and ${pin.address} is not one`, {
      hint: 'Clone it, and give that folder to --from.',
    });
  }
  // Naming another ref or source is asking for the version that it has.
  const moved = locked?.source.address !== pin.address && !satisfies(versionOf(item), earlier?.range ?? '*');

  return {
    kind,
    name: item.name,
    range: range ?? (earlier && !moved ? earlier.range : defaultRange(versionOf(item))),
    sourceName,
    from: sourceName || pin.type === 'bundled' ? undefined : pin.address,
    path: itemsNamed(offer.catalogue, kind, item.name).length > 1 ? item.path : undefined,
    placement: scope.layout.scope.name === 'user' ? (options.placement ?? earlier?.placement) : undefined,
    profile: item.kind === 'agent' ? (options.profile ?? earlier?.profile) : undefined,
    targets: targetsFor(id, scope, options),
  };
}

export function installIntent(picked: Picked[], scope: OpenScope, options: InstallOptions, as?: 'block'): Intent {
  const picks: Intent['picks'] = new Map();
  for (const one of picked) {
    const request = requestFor(as ?? (one.offer.item.kind as LockedKind), one, scope, options);
    const other = picks.get(idOf(request))?.offer?.item;
    if (other && other !== one.offer.item) {
      throw new RegistryError('usage', `${other.path} and ${one.offer.item.path} are both ${labelOf(idOf(request))}`, {
        hint: 'Install one of them.',
      });
    }
    picks.set(idOf(request), { request, offer: one.offer });
  }
  const ids = [...picks.keys()];
  return {
    requests: standingRequests(scope),
    picks,
    modes: new Map(ids.map((id) => [id, 'latest'])),
    aimedAt: new Set(ids),
  };
}

export async function installAllIntent(scope: OpenScope, sources: Sources, options: InstallOptions): Promise<Intent> {
  const { offers, blocked, skipped } = await pickAll(scope, sources, options.from);
  if (offers.length + blocked.length === 0) {
    const reasons = skipped.slice(0, 5).map(({ path, reason }) => `\n  ${path}: ${reason}`);
    throw new RegistryError(
      'empty-source',
      `found no agent, skill or command in ${options.from ?? 'the sources'}${reasons.join('')}`,
      {
        hint: 'Check the address, or name a subfolder.',
      },
    );
  }
  const choices = offers.map(({ item }) => ({ id: idOf(item), description: descriptionOf(item) }));
  const chosen = options.all ? undefined : await options.choose?.(choices);
  const picked = offers.flatMap((offer) => (chosen?.includes(idOf(offer.item)) === false ? [] : { offer }));
  return { ...installIntent(picked, scope, options), blocked: chosen ? [] : blocked, skipped };
}
