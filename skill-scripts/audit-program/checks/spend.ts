import { plural } from '../../../lib/core/text.ts';
import { type Engagement, within } from '../engagement.ts';
import { readAnalytics } from '../inputs/inputs.ts';
import { isFileAt } from '../inputs/text.ts';
import { WORKBOOK } from '../pack/pack.ts';
import { notRead, unmetTotals } from '../prepare/account-for-rows.ts';
import { cleanSpend } from '../prepare/clean-spend.ts';
import { METHOD, preparationOf, preparedFiles, sourceSettings } from '../prepare/prepared-files.ts';
import { describeStrayDates } from '../prepare/stray-dates.ts';
import { type CheckResult, firstFew, type Problem, resultOf } from '../result.ts';
import type { PaymentSheet } from '../sources/read-source.ts';
import { readSources, type Sources } from '../sources/read-sources.ts';
import { formatMoney, isDecimal, largestFirst, magnitude, sum, toPence } from '../spend/money.ts';
import { readSpend, SPEND_CLEAN, type Spend, type Transaction } from '../spend/transactions.ts';
import { differenceFrom } from './compare-file.ts';
import { followRows, sheetOf, sourcePath, supplierIn } from './follow-rows.ts';

/** From the sources to the cleaned spend: each payment has to be there, and only once. The largest gap comes first. */
function* gaps(spend: Spend, sources: Sources, { spend: folder, settings }: Engagement): Generator<Problem> {
  const claimed = new Map<PaymentSheet | undefined, Map<number, string>>();
  for (const transaction of spend.byId.values()) {
    const { rowId, sourceRow, line } = transaction;
    const source = sources.get(sourcePath(transaction));
    const sheet = source && sheetOf(transaction, source);
    const rows = claimed.get(sheet) ?? new Map<number, string>();
    if (sheet && rows.has(sourceRow)) {
      yield { item: rowId, message: `is the same source row as ${rows.get(sourceRow)}`, file: spend.table.file, line };
    }
    claimed.set(sheet, rows.set(sourceRow, rowId));
  }
  const missing = [...sources].flatMap(([name, { sheets }]) =>
    sheets.flatMap((sheet) =>
      sheet.rows.filter(({ number }) => !claimed.get(sheet)?.has(number)).map((row) => ({ name, sheet, row })),
    ),
  );
  missing.sort((a, b) => largestFirst(magnitude(a.row.amount), magnitude(b.row.amount)));
  for (const { name, sheet, row } of missing) {
    const payment = `${formatMoney(row.amount, settings.currency)} to "${supplierIn(sheet, row)}"`;
    const where = sheet.name ? `, on the sheet "${sheet.name}",` : '';
    const message = `${payment}${where} is not in ${SPEND_CLEAN}`;
    yield { item: `${name} row ${row.number}`, message, file: within(folder, name).name, line: row.line };
  }
}

/** Nearly every file would differ, and a list of the differences would read as if someone had edited them. */
function earlierMethod({ analytics }: Engagement): Problem {
  const message = [
    'was prepared by an earlier version of this skill, which found duplicates and splits differently.',
    `Run build-pack.mjs --prepare with the same flags as before, rename ${WORKBOOK} if it holds results, then build and check again.`,
    'The decisions, the register and the plan are kept, but samples of duplicates and splits may change,',
    'and the numbers check will name each figure in the register or the challenges that needs updating',
  ].join(' ');
  return { item: analytics.name, message };
}

function* outdatedAnalytics(engagement: Engagement, sources: Sources): Generator<Problem> {
  if ((preparationOf(engagement)?.method ?? 1) < METHOD) {
    yield earlierMethod(engagement);
    return;
  }
  for (const [place, text] of preparedFiles(engagement, sources, cleanSpend(sources, engagement.settings)).files) {
    yield* differenceFrom(place, text, 'run build-pack.mjs --prepare again');
  }
}

/** Of analytics that a person supplied, only the total has a meaning that is known, and the memo leads with it. */
function* wrongTotal({ analytics, settings }: Engagement, transactions: Transaction[]): Generator<Problem> {
  if (!isFileAt(analytics)) return;
  const stated = String(Object(readAnalytics(analytics).spend).total_amount);
  if (!isDecimal(stated) || toPence(stated) === sum(transactions)) return;
  const [has, due] = [toPence(stated), sum(transactions)].map((amount) => formatMoney(amount, settings.currency));
  yield { item: '$.spend.total_amount', message: `is ${has}, but the payments add up to ${due}`, file: analytics.name };
}

/** What a pass does not cover. Whoever signs reads this line, and may never have seen the preparation's. */
function reservations(sources: Sources, currency: string): string[] {
  const unpriced = [...sources.values()]
    .flatMap(({ sheets }) => sheets.flatMap(({ setAside }) => setAside))
    .filter(({ reason }) => reason === 'no amount');
  const unread = notRead(sources);
  return [
    unpriced.length > 0 ? `${plural(unpriced.length, 'row')} with no amount set aside` : [],
    unmetTotals(sources, currency),
    unread.length > 0 ? `not read: ${unread.join(', ')}` : [],
  ].flat();
}

/** Reconciles the cleaned spend to the client's files in both directions, and works the analytics out again. */
export function checkSpend(given: Engagement): CheckResult {
  const engagement = { ...given, settings: sourceSettings(given) };
  const { settings } = engagement;
  const prepared = preparationOf(given) !== undefined;
  const sources = readSources(engagement.spend, settings);
  const spend = readSpend(engagement);
  const transactions = [...spend.byId.values()];
  const problems = [
    ...firstFew(gaps(spend, sources, engagement)),
    ...firstFew(followRows(transactions, (name) => sources.get(name), engagement, spend.table.file)),
    ...(prepared ? outdatedAnalytics(engagement, sources) : wrongTotal(engagement, transactions)),
  ];
  const paid = `${plural(transactions.length, 'payment')}, ${formatMoney(sum(transactions), settings.currency)}`;
  const analytics = prepared ? 'the analytics were worked out again' : 'the analytics are taken as supplied';
  const detail = [
    `${paid}, agree with the spend files both ways`,
    ...reservations(sources, settings.currency),
    ...describeStrayDates(transactions),
    analytics,
  ];
  return resultOf('spend', problems, detail.join('; '));
}
