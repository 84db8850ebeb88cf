import Papa from 'papaparse';
import type { Sample } from '../plan/sampling.ts';
import { exactAmount } from '../spend/money.ts';

const COLUMNS = ['item', 'row_id', 'source_file', 'source_row', 'date', 'supplier', 'amount'];

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
export function asText(cell: string): string {
  return /^[=+\-@]/.test(cell) ? `'${cell}` : cell;
}

export function renderSample({ items }: Sample): string {
  const rows = items.flatMap((transactions, index) =>
    transactions.map(({ rowId, sourceFile, sourceRow, date, supplier, amount }) => [
      index + 1,
      rowId,
      asText(sourceFile),
      sourceRow,
      date,
      asText(supplier),
      exactAmount(amount),
    ]),
  );
  // Where the list separator is a semicolon, a spreadsheet would start a new cell at an unquoted one.
  const csv = Papa.unparse([COLUMNS, ...rows], {
    newline: '\n',
    quotes: (cell: unknown) => String(cell).includes(';'),
  });
  // Without a BOM, Excel reads UTF-8 as the system's code page.
  return `${/\P{ASCII}/u.test(csv) ? '\ufeff' : ''}${csv}\n`;
}
