import type { Transaction } from '../../apply/commit.ts';
import { withLf } from '../../core/hash.ts';
import { APPLIED, LOCKFILE } from '../../core/scope.ts';
import type { Change } from '../../generated/output/changes.ts';
import { entriesOf } from '../../plan/outcome.ts';
import type { Locked } from '../../resolve/request.ts';
import { saveManifest, withRequests } from '../../state/edit-manifest.ts';
import { serializeLockfile } from '../../state/lockfile.ts';
import type { Job } from './attempt.ts';
import type { Conclusion } from './conclude.ts';

/** Returns whether a merge that the person had begun to work on is taken away. */
function recordConflicts({ plan, obstructed }: Conclusion): boolean {
  const { conflicts, outcomes } = plan;
  let discardsWork = false;
  for (const [id, outcome] of [...outcomes, ...obstructed]) {
    for (const unit of conflicts.unitsOf(id)) {
      const isMerged = outcome.merged.includes(unit);
      // An edited merge of an item that still has other conflicts waits with them.
      const waits = outcome.conflicts.some(({ path }) => path === unit) || (isMerged && obstructed.has(id));
      if (waits) continue;
      const hadWork = conflicts.clear(unit);
      discardsWork ||= hadWork && !isMerged;
    }
  }
  for (const [id, outcome] of obstructed) {
    for (const { path, sides, merge } of outcome.conflicts) {
      const hadWork = conflicts.record(id, path, sides, merge);
      discardsWork ||= hadWork;
    }
  }
  return discardsWork;
}

function recordRequests({ scope, intent }: Job, { plan, wanted, renderings }: Conclusion, text: Buffer): void {
  const { draft } = plan;
  const picked = [...(intent.picks ?? [])].flatMap(([id, { request }]) => (renderings.has(id) ? request : []));
  saveManifest(draft, scope.manifest, withRequests(scope.manifest, picked, intent.dropped ?? []));

  const current = draft.file(LOCKFILE)?.bytes;
  // A lockfile that says the same stays as it is, whatever a checkout or a formatter has made of it.
  const saysTheSame = current
    ? withLf(current).equals(text) || serializeLockfile(scope.locked) === text.toString()
    : wanted.size === 0;
  if (saysTheSame) return;
  if (wanted.size === 0) draft.vacate(LOCKFILE, text);
  else draft.save(LOCKFILE, text);
}

/** The lockfile again, but for the items whose files this change leaves older than that. */
function recordApplied({ behind }: Job, { plan }: Conclusion, items: Locked, text: Buffer): void {
  const untouched = Object.entries(behind).filter(([id]) => !plan.outcomes.has(id));
  const applied = { ...items, ...Object.fromEntries(untouched) };
  if (Object.keys(applied).length === 0) plan.draft.remove(APPLIED);
  else plan.draft.save(APPLIED, untouched.length === 0 ? text : Buffer.from(serializeLockfile(applied)));
}

/** Adds the scope's own files to the plan, and turns it into a transaction. */
export function toTransaction(command: string, job: Job, conclusion: Conclusion, changes: Change[]): Transaction {
  const { plan, renderings, wanted } = conclusion;
  const discardsMerge = recordConflicts(conclusion);
  const items = entriesOf(wanted);
  const lockfile = Buffer.from(serializeLockfile(items));
  if (!job.intent.frozen) recordRequests(job, conclusion, lockfile);
  const catchesUp = Object.keys(job.behind).some((id) => plan.outcomes.has(id));
  if (catchesUp || changes.some(({ action }) => action !== 'keep')) recordApplied(job, conclusion, items, lockfile);
  const bases = [...renderings].flatMap(([id, { contents, entry }]) =>
    [...contents].flatMap(([unit, { base }]) => {
      const known = job.scope.locked[id]?.files[unit]?.sha256 === entry.files[unit]?.sha256;
      return known && !plan.outcomes.get(id)?.written.has(unit) ? [] : [base];
    }),
  );
  return {
    command,
    changes: changes.flatMap(({ action, kind, name }) => (action === 'keep' ? [] : { action, kind, name })),
    precious: discardsMerge || [...plan.outcomes.values()].some(({ replaced }) => replaced.length > 0) || undefined,
    steps: plan.draft.steps(),
    bases,
    force: job.options.force,
  };
}
