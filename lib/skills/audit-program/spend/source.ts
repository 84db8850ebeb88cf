import { RegistryError } from '../../../core/errors.ts';
import { oneLine } from '../../../core/text.ts';
import type { Place, Settings } from '../engagement.ts';
import { type HeaderTest, readCsv } from './csv.ts';
import { candidatesFor, columnName, findColumn, HEADER_SEARCH_ROWS, type Header } from './header.ts';
import { decimalOf, type Pence, toPence } from './money.ts';
import { foreignCurrency, numberReadings } from './number-spelling.ts';
import { type Cell, type Rows, readSheetRows } from './workbook.ts';

/** A row of the client's own file. */
export interface SourceRow {
  supplier: string;
  /** The amount as the cell has it. */
  written: string;
  /** Text such as `1,234` has two readings, and text that is no number has none. */
  amounts: Pence[];
}

function readSheet(place: Place, sheet: string, test: HeaderTest, wanted: Set<number>): { header: Header; rows: Rows } {
  const rows = readSheetRows(place, sheet, (row) => row <= HEADER_SEARCH_ROWS || wanted.has(row));
  for (const [line, cells] of rows) {
    const columns = Array.from(cells, (cell) => columnName(String(cell ?? '')));
    rows.delete(line);
    if (test.matches(columns)) return { header: { file: place.name, line, columns }, rows };
  }
  const message = `none of the first ${HEADER_SEARCH_ROWS} rows of "${sheet}" is a header with ${test.needs}`;
  throw new RegistryError('invalid-input', message, { file: place.name, hint: test.hint });
}

function readCsvSource(place: Place, test: HeaderTest): { header: Header; rows: Rows } {
  const table = readCsv(place, test);
  return { header: table, rows: new Map(table.rows.map(({ number, cells }) => [number, cells])) };
}

function amountsIn(cell: Cell, { currency, decimal }: Settings): Pence[] {
  if (typeof cell === 'number') return [toPence(decimalOf(cell))];
  if (foreignCurrency(cell, currency)) return [];
  const readings = numberReadings(cell, currency);
  const chosen = decimal && readings[Number(decimal === 'comma')];
  return (chosen ? [chosen] : readings).flatMap((reading) => (reading ? toPence(reading) : []));
}

/** The rows numbered in `wanted`, from a workbook or from a CSV file that was published in place of one. */
export function readSourceRows(place: Place, wanted: Set<number>, settings: Settings): Map<number, SourceRow> {
  const names = [settings.supplierColumn ?? 'supplier', settings.amountColumn ?? 'amount'];
  const test: HeaderTest = {
    matches: (columns) => names.every((name) => candidatesFor(columns, name).length > 0),
    needs: names.join(' and '),
    hint: 'Name the columns with --supplier-column and --amount-column.',
  };
  const isCsv = /\.(?:csv|tsv|txt)$/i.test(place.name);
  const { header, rows } = isCsv ? readCsvSource(place, test) : readSheet(place, settings.sheet, test, wanted);
  const [supplier = 0, amount = 0] = names.map((name) => findColumn(header, name, test.hint));
  const found = new Map<number, SourceRow>();
  for (const number of wanted) {
    const cells = rows.get(number);
    if (!cells?.some((cell) => cell !== '')) continue;
    const written = cells[amount] ?? '';
    found.set(number, {
      supplier: oneLine(String(cells[supplier] ?? '')),
      written: String(written),
      amounts: amountsIn(written, settings),
    });
  }
  return found;
}
