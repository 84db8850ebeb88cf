import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { within } from '../../../skill-scripts/audit-program/engagement.ts';
import { openWorkbook } from '../../../skill-scripts/audit-program/spend/workbook.ts';
import { type Audit, audit, failures, messages, rawAudit, SPEND, WORKBOOK } from '../../support/engagement.ts';

const HEADER = 'Supplier,Transaction Number,Date,Amount,Account';

function prepared(lines: string[], flags = {}, files = {}) {
  const a = rawAudit({ [WORKBOOK]: null, 'data/spend/a.csv': lines.join('\n'), ...files });
  const notes = a.prepare(flags).notes?.join('\n');
  const rows = (file: string) =>
    Papa.parse<Record<string, string>>(a.read(`outputs/analytics-full/${file}.csv`).trim(), { header: true }).data;
  const groups = (file: string) => rows(file).map(({ row_ids, match }) => [row_ids, match].join(' ').trim());
  return { a, notes, rows, groups, analytics: JSON.parse(a.read('outputs/analytics.json')) };
}

describe('duplicates and splits are of transactions, not of their lines', () => {
  test('two lines of one invoice are neither, and are counted as left out', () => {
    const { groups, analytics } = prepared([HEADER, 'A,1,2022-03-01,3000,Rent', 'A,1,2022-03-01,3000,Rates']);
    const none = { groups: 0, left_out: { groups: 1, payments: 2, total_amount: '6000.00' } };
    expect(analytics).toMatchObject({ duplicates: none, thresholds: { at_5000: { splits: none } } });
    expect(groups('duplicates-left-out')).toEqual(['a-r2;a-r3']);
    expect(groups('splits-under-5000-left-out')).toEqual(['a-r2;a-r3']);
  });

  test('an invoice that may have been paid twice stays a duplicate, and says how it matches', () => {
    const { groups, analytics } = prepared(
      [
        HEADER,
        ...['A,1,2022-03-01,900,Rent', 'A,1,2022-03-01,900,Rent'],
        ...['B,INV-2,2022-03-01,800,Rent', 'B,7,2022-05-01,800,Rent', 'B,inv 2,2022-08-01,800,Rates'],
        ...['C,3,2022-03-01,700,Rent', 'C,4,2022-03-01,700,Rent'],
        ...['D,N/A,2022-03-01,600,Rent', 'D,N/A,2022-03-01,600,Rates', 'D,N/A,2022-06-01,600,Rent'],
        'E,5,2022-03-01,500,Rent',
      ],
      {},
      { 'data/spend/b.csv': `${HEADER}\nE,5,2022-03-01,500,Rates` },
    );
    expect(groups('duplicates')).toEqual([
      'a-r2;a-r3 identical_rows',
      'a-r4;a-r6 same_reference',
      'a-r7;a-r8 amount_only',
      'a-r9;a-r10 amount_only',
      'a-r12;b-r2 same_reference',
    ]);
    expect(analytics.duplicates.by_match.same_reference).toEqual({ groups: 2, payments: 4, total_amount: '2600.00' });
  });

  test('one invoice number under two transaction numbers on one day is a duplicate', () => {
    const lines = ['Supplier,Invoice No,Trans No,Date,Amount', 'A,9,1,2022-03-01,50', 'A,9,2,2022-03-01,50'];
    expect(prepared(lines).groups('duplicates')).toEqual(['a-r2;a-r3 same_reference']);
  });

  test('a split takes each invoice at the sum of its lines', () => {
    const { groups } = prepared([
      HEADER,
      ...['A,1,2022-03-01,1000,Rent', 'A,1,2022-03-01,1100,Rates', 'A,2,2022-03-02,3000,Rent'],
      ...['B,3,2022-03-01,3000,Rent', 'B,3,2022-03-01,2500,Rates', 'B,4,2022-03-02,2600,Rent'],
    ]);
    expect(groups('splits-under-5000')).toEqual(['a-r2;a-r3;a-r4']);
    expect(groups('splits-under-5000-left-out')).toEqual(['a-r5;a-r6;a-r7']);
  });
});

