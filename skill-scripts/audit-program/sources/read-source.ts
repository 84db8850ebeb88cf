import { RegistryError } from '../../../lib/core/errors.ts';
import { sameNames } from '../../../lib/core/lists.ts';
import type { NamedPath, Settings } from '../engagement.ts';
import { readText } from '../inputs/text.ts';
import { type CsvTable, type Grid, type HeaderTest, noHeader, readCsvGrid } from '../spend/csv.ts';
import { dateReadings } from '../spend/date-spelling.ts';
import { columnName, HEADER_SEARCH_ROWS } from '../spend/header.ts';
import { decimalOf, exactAmount, toPence } from '../spend/money.ts';
import { numberReadings } from '../spend/number-spelling.ts';
import { type Cell, openWorkbook, type Rows } from '../spend/workbook.ts';
import { findColumns, type Layout, spendHeader } from './find-columns.ts';
import { type PaymentRow, type SetAsideRow, sortRows } from './sort-rows.ts';

/** A CSV file, or one sheet of a workbook. Each of its rows is in `rows` or in `setAside`. */
export interface PaymentSheet extends CsvTable {
  /** Empty for a CSV file. */
  name: string;
  layout: Layout;
  rows: PaymentRow[];
  setAside: SetAsideRow[];
}

/** One of the client's own files. */
export interface Source {
  sheets: PaymentSheet[];
  unreadSheets: string[];
}

/** Where a workbook has a sheet of this name, the others are the client's workings. */
const PUBLISHED = 'Data to publish';

/** A file that may be a table or a note. */
export const PLAIN_TEXT = /\.(?:txt|dat)$|(?:^|\/)[^./]+$/i;

export function sameSheet(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

function tableOf(file: string, { rows, headerAt }: Grid): CsvTable {
  const { cells = [], line = 1 } = rows[headerAt] ?? {};
  return { file, line, columns: cells.map(columnName), rows: rows.slice(headerAt + 1) };
}

function paymentSheet(name: string, grid: Grid, table: CsvTable, layout: Layout, settings: Settings): PaymentSheet {
  const { payments, setAside } = sortRows(table, grid.rows[grid.headerAt]?.cells ?? [], layout, settings);
  const top = grid.rows.slice(0, grid.headerAt + 1).map((row, index): SetAsideRow => {
    if (index === grid.headerAt) return { ...row, reason: 'header' };
    return { ...row, reason: row.cells.some(Boolean) ? 'above the header' : 'empty' };
  });
  return {
    ...table,
    name,
    layout,
    rows: payments,
    setAside: [...top, ...setAside].sort((a, b) => a.number - b.number),
  };
}

/** Whether at least half of the rows have a date, a name and a figure, so that this is no note or summary to pass over. */
function looksLikePayments(rows: (Cell | undefined)[][]): boolean {
  const filled = rows.map((row) => row.map((cell) => String(cell ?? '').trim()).filter(Boolean));
  const top = filled.filter((cells) => cells.length > 0).slice(0, HEADER_SEARCH_ROWS);
  const payments = top.filter((cells) => {
    const date = cells.findIndex((cell) => dateReadings(cell).some(Boolean));
    const others = date === -1 ? [] : cells.toSpliced(date, 1);
    return (
      others.some((cell) => /\p{L}{2}/u.test(cell)) && others.some((cell) => numberReadings(cell, '').some(Boolean))
    );
  });
  return payments.length > 0 && payments.length >= top.length / 2;
}

function gridOf(stored: Rows, test: HeaderTest): Grid | undefined {
  const rows = [...stored].map(([number, cells]) => ({
    cells: Array.from(cells, (cell) => String(cell ?? '').trim()),
    number,
    line: number,
  }));
  const headerAt = rows.slice(0, HEADER_SEARCH_ROWS).findIndex(({ cells }) => test.matches(cells.map(columnName)));
  return headerAt === -1 ? undefined : { rows, headerAt };
}

/** A number in a cell has one meaning, so it is spelled in a way that cannot be read in two. */
function spellNumbers({ rows }: CsvTable, stored: Rows, layout: Layout, dayOffset: number): void {
  const { amount, credit = -1, date = -1 } = layout;
  for (const { cells, number } of rows) {
    for (const column of [amount, credit]) {
      const paid = stored.get(number)?.[column];
      if (typeof paid === 'number') cells[column] = exactAmount(toPence(decimalOf(paid)));
    }
    const day = stored.get(number)?.[date];
    if (typeof day === 'number') cells[date] = String(Math.floor(day) + dayOffset);
  }
}

function readWorkbook(place: NamedPath, settings: Settings): Source {
  const test = spendHeader(settings);
  const { sheets: all, dayOffset } = openWorkbook(place);
  const called = (names: string[]): typeof all => all.filter(({ name }) => names.some((one) => sameSheet(one, name)));
  const named = called(settings.sheet ?? []);
  const tried = [named, called([PUBLISHED])].find((found) => found.length > 0) ?? all;
  const found = tried.flatMap(({ name, read }) => {
    const stored = read();
    const grid = gridOf(stored, test);
    const file = tried.length > 1 ? `${place.name} (${name})` : place.name;
    if (!grid && tried.length > 1 && looksLikePayments([...stored.values()])) {
      throw noHeader(file, {
        ...test,
        hint: 'Name its columns with --supplier-column and --amount-column, or the sheets to read with --sheet.',
      });
    }
    return grid ? { name, stored, grid, table: tableOf(file, grid) } : [];
  });
  const hint = `Name the sheet with --sheet. It has: ${all.map(({ name }) => name).join(', ')}.`;
  const [first] = found;
  if (!first) throw noHeader(place.name, { ...test, hint: `${test.hint} ${hint}` });
  // Sheets with the same columns are months of one list. One with other columns may be a summary of the same payments.
  if (named.length === 0 && found.some(({ table }) => !sameNames(table.columns, first.table.columns))) {
    const message = `several sheets could hold the payments: ${found.map(({ name }) => name).join(', ')}`;
    throw new RegistryError('ambiguous-input', message, { file: place.name, hint: 'Name each to read with --sheet.' });
  }
  const sheets = found.map(({ name, stored, grid, table }) => {
    const layout = findColumns(table, settings);
    spellNumbers(table, stored, layout, dayOffset);
    return paymentSheet(name, grid, table, layout, settings);
  });
  const unreadSheets = all.flatMap(({ name }) => (sheets.some((sheet) => sheet.name === name) ? [] : name));
  return { sheets, unreadSheets };
}

function isNoteFile(place: NamedPath): boolean {
  if (!PLAIN_TEXT.test(place.name)) return false;
  const lines = readText(place).split('\n', HEADER_SEARCH_ROWS);
  return !looksLikePayments(lines.map((line) => line.split(/[,;\t|]/)));
}

/** A note gives no sheets. */
export function readSource(place: NamedPath, settings: Settings): Source {
  if (!/\.[ct]sv$/i.test(place.name) && !PLAIN_TEXT.test(place.name)) return readWorkbook(place, settings);
  const test = spendHeader(settings);
  const grid = readCsvGrid(place, test);
  if (!grid && isNoteFile(place)) return { sheets: [], unreadSheets: [] };
  if (!grid) throw noHeader(place.name, test);
  const table = tableOf(place.name, grid);
  return { sheets: [paymentSheet('', grid, table, findColumns(table, settings), settings)], unreadSheets: [] };
}
