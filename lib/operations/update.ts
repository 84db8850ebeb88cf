import type { Environment } from '../core/environment.ts';
import type { Scope } from '../core/scope.ts';
import type { ChangeReport } from '../generated/output/changes.ts';
import { ScopeMemo } from '../state/memo.ts';
import { chooseScopes, isInUse } from '../state/scope.ts';
import type { ChangeOptions } from './change/intent.ts';
import { joinReports } from './change/join-reports.ts';
import { type Selection, selectedNames } from './installed/selection.ts';

export interface UpdateOptions extends ChangeOptions, Selection {
  /** Leave the ranges of the requests and of their sources, and record new ones. */
  latest?: boolean;
}

async function updateScope(
  environment: Environment,
  scope: Scope,
  options: UpdateOptions,
  ids?: string[],
): Promise<ChangeReport> {
  // An update that had nothing to do has nothing to do again, for as long as nothing that it read has changed.
  const memo =
    ids || options.latest || options.force || options.allow
      ? undefined
      : new ScopeMemo<ChangeReport>('update', scope, environment);
  const recalled = memo?.recall();
  if (recalled) return recalled;

  const { changeScope } = await import('./change/change-scope.ts');
  const { updateIntent } = await import('./change/update-intent.ts');
  return changeScope(environment, {
    command: 'update',
    scope,
    options,
    intend: (opened, sources) => updateIntent(ids, opened, sources, options.latest),
    idle: (touched, report) => memo?.remember(touched, report),
  });
}

/** Composes installed items again from their sources, and merges what changed with any edits. Covers both scopes. */
export async function update(environment: Environment, options: UpdateOptions = {}): Promise<ChangeReport> {
  const scopes = chooseScopes(environment, options);
  const names = selectedNames(options);
  const matches =
    names.length > 0
      ? await (await import('./installed/find-installed.ts')).findInstalled(environment, options, names)
      : undefined;
  const reports: ChangeReport[] = [];
  for (const scope of scopes.filter(isInUse)) {
    const ids = matches?.flat().flatMap((match) => (match.scope.name === scope.name ? match.id : []));
    if (ids?.length !== 0) reports.push(await updateScope(environment, scope, options, ids));
  }
  return joinReports(reports, options.dryRun);
}