describe('rows are tied together only where nothing tells them apart', () => {
  const pair = (headings: string, first: string, second: string) =>
    prepared([`Supplier,Date,Amount,${headings}`, `A,2025-04-01,4000,${first}`, `A,2025-04-01,4000,${second}`]);

  test.for([
    ['Invoice No,Paid On', 'I1,2025-04-03', 'I1,2025-04-24', 'same_reference'],
    ['Invoice No,Settled', 'I1,45750', 'I1,45771', 'same_reference'],
    ['Invoice No,BACS Ref', 'I1,B100', 'I1,B207', 'same_reference'],
    ['Invoice No,Supplier ID', 'I1,S1', 'I1,S2', 'same_reference'],
    ['Invoice No,Vendor Code', 'I1,S1', 'I1,S2', 'same_reference'],
    ['Invoice No,Bank Account No', 'I1,111', 'I1,222', 'same_reference'],
    ['Invoice No,TRANSNO,Memo', 'I1,5.1E+11,Desks', 'I1,5.1E+11,Chairs', 'same_reference'],
    ['Payment Ref,Supplier Invoice', 'RUN14,A1', 'RUN14,A2', 'amount_only'],
    ['Payment Ref,Memo', 'RUN14,Desks', 'RUN14,Chairs', 'amount_only'],
    ['Transaction Number,Memo', '5.1E+11,Desks', '5.1E+11,Chairs', 'amount_only'],
  ] as const)('under "%s", "%s" and "%s" are a duplicate and a split', ([headings, first, second, match]) => {
    const { groups } = pair(headings, first, second);
    expect(groups('duplicates')).toEqual([`a-r2;a-r3 ${match}`]);
    expect(groups('splits-under-5000')).toEqual(['a-r2;a-r3']);
  });

  test('line numbers, account codes and the details of a line do not', () => {
    const headings = 'Invoice No,Invoice Line No,GL Account No,Cost Centre,Invoice VAT,Invoice Line Text';
    const { groups } = pair(headings, 'I1,1,40100,45001,800,Desks', 'I1,2,40200,45002,0,Books');
    expect(groups('duplicates-left-out')).toEqual(['a-r2;a-r3']);
  });
});

test.for([
  ['Ref', '04-01 05-01 06-01', 'recurring'],
  ['Ref', '04-01 05-01 08-01', 'recurring'],
  ['Payment Ref', '04-01 05-01', 'recurring'],
  ['Invoice No', '04-01 04-08 04-15', 'recurring'],
  ['Ref', '04-01 05-01 05-03 06-01', 'same_reference'],
  ['Invoice No', '04-01 05-01', 'same_reference'],
] as const)('one "%s" paid on %s is %s', ([heading, days, match]) => {
  const lines = days.split(' ').map((day) => `A,LEASE7,2025-${day},4000`);
  const { rows } = prepared([`Supplier,${heading},Date,Amount`, ...lines]);
  expect(rows('duplicates')).toMatchObject([{ match, payments: String(lines.length) }]);
});

test('a transaction that reaches a threshold only in its lines is listed, and what is left out is stated', () => {
  const { groups, notes } = prepared([
    HEADER,
    ...['A,1,2022-03-01,2500,Rent', 'A,1,2022-03-01,2500,Rates'],
    ...['B,1,2022-03-01,5000,Rent', 'B,1,2022-03-01,10,Rates'],
    ...['C,3,2022-03-01,4000,Rent', 'C,3,2022-03-01,1100,Rates', 'C,3,2022-03-01,-200,Rates'],
  ]);
  expect(groups('reached-in-lines-5000')).toEqual(['a-r2;a-r3']);
  for (const file of ['duplicates-left-out', 'splits-under-5000-left-out', 'reached-in-lines-5000']) {
    expect(notes).toContain(`2 payments, £5,000.00, in ${file}.csv`);
  }
});

