import { RegistryError } from '../../../lib/core/errors.ts';
import { sha256 } from '../../../lib/core/hash.ts';
import { groupBy } from '../../../lib/core/lists.ts';
import { type NamedPath, type Settings, within } from '../engagement.ts';
import { readBytes } from '../inputs/text.ts';
import { type PaymentSheet, sameSheet } from '../sources/read-source.ts';
import type { Sources } from '../sources/read-sources.ts';
import type { CsvRow } from '../spend/csv.ts';
import { columnName } from '../spend/header.ts';
import { foreignCurrency, isOwnCurrency } from '../spend/number-spelling.ts';
import { labelOf } from './account-for-rows.ts';
import type { Payment } from './clean-spend.ts';

const CURRENCY_COLUMN = /^(?:(?:invoice|payment|transaction)_)?(?:currency|ccy)(?:_code)?$/;

/** A file that lacks a named sheet or column is read by the usual names, so a typing error would pass unseen. */
export function refuseUnusedNames(sources: Sources, settings: Settings, folder: NamedPath): void {
  const sheets = [...sources.values()].flatMap((source) => source.sheets);
  const { sheet = [], supplierColumn = [], amountColumn = [], dateColumn = [] } = settings;
  const { descriptionColumn = [], referenceColumn = [] } = settings;
  const [unused] = [
    ...sheet.filter((name) => !sheets.some((other) => sameSheet(other.name, name))),
    ...[...supplierColumn, ...amountColumn, ...dateColumn, ...descriptionColumn, ...referenceColumn].filter(
      (name) => !sheets.some(({ columns }) => columns.includes(columnName(name))),
    ),
  ];
  if (unused === undefined) return;
  const message = `no file has a sheet of payments or a column named "${unused}"`;
  throw new RegistryError('invalid-input', message, { file: folder.name, hint: 'Check the spelling in the flag.' });
}

/** A column of currencies may describe the invoice and not the amount. Naming the amount's column says that it does. */
function foreignRow(
  { columns, rows, layout }: PaymentSheet,
  { currency, amountColumn = [] }: Settings,
): CsvRow | undefined {
  if (amountColumn.some((name) => columnName(name) === columns[layout.amount])) return undefined;
  const column = columns.findIndex((name) => CURRENCY_COLUMN.test(name));
  return rows.find(
    ({ cells }) => /^(?:[A-Z]{3}|\p{Sc})$/u.test(cells[column] ?? '') && !isOwnCurrency(cells[column] ?? '', currency),
  );
}

/** An amount that has no sign of its own is in the currency that its heading or its row gives. */
export function refuseOtherCurrencies(sources: Sources, settings: Settings): void {
  const { currency } = settings;
  for (const sheet of [...sources.values()].flatMap(({ sheets }) => sheets)) {
    const { file, line, setAside, layout } = sheet;
    const heading = setAside.find(({ reason }) => reason === 'header')?.cells[layout.amount] ?? '';
    // A code inside a longer word, as in "Valeur", is no currency.
    if (foreignCurrency(heading.replace(/\p{L}{4,}/gu, ''), currency)) {
      const hint = "Convert it, or set the audit's sign with --currency.";
      throw new RegistryError('invalid-input', `"${heading}" is not in ${currency}`, { file, line, hint });
    }
    const row = foreignRow(sheet, settings);
    if (row) {
      const hint = `Set the audit's sign with --currency. If "${heading}" is converted already, say so with --amount-column.`;
      throw new RegistryError('invalid-input', `this payment is not in ${currency}`, { file, line: row.line, hint });
    }
  }
}

/** A month is often published both as CSV and as a workbook. Without dates, two months may list the same payments. */
export function refuseCopies(payments: Payment[], folder: NamedPath): void {
  const seen = new Map<string, string>();
  for (const [name, own] of groupBy(payments, ({ sourceFile, sourceSheet }) => labelOf(sourceFile, sourceSheet))) {
    const { sourceFile = '', sourceSheet } = own[0] ?? {};
    const listed = own.map(({ date, supplier, amount, reference }) => [date, supplier, amount, reference].join('\t'));
    const digest = own.some(({ date }) => date)
      ? sha256(listed.sort().join('\n'))
      : sha256(readBytes(within(folder, sourceFile))) + sourceSheet;
    if (seen.has(digest)) {
      const hint =
        'Move one out of the spend folder, or name the sheets to read with --sheet. Its payments would count twice.';
      throw new RegistryError('invalid-input', `is a copy of ${seen.get(digest)}`, {
        file: within(folder, name).name,
        hint,
      });
    }
    seen.set(digest, name);
  }
}
