import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { DEFAULT_FLAGS, type Settings } from '../../../skill-scripts/audit-program/engagement.ts';
import { readSource } from '../../../skill-scripts/audit-program/sources/read-source.ts';
import { failures, rawAudit, WORKBOOK } from '../../support/engagement.ts';
import { world } from '../../support/world.ts';

function sheetOf(lines: string[], settings: Partial<Settings> = {}) {
  const location = `${world({ 'project/a.csv': lines.join('\n') }).project}/a.csv`;
  return readSource({ name: 'a.csv', location }, { ...DEFAULT_FLAGS, ...settings }).sheets[0];
}

const pounds = (lines: string[], settings?: Partial<Settings>) =>
  sheetOf(lines, settings).rows.map(({ amount }) => Number(amount) / 100);

test.each([
  ['two columns', 'Debit,Credit', '100,', '50,', ',20'],
  ['zeros and dashes in the other column', 'Debit Amount (£),Credit Amount (£)', '100,0.00', '50,-', '-,20'],
  ['both in one row', 'Dr,Cr', '130,30', '50,', '5,25'],
  ['credits with minus signs', 'Debit,Credit', '100,', '50,', ',(20.00)'],
  ["a bank's signs", 'Paid out,Paid in', '-100,', '-50,', ',20'],
  ['a reversed debit', 'Debit,Credit', '100,', '50,', '-20,'],
  ['an unsigned amount beside both', 'Amount,Debit,Credit', '100,100,', '50,50,', '20,,20'],
  ['refunds beside an amount', 'Amount,Refund', '100,', '50,', ',20'],
  ['a remark beside a signed amount', 'Amount,Credit', '100,', '50,', '-20,CN7'],
  ['a column of marks', 'Amount,Dr/Cr', '100,D', '50,DR', '20,C'],
  ['marks beside signs', 'Amount,Debit or Credit', '100,Debit', '50,', '-20,Credit'],
  ['a column of types', 'Amount,Type', '100,Invoice', '50,C', '20,Credit note'],
])('credits are netted off in a file with %s', (_, header, ...rows) => {
  expect(pounds([`Supplier,${header}`, ...rows.map((row) => `Alder,${row}`)])).toEqual([100, 50, -20]);
});

test("a workbook's debits and credits reconcile, with their total and every other row counted", async () => {
  const data = [
    ['Date', 'Payee', 'Debit', 'Credit'],
    [45790, 'Alder', 100, null],
    [45791, 'Birch', 50, null],
    [45792, 'Alder', null, 1.234],
    [45793, 'Cedar', null, null],
    [null, 'Total', 150, 1.234],
  ];
  const a = rawAudit({ [WORKBOOK]: await writeXlsxFile(data).toBuffer() });
  expect(a.prepare().notes?.[0]).toMatch(
    /3 payments, £148.77; read payee, debit less credit, date; set aside 1 header, 1 no amount, 1 total$/,
  );
  const report = await a.only('spend');
  expect(failures(report)).toEqual({});
  expect(report.checks[0]?.detail).not.toContain('is not the sum');
});

test("a supplier's account is refused until its column of payments is named", () => {
  const ledger = ['Supplier,Debit,Credit', 'Alder,,100', 'Alder,100,'];
  expect(() => pounds(ledger)).toThrow('a.csv:1: its credits match or outweigh its debits');
  expect(pounds(ledger, { amountColumn: ['Credit'] })).toEqual([100]);
  const marked = ['Supplier,Amount,Dr/Cr', 'Alder,100,CR'];
  expect(() => pounds(marked)).toThrow('outweigh');
  expect(pounds(marked, { amountColumn: ['Amount'] })).toEqual([100]);
});

test('a credit or a mark that cannot be read is refused with its line', () => {
  expect(() => pounds(['Supplier,Debit,Credit', 'Alder,9,', 'Alder,,2x'])).toThrow('a.csv:3: credit "2x" is not');
  expect(() => pounds(['Supplier,Amount,Dr/Cr', 'Alder,9,X'])).toThrow('a.csv:2: dr_cr "X" is neither');
});

test('a total with no label is reported, and not counted as a payment, once a row above it is taken out', () => {
  const list = ['Date,Supplier,Amount', '2025-04-01,Alder,100', '2025-04-02,Birch,50'];
  expect(sheetOf([...list, ',,950']).setAside.at(-1)).toMatchObject({ reason: 'total', unmetTotal: 95000n });
  expect(pounds([...list, ',,60'])).toEqual([100, 50, 60]);
  expect(pounds([...list, '2025-04-03,,950'])).toEqual([100, 50, 950]);
});

test('a month with debit and credit columns and no rows is read as empty', () => {
  expect(pounds(['Supplier,Debit,Credit'])).toEqual([]);
});
