import { groupBy } from '../../../lib/core/lists.ts';
import { oneLine, plural } from '../../../lib/core/text.ts';
import type { PaymentSheet } from '../sources/read-source.ts';
import type { Sources } from '../sources/read-sources.ts';
import { asText, csvText } from '../spend/csv-text.ts';
import { formatMoney, sum } from '../spend/money.ts';
import { DETAILS, type Detail } from '../spend/transactions.ts';
import { totalsOf } from './analyse-spend.ts';

export const SET_ASIDE = 'rows-set-aside.csv';

function sheetsOf(sources: Sources): { file: string; sheet: PaymentSheet }[] {
  return [...sources].flatMap(([file, { sheets }]) => sheets.map((sheet) => ({ file, sheet })));
}

export function labelOf(file: string, sheet: string): string {
  return sheet ? `${file} (${sheet})` : file;
}

export function notRead(sources: Sources): string[] {
  return [...sources].flatMap(([file, { sheets, unreadSheets }]) =>
    sheets.length === 0 ? file : unreadSheets.map((name) => labelOf(file, name)),
  );
}

function columnsUsed({ layout, columns }: PaymentSheet): [role: string, heading: string][] {
  return Object.entries(layout).flatMap(([role, index]) => (index === undefined ? [] : [[role, columns[index] ?? '']]));
}

function countsByReason({ setAside }: PaymentSheet): [reason: string, count: number][] {
  return [...groupBy(setAside, ({ reason }) => reason)].map(([reason, rows]) => [reason, rows.length]);
}

/** For each sheet, and for all together, rows read are payments plus rows set aside. */
export function reconciliationOf(sources: Sources): object {
  const all = sheetsOf(sources);
  const payments = all.reduce((count, { sheet }) => count + sheet.rows.length, 0);
  const setAside = all.reduce((count, { sheet }) => count + sheet.setAside.length, 0);
  return {
    rows_read: payments + setAside,
    payments,
    rows_set_aside: setAside,
    sources: all.map(({ file, sheet }) => ({
      file,
      sheet: sheet.name || undefined,
      columns: Object.fromEntries(columnsUsed(sheet)),
      rows_read: sheet.rows.length + sheet.setAside.length,
      ...totalsOf(sheet.rows),
      set_aside: Object.fromEntries(countsByReason(sheet)),
    })),
    not_read: notRead(sources),
  };
}

/** Each row that holds something and is not a payment, as it was written. */
export function setAsideCsv(sources: Sources): string {
  const rows = sheetsOf(sources).flatMap(({ file, sheet }) =>
    sheet.setAside
      .filter(({ reason }) => reason !== 'empty')
      .map(({ number, reason, cells }) => [
        asText(file),
        asText(sheet.name),
        number,
        reason,
        asText(oneLine(cells.filter(Boolean).join(' | '))),
      ]),
  );
  return csvText([['source_file', 'source_sheet', 'source_row', 'reason', 'text'], ...rows]);
}

/** A total that the rows do not reach may mean that rows were taken out before the file was handed over. */
export function unmetTotals(sources: Sources, currency: string): string[] {
  return sheetsOf(sources).flatMap(({ file, sheet }) =>
    sheet.setAside.flatMap(({ number, unmetTotal }) => {
      if (unmetTotal === undefined) return [];
      return `${labelOf(file, sheet.name)} row ${number}: a total of ${formatMoney(unmetTotal, currency)} is not the sum of the payments above it`;
    }),
  );
}

const WITHOUT: Record<Detail, string> = {
  reference: 'samples give no transaction number, and each line counts as a transaction',
  description: 'nothing says what a payment was for',
};

function missingDetails(sources: Sources): string[] {
  return DETAILS.flatMap((role) => {
    const lacking = sheetsOf(sources).filter(({ sheet }) => sheet.layout[role] === undefined);
    if (lacking.length === 0) return [];
    const names = lacking.map(({ file, sheet }) => labelOf(file, sheet.name)).join(', ');
    return `no ${role} column was found in ${names}, so ${WITHOUT[role]}; --${role}-column names the column`;
  });
}

export function describeSources(sources: Sources, currency: string): string[] {
  const read = sheetsOf(sources).map(({ file, sheet }) => {
    const paid = `${plural(sheet.rows.length, 'payment')}, ${formatMoney(sum(sheet.rows), currency)}`;
    const used = Object.fromEntries(columnsUsed(sheet));
    const { supplier, amount, credit, debit_or_credit, date = 'no date' } = used;
    const details = DETAILS.flatMap((role) => (used[role] ? `, ${used[role]} as the ${role}` : [])).join('');
    const net = `${amount}${credit ? ` less ${credit}` : ''}${debit_or_credit ? ` signed by ${debit_or_credit}` : ''}`;
    const aside = countsByReason(sheet).map(([reason, count]) => `${count} ${reason}`);
    return `${labelOf(file, sheet.name)}: ${paid}; read ${supplier}, ${net}, ${date}${details}; set aside ${aside.join(', ')}`;
  });
  return [
    ...read,
    ...missingDetails(sources),
    ...unmetTotals(sources, currency),
    ...notRead(sources).map((name) => `${name}: not read`),
  ];
}
