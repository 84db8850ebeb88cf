import { groupBy } from '../../../lib/core/lists.ts';
import { rememberedFor } from '../../../lib/core/remembered.ts';
import { compareText } from '../../../lib/core/text.ts';
import type { Payment } from './clean-spend.ts';
import { byTotal, byTransaction, daysBetween, type Flagged, type Group } from './find-patterns.ts';

export const DUPLICATE_DAYS = 14;
/** Months differ in length, and a payment that is due at a weekend moves. */
const DRIFT_SHARE = 0.25;
const WEEK_DAYS = 7;

/** What a group's payments have in common beyond supplier and amount, with the strongest sign first. */
export const MATCHES = ['same_reference', 'identical_rows', 'amount_only', 'recurring'] as const;
export type Match = (typeof MATCHES)[number];

/** `INV-001` and `inv 001` are one reference, since an invoice that is entered twice is seldom typed the same. */
function referenceOf({ referenceKind, reference }: Payment): string {
  return referenceKind ? reference.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') : '';
}

/** For each reference that is used again, one payment for each use. The rows of one payment run are one use. */
function repeatsIn(group: Group): Group[] {
  const uses = groupBy(group.filter(referenceOf), (payment) =>
    payment.referenceKind === 'payment'
      ? [payment.sourceFile, payment.date, payment.reference].join('\t')
      : payment.transaction || payment.rowId,
  );
  const firsts = [...uses.values()].flatMap((lines) => lines.slice(0, 1));
  return [...groupBy(firsts, referenceOf).values()].filter((own) => own.length > 1);
}

/** Rent is paid at even intervals, or at long ones under a reference that is not said to be an invoice's. */
function isRecurring(uses: Group): boolean {
  const gaps = uses.slice(1).map((use, at) => daysBetween(uses[at] ?? use, use));
  const shortest = gaps.reduce((a, b) => Math.min(a, b));
  const isEven = gaps.length > 1 && shortest >= WEEK_DAYS && gaps.every((gap) => gap - shortest <= gap * DRIFT_SHARE);
  return isEven || (shortest > DUPLICATE_DAYS && uses.every(({ referenceKind }) => referenceKind !== 'invoice'));
}

/** Leaving a group out, its row in the file and the totals all ask, so it is judged once. */
export const matchOf = rememberedFor((group: Group): Match => {
  const repeats = repeatsIn(group);
  if (!repeats.every(isRecurring)) return 'same_reference';
  if (new Set(group.map(({ cells }) => cells.join('\t'))).size < group.length) return 'identical_rows';
  const isSeries = repeats.length === 1 && repeats[0]?.length === byTransaction(group).length;
  return isSeries ? 'recurring' : 'amount_only';
});

/** Payments with no date make one run. */
function runsOf(alike: Payment[]): Group[] {
  const runs: Group[] = [];
  for (const [index, payment] of alike.entries()) {
    const previous = alike[index - 1];
    if (previous && daysBetween(previous, payment) <= DUPLICATE_DAYS) runs.at(-1)?.push(payment);
    else runs.push([payment]);
  }
  return runs;
}

/** An invoice may be paid again months later, so runs that share a reference are joined, however far apart they are. */
function joinedByReference(runs: Group[]): Group[] {
  const joinedTo = runs.map((_, at) => at);
  const earliest = (at: number): number => (joinedTo[at] === at ? at : earliest(joinedTo[at] ?? at));
  const firstSeen = new Map<string, number>();
  for (const [at, run] of runs.entries()) {
    for (const reference of run.map(referenceOf).filter(Boolean)) {
      const ends = [earliest(at), earliest(firstSeen.get(reference) ?? at)];
      joinedTo[Math.max(...ends)] = Math.min(...ends);
      firstSeen.set(reference, Math.min(...ends));
    }
  }
  const joined = groupBy([...runs.entries()], ([at]) => earliest(at)).values();
  return Array.from(joined, (own) => own.flatMap(([, run]) => run).sort((a, b) => compareText(a.date, b.date)));
}

/** Equal lines of one invoice are no duplicate if they differ somewhere, as in the account that each is charged to. */
function isOneInvoice(group: Group): boolean {
  return byTransaction(group).length === 1 && matchOf(group) === 'amount_only';
}

/** Payments of one amount to one supplier, each soon after the last or with the same reference. */
export function findDuplicates(suppliers: Group[]): Flagged {
  const runs = suppliers.flatMap((payments) =>
    [...groupBy(payments, ({ amount }) => amount)].flatMap(([amount, alike]) =>
      amount > 0n && alike.length > 1 ? joinedByReference(runsOf(alike)) : [],
    ),
  );
  const found = groupBy(byTotal(runs.filter((run) => run.length > 1)), isOneInvoice);
  return { groups: found.get(false) ?? [], leftOut: found.get(true) ?? [] };
}
