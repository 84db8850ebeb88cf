import { groupBy } from '../../../lib/core/lists.ts';
import { compareText } from '../../../lib/core/text.ts';
import { DAY_MS } from '../../../lib/core/units.ts';
import { largestFirst, type Pence, sum } from '../spend/money.ts';
import type { Payment } from './clean-spend.ts';

export type Group = Payment[];

export interface Flagged {
  groups: Group[];
  /** The payments that fit the pattern only if each line of a transaction is taken for a transaction. */
  leftOut: Group[];
}

export const ROUND_SUM: Pence = 100_000n;
export const PEAK_FACTOR = 2;

const WITHHELD = /\bredact|^(?:n\/?a|none|null|unknown|withheld|confidential|personal (?:data|information))$/i;

export function lacksSupplier({ supplier }: Payment): boolean {
  return !/[\p{L}\p{N}]/u.test(supplier) || WITHHELD.test(supplier);
}

/** `A & B Limited` and `a and b ltd.` are one supplier. */
function supplierKey(name: string): string {
  const words = name.toLowerCase().replaceAll('&', ' and ');
  return words.replace(/^the |\b(?:ltd|limited|plc|llp)\W*$|[^\p{L}\p{N}]/gu, '') || words;
}

export function daysBetween(earlier: { date: string }, later: { date: string }): number {
  return earlier.date === later.date ? 0 : (Date.parse(later.date) - Date.parse(earlier.date)) / DAY_MS;
}

export function byTotal(groups: Iterable<Group>): Group[] {
  return Array.from(groups, (group) => ({ group, total: sum(group) }))
    .sort((a, b) => largestFirst(a.total, b.total))
    .map(({ group }) => group);
}

/** Each named supplier's payments in date order, with the largest supplier first. */
export function bySupplier(payments: Payment[]): Group[] {
  const named = payments.filter((payment) => !lacksSupplier(payment));
  const groups = byTotal(groupBy(named, ({ supplier }) => supplierKey(supplier)).values());
  return groups.map((group) => group.sort((a, b) => compareText(a.date, b.date)));
}

/** The payments, with the lines of each transaction together. */
export function byTransaction(payments: Payment[]): Group[] {
  return [...groupBy(payments, ({ transaction, rowId }) => transaction || rowId).values()];
}

/** No line of these reaches the threshold and they are no split, so nothing else would show them. */
export function reachingInLines(transactions: Group[], threshold: Pence): Group[] {
  return byTotal(
    transactions.filter((lines) => sum(lines) >= threshold && lines.every(({ amount }) => amount < threshold)),
  );
}

export function isRoundSum({ amount }: Payment): boolean {
  return amount > 0n && amount % ROUND_SUM === 0n;
}

/** Most payments go out in weekly runs, so a usual day is that of the median payment, and not the median day. */
export function findPeaks(dated: Payment[]): Group[] {
  const days = byTotal(groupBy(dated, ({ date }) => date).values()).filter((day) => sum(day) > 0n);
  const dayOfEach = days.flatMap((day) => day.map(() => day));
  const usual = sum(dayOfEach[Math.floor(dayOfEach.length / 2)] ?? []);
  return days.filter((day) => sum(day) > usual * BigInt(PEAK_FACTOR));
}
