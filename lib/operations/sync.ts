import type { Environment } from '../core/environment.ts';
import type { ChangeReport } from '../generated/output/changes.ts';
import { chooseScope } from '../state/scope.ts';
import { changeScope } from './change/change-scope.ts';
import { type SyncOptions, syncIntent } from './change/sync-intent.ts';

export type { SyncOptions };

/** Makes the disk match the manifest and the lockfile, and keeps edits. Acts on the project unless told otherwise. */
export async function sync(environment: Environment, options: SyncOptions = {}): Promise<ChangeReport> {
  const scope = chooseScope(environment, options, 'project');
  return changeScope(environment, {
    command: 'sync',
    scope,
    options,
    intend: (opened, sources, behind) => syncIntent(opened, sources, behind, options),
  });
}
