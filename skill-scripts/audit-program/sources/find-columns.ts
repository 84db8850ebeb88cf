import { RegistryError } from '../../../lib/core/errors.ts';
import type { Settings } from '../engagement.ts';
import type { CsvTable, HeaderTest } from '../spend/csv.ts';
import { ALIASES, columnName } from '../spend/header.ts';
import { findDescription } from './find-description.ts';

/** Where a spend file keeps each thing. It needs only the first two. */
export interface Layout {
  supplier: number;
  amount: number;
  /** A column of credits, beside an `amount` that holds only the debits. */
  credit: number | undefined;
  /** A column that says which of the amounts are credits. The reconciliation shows it under this name. */
  debit_or_credit: number | undefined;
  date: number | undefined;
  department: number | undefined;
  description: number | undefined;
  reference: number | undefined;
}

function sideHeading(words: string): RegExp {
  return new RegExp(`^(?:(?:amount|value|net|total)_)?(?:${words})(?:_(?:amount|amt|value|gbp|eur|usd))*$`);
}

const DEBIT = sideHeading('debits?|dr|(?:paid|money)_out');
export const DEBIT_OR_CREDIT =
  /^(?:d_c|(?:debit|dr)_?(?:or_)?(?:credit|cr)|(?:credit|cr)_?(?:or_)?(?:debit|dr))(?:_(?:ind|indicator|flag|code))?$/;

/** The headings that councils use, best first. Finance systems mark the text that goes with a code as `(T)`. */
const HEADINGS: Record<keyof Layout, RegExp[]> = {
  supplier: [
    /^(?:name_of_)?(?:(?:supplier|vendor|payee|ben[ei]ficiary|creditor|merchant)_?){1,2}(?:name)?(?:_t)?$|^supplier_id_t$/,
  ],
  amount: [
    /^amount$/,
    ALIASES.amount,
    /^(?:(?:net|gross|invoiced?|line|payment|transaction|total)_?)*(?:amount|value|total|spend|net|gross)(?:_(?:gbp|in|paid|net|of|(?:ex|in)c?l?(?:ud(?:es|ing))?|vat))*$/,
    DEBIT,
  ],
  credit: [sideHeading('credits?|cr|(?:paid|money)_in|refunds?')],
  debit_or_credit: [DEBIT_OR_CREDIT, /^(?:(?:transaction|document|entry)_)?type$/],
  date: [
    /^(?:(?:invoice_)?(?:payment|paid|pay|clearing)_?date|date_?(?:paid|of_payment))$/,
    /^(?:(?:transaction|posting|(?:invoice_)?gl)_?)?date$/,
    /^(?:invoice|document)_?date$/,
  ],
  department: [/^(?:department|dept|directorate|organisational_unit)$/, /^(?:service|expense)(?:_area|_label)?$/],
  // A heading alone does not settle this one, so findDescription looks at the cells too.
  description: [],
  reference: [
    /^(?:(?:supplier|vendor)(?:_?s)?_)?invoice_(?:no|number|ref(?:erence)?)$/,
    /^(?:trans(?:action)?|document)_(?:no|number)$/,
    /^(?:(?:supplier|vendor)(?:_?s)?_)?(?:trans(?:action)?|doc(?:ument)?|invoice|inv|voucher)_(?:no|num|number|id|ref(?:erence)?)(?:_(?:no|number))?$/,
    /^(?:(?:supplier|vendor)(?:_?s)?_)?invoice$/,
    /^reference$/,
    /^(?:internal_(?:no|num|number|id|ref(?:erence)?)|ref(?:erence)?)(?:_(?:no|number))?$/,
    /^payment_(?:no|num|number|id|ref(?:erence)?)(?:_(?:no|number))?$/,
  ],
};

const ROWS_LOOKED_AT = 200;

