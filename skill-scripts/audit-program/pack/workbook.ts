import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeXlsxFile, { type CellObject, type Sheet } from 'write-excel-file/universal';
import { compareText } from '../../../lib/core/text.ts';
import { DAY_MS } from '../../../lib/core/units.ts';
import { unescapeMarkdown } from '../inputs/page.ts';
import { SERIAL_ZERO } from '../spend/date-spelling.ts';
import { exactAmount } from '../spend/money.ts';
import type { Detail } from '../spend/transactions.ts';
import { type Pack, ratingOf } from './pack.ts';
import { printSetup } from './print-setup.ts';

type Value = string | number | Date;
type Column = [heading: string, width: number];

export interface Worksheet {
  name: string;
  /** The columns that the build fills. */
  planned: Column[];
  /** The columns that it leaves for the auditor. */
  results: Column[];
  rows: Value[][];
}

/** A sheet is shrunk to the width of a page, so each column is as narrow as its content allows. */
const SIGNED: Column[] = [
  ['Tested by', 10],
  ['Date tested', 11],
  ['Reviewed by', 11],
];
const DETAIL_COLUMNS: Record<Detail, Column> = { reference: ['Reference', 14], description: ['Description', 22] };
const GRID = { borderStyle: 'thin', borderColor: '#BFBFBF', alignVertical: 'top', wrap: true } as const;
const HEADING = { ...GRID, fontWeight: 'bold', textColor: '#FFFFFF', backgroundColor: '#1F3864' } as const;
const TO_FILL = { ...GRID, backgroundColor: '#FFF9E5' } as const;

const SHARE_OF_WIDTH = 0.85;
const LINE_POINTS = 15;
/** Excel's limit on a row's height. */
const MOST_POINTS = 409;
const STYLES = 'xl/styles.xml';
/** The library writes no default style, and openpyxl warns of a workbook that has none. */
const WITH_DEFAULT_STYLE =
  '<cellStyleXfs><xf/></cellStyleXfs>$&<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>';

function matrixSheet({ risks, prose }: Pack): Worksheet {
  return {
    name: 'Matrix',
    planned: [
      ['Risk', 7],
      ['Title', 24],
      ['Score', 13],
      ['Control', 9],
      ['Expected control', 44],
      ['Rules', 10],
      ['Tests', 10],
    ],
    results: [['Design adequate?', 12], ['Operating?', 12], ['Conclusion', 30], ...SIGNED],
    rows: risks.flatMap((risk) =>
      risk.controls.map(({ id, description, rules = [] }) => [
        risk.id,
        risk.title,
        ratingOf(risk),
        id,
        unescapeMarkdown(prose(description)),
        rules.join(', '),
        risk.tests.flatMap((test) => (test.controls?.includes(id) ? test.id : [])).join(', '),
      ]),
    ),
  };
}

function testsSheet({ risks, prose }: Pack): Worksheet {
  const text = (words: string = ''): string => unescapeMarkdown(prose(words));
  return {
    name: 'Tests',
    planned: [
      ['Test', 7],
      ['Risk', 7],
      ['Title', 22],
      ['Steps', 60],
      ['An exception is', 28],
    ],
    results: [['Exceptions found', 12], ['Conclusion', 30], ...SIGNED],
    rows: risks.flatMap((risk) =>
      risk.tests.map(({ id, title, steps, exception }) => [
        id,
        risk.id,
        text(title),
        steps.map((step, index) => `${index + 1}. ${text(step)}`).join('\n'),
        text(exception),
      ]),
    ),
  };
}

