import type { CheckOutput } from '../../generated/output/check.ts';
import type { Convergence } from '../../generated/pr-review-loop/convergence.ts';
import type { Issue } from '../../generated/pr-review-loop/findings.ts';
import type { GroundedReview } from '../../generated/pr-review-loop/grounded.ts';

export type Round = Pick<Convergence, 'mustFix' | 'failedGates' | 'undecidedGates'> & {
  dropped: number;
  /** The files that the gates ran on. */
  tree: string;
};

const GATE_ROUNDS = 3;
const MAX_ROUNDS = 8;

/** The machine's result stands. Only where it had none does the reviewer's count, and only with evidence. */
export function roundOf(review: GroundedReview, gates: CheckOutput): Round {
  const results = gates.criteria_results
    .filter(({ gate }) => gate)
    .map((result) => {
      const judged = review.criteria_results.find(({ criterion }) => criterion === result.criterion);
      const counts = result.status === 'needs-review' && judged?.status && judged.evidence?.trim();
      return counts ? { ...result, ...judged } : result;
    });
  const withStatus = (wanted: string): Round['failedGates'] =>
    results.flatMap(({ criterion, status, evidence }) => (status === wanted ? { criterion, evidence } : []));
  const unread = gates.incomplete ? [{ criterion: 'criteria-read', evidence: gates.notes.join('\n') }] : [];
  return {
    mustFix: review.issues.filter(({ severity }) => severity === 'error'),
    failedGates: withStatus('fail'),
    undecidedGates: [...withStatus('needs-review'), ...unread],
    dropped: review.dropped.length,
    tree: gates.tree,
  };
}

function unmetGates({ failedGates, undecidedGates }: Round): string[] {
  return [...failedGates, ...undecidedGates].map(({ criterion }) => criterion);
}

export function isClean(round: Round): boolean {
  return round.mustFix.length === 0 && unmetGates(round).length === 0;
}

/** Each review numbers and words its issues afresh, and fixes move lines, so an issue is known by the code it quotes. */
function fingerprint(issues: Issue[]): string {
  const keys = issues.map(({ file, quoted_code }) => `${file}\0${quoted_code.replace(/\s+/g, '')}`);
  return [...new Set(keys)].sort().join('\n');
}

/** `edited` says that the files have changed since the last round, which voids its pass. */
export function converge(rounds: Round[], edited: boolean): Pick<Convergence, 'decision' | 'reason'> {
  const [last, previous] = [rounds.at(-1), rounds.at(-2)];
  if (!last) return { decision: 'CONTINUE', reason: 'No round has finished yet.' };
  const settled = isClean(last) && previous !== undefined && isClean(previous);
  if (settled && !edited) return { decision: 'PASS', reason: 'Two rounds running were clean.' };

  const first = rounds.findIndex(({ mustFix }) => fingerprint(mustFix) === fingerprint(last.mustFix)) + 1;
  if (last.mustFix.length > 0 && first < rounds.length) {
    return { decision: 'FAIL_STALLED', reason: `Rounds ${first} and ${rounds.length} have the same must-fix issues.` };
  }
  const unmet = unmetGates(last);
  if (unmet.length > 0 && rounds.filter((round) => unmetGates(round).length > 0).length >= GATE_ROUNDS) {
    return {
      decision: 'FAIL_GATES',
      reason: `Three rounds had a gate failed or undecided. Still open: ${unmet.join(', ')}.`,
    };
  }
  if (rounds.length >= MAX_ROUNDS) return { decision: 'MAX_ROUNDS', reason: 'Eight rounds have not settled it.' };
  if (settled) return { decision: 'CONTINUE', reason: 'The files have changed since the last clean round.' };
  const state = isClean(last) ? 'was clean, and a second must confirm it' : 'was not clean';
  return { decision: 'CONTINUE', reason: `Round ${rounds.length} ${state}.` };
}
