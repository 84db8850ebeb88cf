import { RegistryError } from '../../../lib/core/errors.ts';
import type { Settings } from '../engagement.ts';
import { numberColumn } from '../spend/columns.ts';
import type { CsvTable } from '../spend/csv.ts';
import { columnName } from '../spend/header.ts';
import { type Pence, toPence } from '../spend/money.ts';
import { DEBIT_OR_CREDIT, type Layout, saysCredit } from './find-columns.ts';

/** SAP writes H for a credit and S for a debit. */
const CREDIT_LETTER = /^[ch]$/;
const DEBIT_MARK = /^(?:[ds]|dr|db|debit)?$/;

/** The accounting format shows zero as a dash after the sign. */
export function holdsFigure(cell: string = ''): boolean {
  return /\p{Nd}|\p{Sc}\s*-/u.test(cell);
}

function penceIn(table: CsvTable, column: number, settings: Settings): Pence[] {
  const rows = table.rows.map((row) => (holdsFigure(row.cells[column]) ? row : { ...row, cells: [] }));
  return numberColumn({ ...table, rows }, column, settings).map((decimal) => toPence(decimal ?? '0'));
}

/** Some systems write all of a debit or credit column with minus signs. A figure against the usual sign is a reversal. */
function unsigned(amounts: Pence[]): Pence[] {
  const balance = amounts.reduce((count, amount) => count + Math.sign(Number(amount)), 0);
  return balance < 0 ? amounts.map((amount) => -amount) : amounts;
}

/** A column of transaction types may hold any other word. One that is headed as debit or credit may not. */
function creditMarks({ rows, columns, file }: CsvTable, column: number): boolean[] {
  const isStrict = DEBIT_OR_CREDIT.test(columns[column] ?? '');
  return rows.map(({ cells, line }) => {
    const mark = columnName(cells[column] ?? '');
    if (saysCredit(cells[column]) || (isStrict && CREDIT_LETTER.test(mark))) return true;
    if (!isStrict || DEBIT_MARK.test(mark)) return false;
    const message = `${columns[column]} "${cells[column]}" is neither debit nor credit`;
    throw new RegistryError('invalid-input', message, { file, line, hint: 'Write it as DR or CR.' });
  });
}

function netOfCredits(table: CsvTable, written: Pence[], layout: Layout, settings: Settings): Pence[] {
  if (layout.credit !== undefined) {
    const credits = unsigned(penceIn(table, layout.credit, settings));
    return unsigned(written).map((debit, at) => debit - (credits[at] ?? 0n));
  }
  if (layout.debit_or_credit === undefined) return written;
  const isCredit = creditMarks(table, layout.debit_or_credit);
  const isSigned = written.some((amount, at) => isCredit[at] && amount < 0n);
  return isSigned ? written : written.map((amount, at) => (isCredit[at] ? -amount : amount));
}

/** The amount of each row. A credit is negative, whether a sign, a column of its own or a mark beside it says so. */
export function readAmounts(table: CsvTable, layout: Layout, settings: Settings): Pence[] {
  const written = penceIn(table, layout.amount, settings);
  const net = netOfCredits(table, written, layout, settings);
  if (net.every((amount, at) => amount === written[at])) return net;
  const [credits, debits] = [net.filter((amount) => amount < 0n), net.filter((amount) => amount > 0n)];
  // In a supplier's account the invoices are the credits, and netting them off would cancel the spend.
  if (credits.length < debits.length || net.reduce((a, b) => a + b, 0n) > 0n) return net;
  const heading = table.columns[layout.amount];
  if (settings.amountColumn?.some((name) => columnName(name) === heading)) return written;
  throw new RegistryError('ambiguous-input', 'its credits match or outweigh its debits, so either could be the spend', {
    file: table.file,
    line: table.line,
    hint: 'Name the column of payments with --amount-column, and it is read as it stands.',
  });
}
