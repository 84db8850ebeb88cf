import { type Pence, sum } from '../spend/money.ts';
import { byTotal, byTransaction, daysBetween, type Flagged, type Group } from './find-patterns.ts';

export const SPLIT_DAYS = 7;
/** A transaction under a quarter of a threshold is routine, and would put every busy supplier on the list. */
const SPLIT_PARTS = 4n;

/** Each of `parts` is taken whole, at the sum of its lines. They are one supplier's, in date order. */
function runsReaching(threshold: Pence, parts: Group[]): Group[] {
  const under = parts
    .map((lines) => ({ lines, date: lines[0]?.date ?? '', amount: sum(lines) }))
    .filter(({ amount, date }) => date && amount * SPLIT_PARTS >= threshold && amount < threshold);
  const runs: Group[] = [];
  let [end, total, taken] = [0, 0n, 0];
  for (const [start, first] of under.entries()) {
    for (let next = under[end]; next && daysBetween(first, next) <= SPLIT_DAYS; next = under[++end]) {
      total += next.amount;
    }
    if (start >= taken && total >= threshold) {
      runs.push(under.slice(start, end).flatMap(({ lines }) => lines));
      taken = end;
    }
    total -= first.amount;
  }
  return runs;
}

/** Transactions with one supplier within a few days, each under the threshold, that together reach it. */
export function findSplits(suppliers: Group[], threshold: Pence): Flagged {
  const groups = suppliers.flatMap((payments) => runsReaching(threshold, byTransaction(payments)));
  const flagged = new Set(groups.flat());
  const lineByLine = suppliers.flatMap((payments) =>
    runsReaching(
      threshold,
      payments.map((line) => [line]),
    ),
  );
  const leftOut = lineByLine.map((run) => run.filter((line) => !flagged.has(line))).filter((run) => run.length > 0);
  return { groups: byTotal(groups), leftOut: byTotal(leftOut) };
}
