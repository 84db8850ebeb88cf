import { dateReadings } from '../spend/date-spelling.ts';
import { BANK_DETAILS } from './find-description.ts';
import type { PaymentSheet } from './read-source.ts';

/** What a reference is the number of. One payment may settle many invoices, and a plain `Ref` may be that of a lease. */
export type ReferenceKind = 'invoice' | 'payment' | 'unknown';

function anyWord(words: string): RegExp {
  return new RegExp(`(?:^|_)(?:${words})\\d*(?:_|$)`);
}

const NUMBER = 'no|nr|nbr|num|number|id|ref|reference';
const INVOICE = 'invoice|inv|trans|transaction|txn|doc|document|voucher';
const PAYMENT = 'payment|pay|bacs|cheque|check|chq|remittance|batch|run';
const SUPPLIER = 'supplier|vendor|creditor|payee';
const OWNER = `${INVOICE}|${PAYMENT}|${SUPPLIER}|order|po`;

const OF_INVOICE = anyWord(`(?:${INVOICE})(?:${NUMBER})?`);
const OF_PAYMENT = anyWord(`(?:${PAYMENT})(?:${NUMBER})?`);
const OF_PAYEE = anyWord(`${SUPPLIER}|bank`);
const NUMBERED = anyWord(`(?:${OWNER})?(?:${NUMBER}|date)`);
const OWNED = anyWord(`${OWNER}|iban`);
const LINE_NUMBER = new RegExp(`(?:^|_)(?:line|item|row|seq|sequence|distribution)(?:_(?:${NUMBER}))*$`);
const ACCOUNT_CODE = anyWord('account|acct|gl|ledger|nominal|subjective|cost_(?:centre|center|code|element)');
const LINE_DETAIL = anyWord(
  'amount|amt|value|total|net|gross|vat|tax|price|qty|quantity|description|desc|narrative|details?|text|type|category',
);
const ROWS_LOOKED_AT = 200;

function holdsDates({ rows }: PaymentSheet, column: number): boolean {
  const filled = rows.filter(({ cells }) => /\d/.test(cells[column] ?? '')).slice(0, ROWS_LOOKED_AT);
  return filled.filter(({ cells }) => dateReadings(cells[column] ?? '').some(Boolean)).length > filled.length / 2;
}

/** The cells are tried last, since an amount or a code of five digits also reads as a spreadsheet's count of days. */
function identifies(sheet: PaymentSheet, heading: string, column: number): boolean {
  if (/(?:^|_)date(?:_|$)/.test(heading)) return true;
  if (LINE_NUMBER.test(heading)) return false;
  if (ACCOUNT_CODE.test(heading) && !OF_INVOICE.test(heading) && !OF_PAYEE.test(heading)) {
    return /^acc/.test(heading) && NUMBERED.test(heading) && sheet.columns.some((name) => BANK_DETAILS.test(name));
  }
  if (NUMBERED.test(heading)) return true;
  return !LINE_DETAIL.test(heading) && (OWNED.test(heading) || holdsDates(sheet, column));
}

/** The columns that tell one transaction from another. A doubtful one counts, since leaving it out hides duplicates. */
export function identifyingColumns(sheet: PaymentSheet): number[] {
  const { supplier, date, reference, amount, credit, description } = sheet.layout;
  return sheet.columns.flatMap((heading, at) => {
    if ([supplier, date, reference].includes(at)) return at;
    return ![amount, credit, description].includes(at) && identifies(sheet, heading, at) ? at : [];
  });
}

export function referenceKind({ columns, layout }: PaymentSheet): ReferenceKind {
  const heading = columns[layout.reference ?? -1] ?? '';
  if (OF_PAYMENT.test(heading)) return 'payment';
  return OF_INVOICE.test(heading) ? 'invoice' : 'unknown';
}
