import type { CsvTable } from '../spend/csv.ts';

const KIND = '(?:type|category|description|desc|name)';
const CODED = '(?:_code)?(?:_(?:description|desc|name|t))?';

/** Headings that mean a payment's purpose, best first. */
const PLAIN = [/^(?:description|narrative|purpose(?:_of_spend)?)$/, /^expen(?:ses?|diture)_(?:type|category)$/];

/** Headings that stand over a purpose in one file, and over a code or a bank account in another. Best first. */
const DOUBTFUL = [
  /^(?:(?:summary|description)_of_)?purpose(?:_of_(?:the_)?(?:expenditure|spend|payment))?$|^(?:spend|payment|expenditure)_purpose$/,
  /^(?:(?:line|item|invoice|transaction|payment)_)?(?:description|desc|narrative|details?|particulars|memo)$/,
  new RegExp(`^(?:detailed_|sercop_)*(?:expenses?|expenditure|spend|cost)_${KIND}(?:_t)?$`),
  /^(?:type|nature|category|description)_of_(?:expenses?|expenditure|spend)$/,
  new RegExp(`^(?:(?:gl|ledger|nominal|expense|expenditure)_)?(?:account|nominal|subjective|gl|cost_element)${CODED}$`),
  new RegExp(`^(?:expense|expenditure)${CODED}$|^cipfsubs_t$`),
  /^(?:(?:merchant|procurement|proclass)_)?(?:category|classification|description)(?:_(?:name|description))?$/,
];

export const BANK_DETAILS = /(?:^|_)(?:sort_?code|iban|bic|swift|routing)(?:_|$)/;
const BANK_ACCOUNT =
  /\b(?:bank|banking|current|savings|deposit|checking|imprest|account|acct|a\/c|barclays|hsbc|lloyds|natwest|rbs|santander)\b/i;
const ROWS_LOOKED_AT = 500;

/** `4010 Rent` is in words. `RENT01`, `EXP-4010` and an IBAN are not. */
function isInWords(cell: string): boolean {
  const count = (pattern: RegExp): number => cell.match(pattern)?.length ?? 0;
  return /(?<![\p{L}\p{N}])\p{L}{3,}(?![\p{L}\p{N}])/u.test(cell) && count(/\p{L}/gu) >= count(/\p{N}/gu);
}

/** A file is often sorted by account, so the rows are taken from its whole length. */
function holdsPurposes({ columns, rows }: CsvTable, column: number, supplier: number): boolean {
  const isAccount = /^account(?:_|$)/.test(columns[column] ?? '');
  if (isAccount && columns.some((name) => BANK_DETAILS.test(name))) return false;
  const filled = rows.filter(({ cells }) => cells[column]);
  const step = Math.ceil(filled.length / ROWS_LOOKED_AT);
  const tried = filled.filter((_, at) => at % step === 0);
  const purposes = tried.filter(({ cells }) => {
    const cell = cells[column] ?? '';
    return isInWords(cell) && cell !== cells[supplier] && !(isAccount && BANK_ACCOUNT.test(cell));
  });
  return purposes.length > tried.length / 2;
}

/** The column that says what each payment was for. */
export function findDescription(table: CsvTable, supplier: number): number | undefined {
  const headed = (patterns: RegExp[]): number[] =>
    patterns.flatMap((pattern) => table.columns.flatMap((name, at) => (pattern.test(name) ? at : [])));
  return (
    headed(PLAIN).find((at) => table.rows.some(({ cells }) => cells[at])) ??
    headed(DOUBTFUL).find((at) => holdsPurposes(table, at, supplier))
  );
}
