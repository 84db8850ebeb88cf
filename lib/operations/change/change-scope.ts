import { isLinkRefusal } from '../../apply/move.ts';
import { type Prepared, transact } from '../../apply/transact.ts';
import type { Environment } from '../../core/environment.ts';
import type { Scope } from '../../core/scope.ts';
import type { ChangeReport } from '../../generated/output/changes.ts';
import type { Locked } from '../../resolve/request.ts';
import { itemsBehind } from '../../state/applied.ts';
import { Layout } from '../../state/layout.ts';
import { type OpenScope, openScope } from '../installed/open-scope.ts';
import { type Sources, withSources } from '../offers/sources.ts';
import { advise } from './advise.ts';
import { approve, pointsToApprove } from './approve.ts';
import type { Job } from './attempt.ts';
import { conclude } from './conclude.ts';
import { describeChanges } from './describe.ts';
import type { ChangeOptions, Intent } from './intent.ts';
import { toTransaction } from './record.ts';
import { checkAllowList } from './screen.ts';

export interface ScopeChange {
  /** As the history will show it. */
  command: string;
  scope: Scope;
  options: ChangeOptions;
  intend(scope: OpenScope, sources: Sources, behind: Locked): Intent | Promise<Intent>;
  /** Hears that there was nothing to do, and will be nothing until one of these paths changes. */
  idle?(touched: string[], report: ChangeReport): void;
}

async function prepare(command: string, job: Job, approved: Set<string>): Promise<Prepared<ChangeReport>> {
  const conclusion = await conclude(job);
  const result = describeChanges(job, conclusion);
  if (conclusion.refused) return { result };
  const namesakes = await advise(job, conclusion.renderings, result.changes);
  await approve([...pointsToApprove(job, conclusion, result.changes), ...namesakes], job.options, approved);
  return { result, transaction: toTransaction(command, job, conclusion, result.changes) };
}

/** Resolve, compose, plan, gate, apply. Install, update, uninstall and sync differ only in what they intend. */
export async function changeScope(
  environment: Environment,
  { command, scope, options, intend, idle }: ScopeChange,
): Promise<ChangeReport> {
  await checkAllowList(options.allow);
  const layout = new Layout(scope, environment);
  const approved = new Set<string>();
  const run = (linksWork: boolean): Promise<ChangeReport> =>
    transact(layout, options, () => {
      const opened = openScope(layout);
      return withSources(opened, options, async (sources) => {
        const behind = itemsBehind(layout, opened.disk, opened.locked);
        const intent = await intend(opened, sources, behind);
        const prepared = await prepare(
          command,
          { scope: opened, sources, intent, options, behind, linksWork },
          approved,
        );
        const isIdle =
          prepared.result.status === 'done' && prepared.transaction?.steps.length === 0 && sources.areLocal;
        if (isIdle) idle?.([...opened.touched, ...sources.touched], prepared.result);
        return prepared;
      });
    });
  return run(true).catch((error: unknown) => {
    if (!isLinkRefusal(error)) throw error;
    options.progress?.('This file system takes no links, so skills are copied.');
    return run(false);
  });
}