describe("a payment's purpose", () => {
  test.for([
    ['Account', 'Parish Precepts', 'Parish Precepts'],
    ['GL Description', 'Agency Fees', 'Agency Fees'],
    ['Expenditure Account Code Description', 'GRANTS', 'GRANTS'],
    ['Account Code,Account Code', '2280,Software', 'Software'],
    ['Narrative,Account', ',4010 Rent', '4010 Rent'],
    ['Account', '12345678', ''],
    ['Account', 'EXP-4010', ''],
    ['Account', 'GB29 NWBK 6016 1331 9268 19', ''],
    ['Account', 'Barclays Current', ''],
    ['Account Name', 'Alder', ''],
    ['Sort Code,Account Name', '20-00-00,Alder Trading', ''],
  ])('under "%s", "%s" gives "%s"', ([headings, cells, description]) => {
    const { rows, notes } = prepared([`Supplier,Amount,${headings}`, `Alder,5,${cells}`]);
    expect(rows('spend-clean')[0]?.description).toBe(description);
    expect(notes?.includes('no description column was found in a.csv')).toBe(!description);
  });

  test('and its reference can be named, and the checks remember the names', async () => {
    const lines = ['Supplier,Amount,Why,Ours', 'Alder,5,Paint,77'];
    expect(prepared(lines).notes).toContain('no reference column was found in a.csv');
    const { a, rows } = prepared(lines, { descriptionColumn: ['Why'], referenceColumn: ['Ours'] });
    expect(rows('spend-clean')).toMatchObject([{ description: 'Paint', reference: '77' }]);
    expect(failures(await a.only('spend'))).toEqual({});
    expect(() => a.prepare({ referenceColumn: ['Our'] })).toThrow(/column named "Our"/);
  });
});

describe('stray dates', () => {
  const monthly = Array.from(
    { length: 12 },
    (_, at) => `A,${at + 1},2022-${String(at + 1).padStart(2, '0')}-15,5,Rent`,
  );

  test('are counted and placed for whoever prepares or signs', async () => {
    const { a, notes, rows, analytics } = prepared([
      HEADER,
      'A,20,2019-07-10,7,Rent',
      ...monthly,
      'A,21,2032-01-01,8,Rent',
    ]);
    const told =
      '2 payments dated far from the rest, which run from 2022-01-15 to 2022-12-15 (2 in a.csv), as far as 2019-07-10 in a-r2 and 2032-01-01 in a-r15';
    expect(notes).toContain(told);
    expect((await a.only('spend')).checks[0]?.detail).toContain(told);
    expect(rows('stray-dates').map(({ row_id }) => row_id)).toEqual(['a-r2', 'a-r15']);
    expect(analytics.spend).toMatchObject({ first_date: '2019-07-10', main_period: { first_date: '2022-01-15' } });
  });

  test('are not the ends of an even year', () => {
    const { notes, analytics } = prepared([HEADER, ...monthly]);
    expect(analytics.stray_dates.payments).toBe(0);
    expect(notes).not.toContain('dated far');
  });
});

