import { RegistryError } from '../../../lib/core/errors.ts';
import type { Settings } from '../engagement.ts';
import { type CsvRow, type CsvTable, isNote, isTotal, repeatsHeader, TOTAL } from '../spend/csv.ts';
import { dateReadings } from '../spend/date-spelling.ts';
import { columnName } from '../spend/header.ts';
import { magnitude, type Pence, sum } from '../spend/money.ts';
import { type Layout, spendHeader } from './find-columns.ts';
import { holdsFigure, readAmounts } from './read-amounts.ts';

export type Reason = 'above the header' | 'header' | 'empty' | 'note' | 'no amount' | 'total';

export interface PaymentRow extends CsvRow {
  amount: Pence;
}

export interface SetAsideRow extends CsvRow {
  reason: Reason;
  /** What a total says, if the rows above it do not add up to that. */
  unmetTotal?: Pence;
}

function whyNoAmount({ cells, line }: CsvRow, header: string[], layout: Layout, file: string): Reason | undefined {
  const filled = cells.filter(Boolean);
  if (filled.length === 0) return 'empty';
  if (repeatsHeader(cells, header)) return 'header';
  const written = cells[layout.amount] || (cells[layout.credit ?? -1] ?? '');
  if (isNote(filled) && (!written || /\p{L}{4}/u.test(written))) return 'note';
  if (holdsFigure(written) || holdsFigure(cells[layout.credit ?? -1])) return undefined;
  if (filled.length > 1 || !/\d/.test(filled.join()) || !/[,;\t|]/.test(filled.join(''))) return 'no amount';
  const hint = "Separate its cells as the header's are.";
  throw new RegistryError('invalid-input', 'the whole row is in one cell', { file, line, hint });
}

/** Two exports that were joined may order their columns differently, and the second would be read by the first's. */
function refuseOtherHeader({ cells, line }: CsvRow, { columns, file }: CsvTable, settings: Settings): void {
  const names = cells.map(columnName);
  if (!spendHeader(settings).matches(names) || repeatsHeader(names, columns)) return;
  const hint = 'Put each table in a file or sheet of its own.';
  throw new RegistryError('invalid-input', 'a second table starts here, with other columns', { file, line, hint });
}

/** A payee may be called Total Gas, and a payment may have no payee, so in doubt a total has to add up. */
function isTotalRow(
  { cells }: CsvRow,
  amount: Pence,
  layout: Layout,
  above: { count: number; sums: Pence[] },
): boolean {
  const supplier = cells[layout.supplier] ?? '';
  if (supplier && !/total/i.test(supplier) && !TOTAL.test(supplier)) return false;
  const addsUp = above.count > 0 && above.sums.includes(amount);
  const isDated = dateReadings(cells[layout.date ?? -1] ?? '').some(Boolean);
  if (isDated) return addsUp && above.count > 1 && TOTAL.test(supplier);
  const filled = cells.filter(Boolean);
  if (isTotal(filled, Infinity)) return addsUp || !supplier || TOTAL.test(supplier);
  if (supplier) return addsUp && TOTAL.test(supplier);
  return addsUp && (/\btotals?\b/i.test(filled.join()) || (above.count > 1 && !/\p{L}{4}/u.test(filled.join())));
}

/** A last row with nothing but a sum that dwarfs any payment is the total, even after rows were added or taken out. */
function isBareTotal({ cells }: CsvRow, amount: Pence, layout: Layout, above: PaymentRow[]): boolean {
  const isBare = cells.every((cell, column) => !cell || column === layout.amount || column === layout.credit);
  if (!isBare || layout.date === undefined || above.length < 2) return false;
  return 2n * amount > sum(above) && above.every((payment) => payment.amount < amount);
}

/** Every row under the header comes out as a payment, or as set aside for a reason. */
export function sortRows(
  table: CsvTable,
  header: string[],
  layout: Layout,
  settings: Settings,
): { payments: PaymentRow[]; setAside: SetAsideRow[] } {
  const setAside: SetAsideRow[] = [];
  const rows = table.rows.filter((row) => {
    const reason = whyNoAmount(row, header, layout, table.file);
    if (reason === 'no amount') refuseOtherHeader(row, table, settings);
    if (reason) setAside.push({ ...row, reason });
    return !reason;
  });
  const amounts = readAmounts({ ...table, rows }, layout, settings);
  const payments: PaymentRow[] = [];
  let [inAll, sinceTotal] = [0n, 0n];
  for (const [index, row] of rows.entries()) {
    const amount = amounts[index] ?? 0n;
    const sums = [inAll, sinceTotal];
    const closes = index === rows.length - 1 && isBareTotal(row, amount, layout, payments);
    if (closes || isTotalRow(row, amount, layout, { count: payments.length, sums })) {
      // The total may be of the amounts before each was rounded, by up to half a penny.
      const isMet = sums.some((total) => 2n * magnitude(total - amount) <= BigInt(payments.length));
      setAside.push({ ...row, reason: 'total', ...(!isMet && { unmetTotal: amount }) });
      sinceTotal = 0n;
    } else {
      payments.push({ cells: row.cells, number: row.number, line: row.line, amount });
      inAll += amount;
      sinceTotal += amount;
    }
  }
  return { payments, setAside };
}
