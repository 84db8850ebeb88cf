import type { Environment } from '../core/environment.ts';
import type { ChangeReport } from '../generated/output/changes.ts';
import { versionOf } from '../items/fields.ts';
import { idOf, type Request } from '../resolve/request.ts';
import { defaultRange, satisfies } from '../resolve/versions.ts';
import { changeScope, joinReports } from './change/change-scope.ts';
import { findOffer } from './change/find-offer.ts';
import { type ChangeOptions, type Intent, standingRequests } from './change/intent.ts';
import type { OpenScope } from './change/open-scope.ts';
import { findInstalled, type Selection, selectedNames } from './change/selection.ts';
import { settledScopes } from './change/settled-scopes.ts';
import type { Sources } from './change/sources.ts';

export interface UpdateOptions extends ChangeOptions, Selection {
  /** Leave the ranges of the requests and of their sources, and record new ones. */
  latest?: boolean;
}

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

async function intend(ids: string[] | undefined, scope: OpenScope, sources: Sources, latest = false): Promise<Intent> {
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

/** Composes installed items again from their sources, and merges what changed with any edits. Covers both scopes. */
export async function update(environment: Environment, options: UpdateOptions = {}): Promise<ChangeReport> {
  const scopes = await settledScopes(environment, options);
  const names = selectedNames(options);
  const matches = names.length > 0 ? findInstalled(scopes, names).flat() : undefined;
  const reports: ChangeReport[] = [];
  for (const scope of scopes) {
    const ids = matches?.flatMap((match) => (match.scope === scope ? match.id : []));
    if (ids?.length === 0) continue;
    const change = { command: 'update', scope, options };
    reports.push(
      await changeScope(environment, {
        ...change,
        intend: (opened, sources) => intend(ids, opened, sources, options.latest),
      }),
    );
  }
  return joinReports(reports, options.dryRun);
}