/** The example's payments, with awkward references and one stray date, under a plan that suits prepared analytics. */
function preparedAudit(account = 'Rent', more: string[] = []): Audit {
  const a = audit({ [WORKBOOK]: null });
  const references = ['0055499811', '=1+2', '4471|R-09', 'A_1 *204*'];
  const lines = a.read(SPEND).trim().split('\n').slice(1);
  const rows = lines.map((line, at) => {
    const [, , date, , supplier, amount] = line.split(',');
    return [supplier, references[at % references.length], at === 0 ? '2019-07-10' : date, amount, account].join();
  });
  a.write({ 'data/spend/a.csv': [HEADER, ...rows, ...more].join('\n') });
  a.prepare({}, { replace: true });
  for (const name of ['risk-register.md', 'audit-plan.json']) {
    a.replace(`outputs/${name}`, /(?<=metric:|\{\{|")\$\.(?!rules|pack)[\w.[\]]*\w/g, '$.spend.payments');
  }
  a.editJson('audit-plan', ({ risks }) => {
    for (const { tests } of risks) for (const planned of tests) planned.sample = { file: 'spend-clean.csv' };
  });
  return a;
}

test('the samples, the program and the workbook give references, and the memo states stray dates', async () => {
  const a = preparedAudit();
  expect(messages(await a.build())).toBe('');
  expect(a.read('outputs/samples/T-01.csv')).toMatch(/,amount,reference,description\n.*,0055499811,Rent\n/s);
  expect(a.read('outputs/samples/T-01.csv')).toContain(",'=1+2,Rent\n");
  expect(a.read('outputs/audit-program.md')).toMatch(/\| Amount \| Reference \|.*\| 0055499811 \|/s);
  const { sheets } = openWorkbook(within({ name: '', location: a.w.project }, 'outputs/fieldwork.xlsx'));
  const details = [...(sheets[2]?.read().values() ?? [])].map((cells) => cells.slice(7, 9));
  expect(details).toEqual(
    expect.arrayContaining([
      ['Reference', 'Description'],
      ['0055499811', 'Rent'],
    ]),
  );
  expect(a.read('outputs/planning-memo.md')).toMatch(/## Limitations.*apart from 1 dated far outside that period/s);

  const report = await a.only('numbers', 'samples', 'spend', 'rebuild');
  expect(messages(report)).not.toMatch(/55499811|4471|204/);
  expect(Object.keys(failures(report)).filter((check) => check !== 'numbers')).toEqual([]);
  a.replace('outputs/samples/T-01.csv', '0055499811', '0055499812');
  expect(failures(await a.only('rebuild'))).toEqual({ rebuild: 'outputs/samples/T-01.csv' });
});

test('a plan can sample transactions that reach a threshold in lines, and the memo gives their total', async () => {
  const a = preparedAudit('Rent', ['Z,9,2025-05-01,2617,Rent', 'Z,9,2025-05-01,2700,Rates']);
  a.editJson('audit-plan', ({ risks }) => {
    risks[0].tests[0].sample = {
      file: 'reached-in-lines-5000.csv',
      filter: [{ column: 'supplier', op: '=', value: 'Z' }],
    };
  });
  expect(messages(await a.build())).toBe('');
  expect(a.read('outputs/samples/T-01.csv')).toMatch(/,Z,2617.00,.*,Z,2700.00,/s);
  expect(a.read('outputs/planning-memo.md')).toMatch(/## Limitations.*£5,317.00, in reached-in-lines-5000.csv/s);
  expect(messages(await a.only('numbers'))).not.toContain('5,317');
});

test('the workbook keeps text that Office would decode, or that XML cannot hold', async () => {
  const a = preparedAudit('Fees_x000D_x000a_ Caf\uFFFD \uFDD0 \u{1FFFE} June');
  await a.build();
  expect(failures(await a.only('rebuild'))).toEqual({});
});

test.for(['risk-register.md', 'audit-program.md'])(
  'a sampled reference is no source for a figure in %s',
  async (file) => {
    const a = preparedAudit();
    await a.build();
    a.write({ [`outputs/${file}`]: `${a.read(`outputs/${file}`)}\nWe found 55499811 duplicate invoices.\n` });
    expect(messages(await a.only('numbers'))).toContain('55499811');
  },
);

test('the memo states stray dates whatever the analytics say', async () => {
  const a = preparedAudit();
  a.editJson('analytics', (analytics) => {
    delete analytics.prepared_with;
    delete analytics.stray_dates;
  });
  await a.build();
  expect(a.read('outputs/planning-memo.md')).toContain('apart from 1 dated far outside that period');
});

describe('a pack from before version 1.3.0', () => {
  test('is still ready if its analytics were supplied, though its samples lack their references', async () => {
    const a = audit();
    await a.build();
    a.editJson('pack-figures', (figures) => delete figures.sample_details);
    a.replace(SPEND, 'department', 'reference');
    expect((await a.signOff()).verdict).toBe('READY FOR SIGN-OFF');
  });

  test('gets one next step if its analytics were prepared, and that step mends it', async () => {
    const { a } = prepared([HEADER, 'A,1,2022-03-01,3000,Rent']);
    a.editJson('analytics', ({ prepared_with }) => delete prepared_with.method);
    a.write({ 'outputs/analytics-full/stray-dates.csv': null });
    expect(messages(await a.only('spend'))).toMatch(
      /^outputs\/analytics.json: was prepared by an earlier .*--prepare.*$/,
    );
    a.prepare();
    expect(failures(await a.only('spend'))).toEqual({});
  });
});
