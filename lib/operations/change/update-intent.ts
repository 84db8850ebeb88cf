import { versionOf } from '../../items/fields.ts';
import { idOf, type Request } from '../../resolve/request.ts';
import { defaultRange, satisfies } from '../../resolve/versions.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import { findOffer } from '../offers/find-offer.ts';
import type { Sources } from '../offers/sources.ts';
import { type Intent, standingRequests } from './intent.ts';

const SOURCE_RANGE = /(?<=#semver:)[^:]*|(?<=^npm:@?[^@]+@)[\d^~<>=].*/;

/** The request, with its ranges moved to whatever is newest. */
async function atLatest(request: Request, scope: OpenScope, sources: Sources): Promise<Request> {
  const id = idOf(request);
  const { kind, name } = request;
  const from = request.from?.replace(SOURCE_RANGE, '*');
  const offer = await findOffer(
    { id, kind, name, range: '*', request: { ...request, from }, locked: scope.locked[id], pinned: false },
    sources,
  );
  if (!offer) return request;
  const version = versionOf(offer.item);
  const sourceVersion = offer.pin.version ?? offer.pin.tag?.match(/\d+\.\d+\.\d+.*/)?.[0];
  const widen = (range: string, newest: string | undefined): string =>
    satisfies(newest, range) ? range : defaultRange(newest);
  return {
    ...request,
    range: widen(request.range, version),
    from: request.from?.replace(SOURCE_RANGE, (range) => widen(range, sourceVersion)),
  };
}

/** With no `ids`, every installed item. */
export async function updateIntent(
  ids: string[] | undefined,
  scope: OpenScope,
  sources: Sources,
  latest: boolean = false,
): Promise<Intent> {
  const aimedAt = new Set((ids ?? Object.keys(scope.locked)).filter((id) => scope.locked[id]));
  // The person may have changed a range or a source in the manifest since.
  const requests = standingRequests(scope).map(
    (standing) => (aimedAt.has(idOf(standing)) && scope.manifest.requests.get(idOf(standing))) || standing,
  );
  const picks: Intent['picks'] = new Map();
  for (const request of latest ? scope.manifest.requests.values() : []) {
    if (aimedAt.has(idOf(request))) picks.set(idOf(request), { request: await atLatest(request, scope, sources) });
  }
  return { requests, picks, modes: new Map([...aimedAt].map((id) => [id, 'latest'])), aimedAt };
}
