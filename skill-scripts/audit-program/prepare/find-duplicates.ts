import { groupBy } from '../../../lib/core/lists.ts';
import { compareText } from '../../../lib/core/text.ts';
import type { Payment } from './clean-spend.ts';
import { byTotal, byTransaction, daysBetween, type Flagged, type Group } from './find-patterns.ts';

export const DUPLICATE_DAYS = 14;

/** What a group's payments have in common beyond supplier and amount, with the strongest sign first. */
export const MATCHES = ['same_reference', 'identical_rows', 'amount_only'] as const;
export type Match = (typeof MATCHES)[number];

/** `INV-001` and `inv 001` are one reference, since an invoice that is entered twice is seldom typed the same. */
function referenceOf({ transaction, reference }: Payment): string {
  return transaction && reference.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

export function matchOf(group: Group): Match {
  const references = byTransaction(group).flatMap(([first]) => (first && referenceOf(first)) || []);
  if (new Set(references).size < references.length) return 'same_reference';
  return new Set(group.map(({ cells }) => cells.join('\t'))).size < group.length ? 'identical_rows' : 'amount_only';
}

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
  const found = byTotal(runs.filter((run) => run.length > 1));
  return { groups: found.filter((group) => !isOneInvoice(group)), leftOut: found.filter(isOneInvoice) };
}
