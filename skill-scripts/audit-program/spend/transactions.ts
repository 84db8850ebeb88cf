import { RegistryError } from '../../../lib/core/errors.ts';
import { oneLine } from '../../../lib/core/text.ts';
import { type Engagement, type NamedPath, readingOnce, type Settings } from '../engagement.ts';
import { amountColumn, dateColumn } from './columns.ts';
import { type CsvTable, readCsv } from './csv.ts';
import { fromText } from './csv-text.ts';
import { candidatesFor, findColumn } from './header.ts';
import type { Pence } from './money.ts';

export interface Transaction {
  rowId: string;
  sourceFile: string;
  /** Empty unless the file has several sheets of payments. */
  sourceSheet: string;
  /** Its row in the source, as the spreadsheet numbers it. */
  sourceRow: number;
  /** ISO, or empty. */
  date: string;
  supplier: string;
  amount: Pence;
  /** The number of its invoice or transaction, or empty. */
  reference: string;
  /** What it was for, or empty. */
  description: string;
  line: number;
}

export interface Spend {
  table: CsvTable;
  byId: Map<string, Transaction>;
}

export const SPEND_CLEAN = 'spend-clean.csv';

/** What a sample also gives of each payment, where the spend has it. */
export const DETAILS = ['reference', 'description'] as const;
export type Detail = (typeof DETAILS)[number];

const NEEDED = ['row_id', 'source_file', 'supplier', 'amount'];
const ROW_ID = /^[\p{L}\p{N}][\p{L}\p{N} _.:#/-]{0,119}$/u;

export function splitRowId(rowId: string): { prefix: string; number: string } {
  let start = rowId.length;
  while (/\d/.test(rowId.charAt(start - 1))) start--;
  return { prefix: rowId.slice(0, start), number: rowId.slice(start) };
}

/** Reads `spend-clean.csv`, or a sample, which has the same columns. */
export function readTransactions(
  place: NamedPath,
  settings: Settings,
): { table: CsvTable; transactions: Transaction[] } {
  const table = readCsv(place, {
    matches: (columns) => NEEDED.every((name) => candidatesFor(columns, name).length > 0),
    needs: NEEDED.join(', '),
    hint: 'Name the columns as ref/inputs.md in the audit-program skill describes.',
  });
  const columns = [...NEEDED, 'date', 'source_row', 'source_sheet'].map((name) => findColumn(table, name));
  const [id = 0, source = 0, supplier = 0, amount = 0, date, sourceRow = -1, sourceSheet = -1] = columns;
  const [reference = -1, description = -1] = DETAILS.map((name) => table.columns.indexOf(name));
  const amounts = amountColumn(table, amount, settings);
  const dates = date === undefined ? [] : dateColumn(table, date, settings);
  const transactions = table.rows.map(({ cells, line }, index): Transaction => {
    const rowId = cells[id] ?? '';
    const row = cells[sourceRow] || splitRowId(rowId).number;
    if (!ROW_ID.test(rowId) || !/^\d+(?:\.0+)?$/.test(row) || !cells[source]) {
      const hint =
        'Give it a source_file, and a row_id of letters, digits and _.:#/- that ends in its row number there.';
      throw new RegistryError('invalid-input', `row_id "${rowId}" leads to no source row`, {
        file: place.name,
        line,
        hint,
      });
    }
    return {
      rowId,
      sourceFile: fromText(cells[source]),
      sourceSheet: fromText(cells[sourceSheet] ?? ''),
      sourceRow: Number(row),
      date: dates[index] ?? '',
      supplier: oneLine(fromText(cells[supplier] ?? '')),
      amount: amounts[index] ?? 0n,
      reference: oneLine(fromText(cells[reference] ?? '')),
      description: oneLine(fromText(cells[description] ?? '')),
      line,
    };
  });
  return { table, transactions };
}

const spendIn = readingOnce((place, settings): Spend => {
  const { table, transactions } = readTransactions(place, settings);
  const byId = new Map<string, Transaction>();
  for (const transaction of transactions) {
    const { rowId, line } = transaction;
    if (byId.has(rowId)) {
      const message = `row_id ${rowId} is also on line ${byId.get(rowId)?.line}`;
      throw new RegistryError('invalid-input', message, { file: table.file, line, hint: 'List each source row once.' });
    }
    byId.set(rowId, transaction);
  }
  return { table, byId };
});

export function readSpend({ full, settings }: Engagement): Spend {
  return spendIn(full, SPEND_CLEAN, settings);
}
