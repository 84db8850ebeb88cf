import type { Finding } from '../../generated/output/finding.ts';
import type { Outcome } from '../../plan/outcome.ts';
import { labelOf, splitId } from '../../resolve/request.ts';
import { twinOf } from '../../resolve/resolve.ts';
import { type Attempt, attempt, type Job } from './attempt.ts';

/** The last attempt, and what the earlier ones showed could not be changed. */
export interface Conclusion extends Attempt {
  /** The failures of each item that the gate blocks. */
  blocked: Map<string, Finding[]>;
  /** The outcome of each item that has a conflict, or something in its way. */
  obstructed: Map<string, Outcome>;
  /** Nothing is to be written. */
  refused: boolean;
}

export function needsStuckItem(id: string, need: string, file: string): Finding {
  return {
    rule: 'refs/missing',
    severity: 'high',
    category: 'consistency',
    item: splitId(id).name,
    location: { file, line: 1 },
    issue: `It needs ${labelOf(need)}, which could not be installed or updated.`,
    fix: `Settle ${labelOf(need)} first.`,
  };
}

/**
 * An item with a conflict stays whole at its locked version while the others move on. That changes what is needed, so
 * the work is done again without it. A block, or a file in the way, stops everything unless `skipBlocked` is given.
 */
export async function conclude(job: Job): Promise<Conclusion> {
  const blocked: Conclusion['blocked'] = new Map();
  const obstructed: Conclusion['obstructed'] = new Map();
  const stuck = new Set<string>();
  for (;;) {
    const current = await attempt(job, stuck);
    const before = stuck.size;
    for (const [id, { blocking }] of current.screenings) if (blocking.length > 0) blocked.set(id, blocking);
    for (const [id, outcome] of current.plan.outcomes) {
      if (!blocked.has(id) && outcome.conflicts.length + outcome.occupied.length > 0) obstructed.set(id, outcome);
    }
    const inTheWay = [...obstructed.values()].some(({ occupied }) => occupied.length > 0);
    const stopped = blocked.size > 0 || inTheWay || Boolean(job.intent.blocked?.length);
    const refused = stopped && !job.options.skipBlocked;
    if (refused) return { ...current, blocked, obstructed, refused };

    for (const [id, need] of current.resolution.waiting) {
      const file = job.intent.picks?.get(id)?.offer?.item.path ?? job.scope.locked[id]?.path ?? id;
      blocked.set(id, [needsStuckItem(id, need, file)]);
    }
    for (const id of [...blocked.keys(), ...obstructed.keys()]) {
      const twin = twinOf(splitId(id));
      stuck.add(id);
      if (twin && job.scope.locked[twin] && job.scope.locked[id]) stuck.add(twin);
    }
    if (stuck.size === before) return { ...current, blocked, obstructed, refused };
  }
}
