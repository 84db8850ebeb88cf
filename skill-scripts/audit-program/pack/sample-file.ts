import type { Sample } from '../plan/sampling.ts';
import { asText, csvText } from '../spend/csv-text.ts';
import { exactAmount } from '../spend/money.ts';
import type { Detail } from '../spend/transactions.ts';

const COLUMNS = ['item', 'row_id', 'source_file', 'source_row', 'date', 'supplier', 'amount'];

export function renderSample({ items }: Sample, details: Detail[]): string {
  const rows = items.flatMap((transactions, index) =>
    transactions.map((transaction) => [
      index + 1,
      transaction.rowId,
      asText(transaction.sourceFile),
      transaction.sourceRow,
      transaction.date,
      asText(transaction.supplier),
      exactAmount(transaction.amount),
      ...details.map((detail) => asText(transaction[detail])),
    ]),
  );
  return csvText([[...COLUMNS, ...details], ...rows]);
}
