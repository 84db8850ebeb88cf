import { oneLine } from '../../../lib/core/text.ts';
import type { Settings } from '../engagement.ts';
import { identifyingColumns, type ReferenceKind, referenceKind } from '../sources/find-identifiers.ts';
import type { PaymentSheet } from '../sources/read-source.ts';
import type { Sources } from '../sources/read-sources.ts';
import { dateColumn } from '../spend/columns.ts';
import { asText, csvText } from '../spend/csv-text.ts';
import { exactAmount } from '../spend/money.ts';
import type { Transaction } from '../spend/transactions.ts';

export interface Payment extends Omit<Transaction, 'line'> {
  department: string;
  /** Undefined if the payment has no usable reference. */
  referenceKind: ReferenceKind | undefined;
  /** What the lines of one transaction have in common. Empty if nothing safely ties the payment to another. */
  transaction: string;
  /** Its whole row in the source. */
  cells: string[];
}

const COLUMNS = 'row_id source_file source_sheet source_row date department description reference supplier amount';
const LONGEST_PREFIX = 80;
/** A spreadsheet saves a long number as `5.1E+11`, so different numbers come out the same. */
const EXPONENT = /^\d+(?:[.,]\d+e\+?|e\+)\d+$/i;

function prefixFor(file: string, sheet: string, taken: Set<string>): string {
  const words = `${file.replace(/\.\w+$/, '')} ${sheet}`.match(/[\p{L}\p{N}]+/gu) ?? ['spend'];
  const stem = [...words.join('-')].slice(0, LONGEST_PREFIX).join('');
  let prefix = stem;
  for (let count = 2; taken.has(prefix); count++) prefix = `${stem}-${count}`;
  taken.add(prefix);
  return prefix;
}

/** A date that cannot be read is left empty and counted, since the payment is a payment all the same. */
function datesOf(sheet: PaymentSheet, settings: Settings): (string | undefined)[] {
  return sheet.layout.date === undefined ? [] : dateColumn(sheet, sheet.layout.date, settings, { lenient: true });
}

/** `0`, `N/A`, `BACS` and `Redacted` stand in for a reference, and tie no rows together. */
function isUsable(reference: string): boolean {
  return /[1-9]/.test(reference) && !EXPONENT.test(reference);
}

/** Every payment in the sources. An id names the file and the row, as in `april-2025-r14`. */
export function cleanSpend(sources: Sources, settings: Settings): Payment[] {
  const prefixes = new Set<string>();
  return [...sources].flatMap(([sourceFile, { sheets }]) =>
    sheets.flatMap((sheet) => {
      const sourceSheet = sheets.length > 1 ? sheet.name : '';
      const prefix = prefixFor(sourceFile, sourceSheet, prefixes);
      const dates = datesOf(sheet, settings);
      const { supplier, department, description, reference } = sheet.layout;
      const identifying = identifyingColumns(sheet);
      const kind = referenceKind(sheet);
      return sheet.rows.map(({ cells, number, amount }, index): Payment => {
        const text = (column: number | undefined): string => (column === undefined ? '' : oneLine(cells[column] ?? ''));
        const usable = isUsable(text(reference));
        const identity = identifying.map(text);
        const isTied = usable && kind !== 'payment' && !identity.some((cell) => EXPONENT.test(cell));
        return {
          rowId: `${prefix}-r${number}`,
          sourceFile,
          sourceSheet,
          sourceRow: number,
          date: dates[index] ?? '',
          department: text(department),
          description: text(description),
          reference: text(reference),
          supplier: text(supplier),
          amount,
          referenceKind: usable ? kind : undefined,
          transaction: isTied ? [prefix, ...identity].join('\t') : '',
          cells,
        };
      });
    }),
  );
}

export function paymentsCsv(payments: Payment[]): string {
  const rows = payments.map((payment) => [
    payment.rowId,
    asText(payment.sourceFile),
    asText(payment.sourceSheet),
    payment.sourceRow,
    payment.date,
    asText(payment.department),
    asText(payment.description),
    asText(payment.reference),
    asText(payment.supplier),
    exactAmount(payment.amount),
  ]);
  return csvText([COLUMNS.split(' '), ...rows]);
}