export function worksheetsOf(pack: Pack): Worksheet[] {
  const samples = [...pack.samples].map(
    ([name, { items }]): Worksheet => ({
      name,
      planned: [
        ['Item', 6],
        ['Row', 16],
        ['Source file', 16],
        ['Source row', 8],
        ['Date', 12],
        ['Supplier', 28],
        [`Amount (${pack.figures.currency})`, 15],
        ...pack.details.map((detail) => DETAIL_COLUMNS[detail]),
      ],
      results: [['Result', 8], ['Exception or comment', 24], ['Evidence seen', 16], ...SIGNED],
      rows: items.flatMap((transactions, index) =>
        transactions.map(({ rowId, sourceFile, sourceSheet, sourceRow, date, supplier, amount, ...rest }) => [
          index + 1,
          rowId,
          sourceSheet ? `${sourceFile} (${sourceSheet})` : sourceFile,
          sourceRow,
          date && new Date(date),
          supplier,
          Number(exactAmount(amount)),
          ...pack.details.map((detail) => rest[detail]),
        ]),
      ),
    }),
  );
  return [matrixSheet(pack), testsSheet(pack), ...samples];
}

/** A workbook keeps a date as its count of days. */
export function storedValue(value: Value): string | number {
  return value instanceof Date ? (value.getTime() - SERIAL_ZERO) / DAY_MS : value;
}

/** Office reads `_x000D_` as one character, and the library drops the characters that XML forbids or discourages. */
function escaped(text: string): string {
  return text.replace(/_(?=x[0-9a-f]{4})|(?![\t\n])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\uFFFD]/giu, (found) =>
    found.replace(/./gs, (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`),
  );
}

function cellOf(given: Value, heading: string = ''): CellObject {
  const value = typeof given === 'string' ? escaped(given) : given;
  if (value instanceof Date) return { ...GRID, value, format: 'yyyy-mm-dd', align: 'center' };
  // On paper, an amount and the reference beside it would otherwise read as one number.
  if (heading === 'Item' || heading === 'Reference') return { ...GRID, value, align: 'center' };
  return heading.startsWith('Amount') ? { ...GRID, value, format: '#,##0.00' } : { ...GRID, value };
}

/** LibreOffice does not grow a row to hold wrapped text, so its height is estimated, with room for a wide font. */
function fitted(cells: CellObject[], columns: Column[]): CellObject[] {
  const lines = cells.map(({ value }, at) => {
    const perLine = (columns[at]?.[1] ?? 1) * SHARE_OF_WIDTH;
    const paragraphs = typeof value === 'string' ? value.split('\n') : [''];
    return paragraphs.reduce((count, { length }) => count + Math.max(1, Math.ceil(length / perLine)), 0);
  });
  const height = Math.min(Math.max(...lines) * LINE_POINTS + 3, MOST_POINTS);
  return cells.map((cell) => ({ ...cell, height }));
}

function sheetOf({ name, planned, results, rows }: Worksheet): Sheet<Blob> {
  const columns = [...planned, ...results];
  return {
    sheet: name,
    stickyRowsCount: 1,
    stickyColumnsCount: 1,
    columns: columns.map(([, width]) => ({ width })),
    data: [
      fitted(
        columns.map(([value]) => ({ ...HEADING, value })),
        columns,
      ),
      ...rows.map((row) =>
        fitted([...row.map((value, at) => cellOf(value, planned[at]?.[0])), ...results.map(() => TO_FILL)], columns),
      ),
    ],
  };
}

/** The library stamps the time on each part, so they are zipped again for the same sheets to give the same bytes. */
async function workbookBytes(sheets: Sheet<Blob>[]): Promise<Buffer> {
  const features = [printSetup(sheets.map(({ sheet = '' }) => sheet))];
  const blob = await writeXlsxFile(sheets, { fontFamily: 'Calibri', fontSize: 11, features }).toBlob();
  const files = unzipSync(new Uint8Array(await blob.arrayBuffer()));
  files[STYLES] = strToU8(
    strFromU8(files[STYLES] ?? new Uint8Array()).replace(/<cellXfs.*<\/cellXfs>/s, WITH_DEFAULT_STYLE),
  );
  const parts = Object.entries(files).sort(([a], [b]) => compareText(a, b));
  return Buffer.from(zipSync(Object.fromEntries(parts), { mtime: new Date(2025, 0, 1) }));
}

/** The matrix, the tests and each sample, with empty columns for the results of fieldwork. */
export function renderWorkbook(pack: Pack): Promise<Buffer> {
  return workbookBytes(worksheetsOf(pack).map(sheetOf));
}
