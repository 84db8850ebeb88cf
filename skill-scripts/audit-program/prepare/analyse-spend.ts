import { groupBy } from '../../../lib/core/lists.ts';
import { compareText } from '../../../lib/core/text.ts';
import type { Rule } from '../../../lib/generated/audit-program/rules.ts';
import { isMoneyKey } from '../plan/metrics.ts';
import { asText, csvText } from '../spend/csv-text.ts';
import { decimalOf, exactAmount, largestFirst, type Pence, sum, toPence } from '../spend/money.ts';
import { SPEND_CLEAN } from '../spend/transactions.ts';
import { type Payment, paymentsCsv } from './clean-spend.ts';
import { DUPLICATE_DAYS, findDuplicates, MATCHES, matchOf } from './find-duplicates.ts';
import {
  bySupplier,
  byTransaction,
  type Flagged,
  findPeaks,
  type Group,
  isRoundSum,
  lacksSupplier,
  PEAK_FACTOR,
  ROUND_SUM,
  reachingInLines,
} from './find-patterns.ts';
import { findSplits, SPLIT_DAYS } from './find-splits.ts';
import { findStrayDates, STRAY_DATES } from './stray-dates.ts';

export interface Totals {
  payments: number;
  total_amount: string;
}

export interface Analysis {
  metrics: Record<string, unknown>;
  /** The files to sample from, by name. */
  populations: Map<string, string>;
}

/** The columns that a file of groups has beyond the usual ones, each with how to fill it. */
type MoreColumns = Record<string, (group: Group) => string | number>;

const TRANSACTIONS: MoreColumns = { transactions: (group) => byTransaction(group).length };
const LISTED = 10;
const GROUP_COLUMNS = 'group supplier first_date last_date payments largest_amount total_amount row_ids'.split(' ');

export function totalsOf(payments: { amount: Pence }[]): Totals {
  return { payments: payments.length, total_amount: exactAmount(sum(payments)) };
}

function groupTotals(groups: Group[]): Totals & { groups: number } {
  return { groups: groups.length, ...totalsOf(groups.flat()) };
}

function groupRow(group: Group, index: number, supplier: string = group[0]?.supplier ?? ''): (string | number)[] {
  const largest = group.reduce((a, b) => (b.amount > a.amount ? b : a));
  const dates = [group.find(({ date }) => date), group.at(-1)].map((payment) => payment?.date ?? '');
  const amounts = [largest.amount, sum(group)].map(exactAmount);
  return [index + 1, asText(supplier), ...dates, group.length, ...amounts, group.map(({ rowId }) => rowId).join(';')];
}

function groupsCsv(groups: Group[], more: MoreColumns, supplier?: string): string {
  const rows = groups.map((group, index) => [
    ...groupRow(group, index, supplier),
    ...Object.values(more).map((fill) => fill(group)),
  ]);
  return csvText([[...GROUP_COLUMNS, ...Object.keys(more)], ...rows]);
}

/** Each sum of money that the rules state, lowest first, with the rules that state it. */
function thresholdsIn(rules: Rule[]): { amount: Pence; ids: string[] }[] {
  const stated = rules.flatMap(({ id, values = {} }) =>
    Object.entries(values).flatMap(([name, value]) =>
      isMoneyKey(name) && value > 0 ? { id, amount: toPence(decimalOf(value)) } : [],
    ),
  );
  return [...groupBy(stated, ({ amount }) => amount)]
    .map(([amount, entries]) => ({ amount, ids: [...new Set(entries.map(({ id }) => id))] }))
    .sort((a, b) => largestFirst(b.amount, a.amount));
}

function shareOf(part: Pence, whole: Pence): number {
  return whole > 0n ? Math.round((Number(part) / Number(whole)) * 1000) / 10 : 0;
}

/** The usual analytics of a procurement audit. Each is an indicator for testing, and none is a finding. */
export function analyseSpend(payments: Payment[], rules: Rule[]): Analysis {
  const total = sum(payments);
  const dated = payments.filter(({ date }) => date).sort((a, b) => compareText(a.date, b.date));
  const suppliers = bySupplier(payments);
  const populations = new Map([[SPEND_CLEAN, paymentsCsv(payments)]]);
  const listed = (file: string, found: Payment[]): object => {
    populations.set(file, paymentsCsv(found));
    return { file, ...totalsOf(found) };
  };
  const grouped = (file: string, groups: Group[], more: MoreColumns = {}, supplier?: string): object => {
    populations.set(file, groupsCsv(groups, more, supplier));
    return { file, ...groupTotals(groups) };
  };
  const flagged = (name: string, { groups, leftOut }: Flagged, more: MoreColumns = {}): object => ({
    ...grouped(`${name}.csv`, groups, { ...TRANSACTIONS, ...more }),
    left_out: grouped(`${name}-left-out.csv`, leftOut, TRANSACTIONS),
  });
  const ofSeveralLines = byTransaction(payments).filter((lines) => lines.length > 1);
  const thresholds = thresholdsIn(rules).map(({ amount, ids }) => {
    const name = exactAmount(amount).replace('.00', '').replace('.', '_');
    const figures = {
      threshold_amount: exactAmount(amount),
      rules: ids,
      at_or_above: totalsOf(payments.filter((payment) => payment.amount >= amount)),
      reached_in_lines: grouped(`reached-in-lines-${name}.csv`, reachingInLines(ofSeveralLines, amount)),
      splits: { within_days: SPLIT_DAYS, ...flagged(`splits-under-${name}`, findSplits(suppliers, amount)) },
    };
    return [`at_${name}`, figures];
  });
  const largest = suppliers.slice(0, LISTED);
  const peaks = findPeaks(dated);
  const duplicates = findDuplicates(suppliers);
  const byMatch = groupBy(duplicates.groups, matchOf);
  const { strays, period } = findStrayDates(dated);
  const months = [...groupBy(dated, ({ date }) => date.slice(0, 7))];
  const metrics = {
    spend: {
      ...totalsOf(payments),
      suppliers: suppliers.length,
      first_date: dated[0]?.date,
      last_date: dated.at(-1)?.date,
      main_period: period,
      credits: totalsOf(payments.filter(({ amount }) => amount < 0n)),
      undated: totalsOf(payments.filter(({ date }) => !date)),
      by_month: months.map(([month, paid]) => ({ month, ...totalsOf(paid) })),
    },
    stray_dates: listed(STRAY_DATES, strays),
    suppliers: {
      ...grouped('suppliers.csv', suppliers),
      largest_share_pct: shareOf(sum(largest.flat()), total),
      largest: largest.map((paid) => ({
        supplier: paid[0]?.supplier,
        ...totalsOf(paid),
        share_pct: shareOf(sum(paid), total),
      })),
    },
    missing_suppliers: listed('missing-suppliers.csv', payments.filter(lacksSupplier)),
    duplicates: {
      within_days: DUPLICATE_DAYS,
      ...flagged('duplicates', duplicates, { match: matchOf }),
      by_match: Object.fromEntries(MATCHES.map((match) => [match, groupTotals(byMatch.get(match) ?? [])])),
    },
    thresholds: Object.fromEntries(thresholds),
    round_sums: { multiple_amount: exactAmount(ROUND_SUM), ...listed('round-sums.csv', payments.filter(isRoundSum)) },
    peaks: {
      times_usual_day: PEAK_FACTOR,
      ...grouped('peaks.csv', peaks, {}, ''),
      largest: peaks.slice(0, LISTED).map((day) => ({ date: day[0]?.date, ...totalsOf(day) })),
    },
  };
  return { metrics, populations };
}