/** A column that the person named comes first. A file that lacks it is read by the usual headings. */
function candidates(columns: string[], role: keyof Layout, named: string[] = []): number[] {
  const tests = [
    ...named.map(columnName).map((name) => (column: string) => column === name),
    ...HEADINGS[role].map((pattern) => (column: string) => pattern.test(column)),
  ];
  const found = tests.map((matches) => columns.flatMap((column, index) => (matches(column) ? index : [])));
  return found.find((indexes) => indexes.length > 0) ?? [];
}

export function spendHeader({ supplierColumn, amountColumn }: Settings): HeaderTest {
  return {
    matches: (columns) =>
      candidates(columns, 'supplier', supplierColumn).length > 0 &&
      candidates(columns, 'amount', amountColumn).length > 0,
    needs: 'a supplier and an amount',
    hint: 'Name the columns with --supplier-column and --amount-column, or move the file out of the spend folder.',
  };
}

function theOnly(found: number[], role: string, { file, line, columns }: CsvTable): number {
  if (found.length < 2) return found[0] ?? 0;
  const message = `several columns could be the ${role}: ${found.map((index) => columns[index]).join(', ')}`;
  throw new RegistryError('ambiguous-input', message, { file, line, hint: `Name one with --${role}-column.` });
}

/** A file may give a supplier's number under one heading and its name under another. */
function holdingNames(found: number[], { rows }: CsvTable): number[] {
  const first = rows.slice(0, ROWS_LOOKED_AT);
  const named = found.filter(
    (index) => first.filter(({ cells }) => /\p{L}{3}/u.test(cells[index] ?? '')).length > first.length / 2,
  );
  return named.length > 0 ? named : found;
}

/** A debit and a credit column come before any other amount, which may be unsigned or a running total. */
function amountColumns(table: CsvTable, named: string[] = []): Pick<Layout, 'amount' | 'credit' | 'debit_or_credit'> {
  const { columns, rows } = table;
  const isNonZero = (cell: string = ''): boolean => /[1-9]/.test(cell.normalize('NFKC'));
  const isNamed = named.some((name) => columns.includes(columnName(name)));
  const credits = isNamed ? [] : candidates(columns, 'credit');
  const debits = columns.flatMap((name, at) =>
    credits.length > 0 && DEBIT.test(name) && rows.some(({ cells }) => isNonZero(cells[at])) ? at : [],
  );
  const amount = theOnly(debits.length > 0 ? debits : candidates(columns, 'amount', named), 'amount', table);
  // Beside a plain amount, a column called Credit may be a remark on it, unless it stands in for the amount somewhere.
  const paired = credits.filter(
    (at) =>
      DEBIT.test(columns[amount] ?? '') || rows.some(({ cells }) => isNonZero(cells[at]) && !isNonZero(cells[amount])),
  );
  if (paired.length > 0) return { amount, credit: theOnly(paired, 'amount', table), debit_or_credit: undefined };
  const marks = candidates(columns, 'debit_or_credit').find(
    (at) => DEBIT_OR_CREDIT.test(columns[at] ?? '') || rows.some(({ cells }) => saysCredit(cells[at])),
  );
  return { amount, credit: undefined, debit_or_credit: marks };
}

export function saysCredit(cell: string = ''): boolean {
  return /^(?:cr\.?|credit(?:[ _-]?(?:note|memo))?)$/i.test(cell);
}

export function findColumns(table: CsvTable, settings: Settings): Layout {
  const { supplierColumn, amountColumn, dateColumn, descriptionColumn, referenceColumn } = settings;
  const { columns } = table;
  const suppliers = holdingNames(candidates(columns, 'supplier', supplierColumn), table);
  const plainly = suppliers.filter((index) => columns[index] === 'supplier');
  const supplier = theOnly(plainly.length > 0 ? plainly : suppliers, 'supplier', table);
  return {
    supplier,
    ...amountColumns(table, amountColumn),
    date: candidates(columns, 'date', dateColumn)[0],
    department: candidates(columns, 'department')[0],
    description: candidates(columns, 'description', descriptionColumn)[0] ?? findDescription(table, supplier),
    reference: candidates(columns, 'reference', referenceColumn)[0],
  };
}
