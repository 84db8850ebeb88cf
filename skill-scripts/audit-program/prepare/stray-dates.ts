import { groupBy } from '../../../lib/core/lists.ts';
import { compareText, plural } from '../../../lib/core/text.ts';
import type { Transaction } from '../spend/transactions.ts';
import { daysBetween } from './find-patterns.ts';

type Dated = Pick<Transaction, 'date' | 'rowId' | 'sourceFile'>;

export interface Period {
  first_date: string;
  last_date: string;
}

export const STRAY_DATES = 'stray-dates.csv';

/** With fewer payments than this there is no bulk to stray from. */
const FEWEST = 10;
const TRIMMED_SHARE = 0.1;
/** One month's file commonly holds invoices from the month or two before. */
const LEAST_MARGIN_DAYS = 60;

/**
 * The bulk is what lies between the earliest and the latest tenth of the payments. A date is stray if it is outside by
 * over half of the bulk's length. `period` is that of the other payments.
 */
export function findStrayDates<T extends Dated>(payments: T[]): { strays: T[]; period: Period | undefined } {
  const dated = payments.filter(({ date }) => date).sort((a, b) => compareText(a.date, b.date));
  const trimmed = dated.length < FEWEST ? 0 : Math.floor(dated.length * TRIMMED_SHARE);
  const [start, end] = [dated[trimmed], dated.at(-1 - trimmed)];
  if (!start || !end) return { strays: [], period: undefined };
  const margin = Math.max(LEAST_MARGIN_DAYS, daysBetween(start, end) / 2);
  const from = dated.findIndex((payment) => daysBetween(payment, start) <= margin);
  const to = dated.findLastIndex((payment) => daysBetween(end, payment) <= margin);
  return {
    strays: [...dated.slice(0, from), ...dated.slice(to + 1)],
    period: { first_date: dated[from]?.date ?? '', last_date: dated[to]?.date ?? '' },
  };
}

/** How many dates are stray and where they are, or nothing if none is. */
export function describeStrayDates(payments: Dated[]): string[] {
  const { strays, period } = findStrayDates(payments);
  if (!period || strays.length === 0) return [];
  const files = [...groupBy(strays, ({ sourceFile }) => sourceFile)].sort(([a], [b]) => compareText(a, b));
  const counts = files.map(([file, own]) => `${own.length} in ${file}`).join(', ');
  const early = strays.filter(({ date }) => date < period.first_date);
  const furthest = [early[0], strays.slice(early.length).at(-1)].flatMap((stray) =>
    stray ? `${stray.date} in ${stray.rowId}` : [],
  );
  const rest = `the rest, which run from ${period.first_date} to ${period.last_date}`;
  return [
    `${plural(strays.length, 'payment')} dated far from ${rest} (${counts}), as far as ${furthest.join(' and ')}`,
  ];
}
