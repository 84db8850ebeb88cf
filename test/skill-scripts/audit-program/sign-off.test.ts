import fs from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { workbookOf } from '../../../build/audit-example/workbook.ts';
import { type Audit, audit, failures, messages, SPEND, WORKBOOK } from '../../support/engagement.ts';

const FIELDWORK = 'outputs/fieldwork.xlsx';

function editSheet(a: Audit, from: RegExp, to: string) {
  const parts = unzipSync(fs.readFileSync(a.w.at('project', FIELDWORK)));
  const sheet = strFromU8(parts['xl/worksheets/sheet3.xml'] as Uint8Array);
  expect(sheet).toMatch(from);
  parts['xl/worksheets/sheet3.xml'] = strToU8(sheet.replace(from, to));
  a.write({ [FIELDWORK]: Buffer.from(zipSync(parts)) });
}

/** One group of every payment, as the only item of T-03. */
function withLargeGroup() {
  const a = audit();
  a.write({
    'outputs/analytics-full/repeated-payments.csv': `total_amount,row_ids\n1,${a
      .read(SPEND)
      .match(/Q1-\d+/g)
      ?.join(';')}\n`,
  });
  return a;
}

describe('a pack that was built from other spend than the files hold is blocked', () => {
  const faults: [string, (a: Audit) => unknown, string][] = [
    [
      'the largest payment removed',
      (a) => a.replace(SPEND, /Q1-0015.*\n/, ''),
      'payments-2025-q1.xlsx row 15: £86,400.00 to "Example Surfacing Ltd"',
    ],
    [
      'a payment added',
      (a) => a.replace(SPEND, /$/, 'Q1-0200,payments-2025-q1.xlsx,2025-04-03,Corporate,A,1.00\n'),
      'Q1-0200: there is no payment in row 200',
    ],
    [
      'a payment listed twice',
      (a) => a.replace(SPEND, /$/, `${a.read(SPEND).split('\n')[1]?.replace('Q1', 'Q2')}\n`),
      'Q2-0004: is the same source row as Q1-0004',
    ],
    ['an amount changed', (a) => a.replace(SPEND, '3955.09', '1.00'), 'Q1-0004: is £1.00 here, but £3,955.09'],
    ['a date changed', (a) => a.replace(SPEND, /2025-04-\d\d/, '2024-01-01'), 'Q1-0004: is dated 2024-01-01 here'],
    [
      'a total that is not the sum',
      (a) => a.replace('outputs/analytics.json', '379214.53', '979214.53'),
      'add up to £379,214.53',
    ],
    ['a whole file left out', (a) => a.write({ 'data/spend/july.csv': 'Supplier,Amount\nA,5' }), 'july.csv row 2'],
  ];

  test.for(faults)('%s', async ([, plant, message]) => {
    const a = audit();
    plant(a);
    expect(failures(await a.build())).toEqual({});
    const report = await a.only('spend');
    expect(report.verdict).toBe('BLOCKED');
    expect(messages(report)).toContain(message);
  });
});

describe('a pack that a fresh build would not give is blocked', () => {
  const faults: [string, (a: Audit) => unknown, string][] = [
    [
      'a count that the analytics no longer give',
      (a) => a.replace('outputs/analytics.json', '"payments": 90', '"payments": 41'),
      'outputs/planning-memo.md',
    ],
    ['a step reworded', (a) => a.replace('outputs/audit-program.md', 'Inspect', 'Skip'), 'outputs/audit-program.md'],
    ['an amount changed in the workbook', (a) => editSheet(a, /<v>86400</, '<v>864<'), FIELDWORK],
    ['the workbook removed', (a) => a.write({ [FIELDWORK]: null }), FIELDWORK],
  ];

  test.for(faults)('%s', async ([, plant, file]) => {
    const a = audit();
    await a.build();
    plant(a);
    expect(failures(await a.only('rebuild'))).toEqual({ rebuild: file });
  });
});

test('results in the workbook, and CRLF in the pack, do not block it, and a build never writes over the results', async () => {
  const a = audit();
  await a.build();
  a.replace('outputs/planning-memo.md', /\n/g, '\r\n');
  editSheet(a, /<c r="H2"[^>]*\/>/, '<c r="H2" t="inlineStr"><is><t>Pass</t></is></c>');
  expect(failures(await a.only('rebuild'))).toEqual({});
  const before = a.w.snapshot('project');
  await expect(a.build()).rejects.toThrow(/fieldwork.xlsx: has been changed since it was built/);
  expect(a.w.snapshot('project')).toEqual(before);
});

test('every sheet of the workbook prints in landscape, one page wide, under its header row', async () => {
  const a = audit();
  await a.build();
  const parts = unzipSync(fs.readFileSync(a.w.at('project', FIELDWORK)));
  const text = (name: string) => strFromU8(parts[`xl/${name}.xml`] as Uint8Array);
  for (const [at, name] of ['Matrix', 'Tests', 'T-01', 'T-02', 'T-03', 'T-04'].entries()) {
    expect(text('workbook')).toContain(`"_xlnm.Print_Titles" localSheetId="${at}">'${name}'!$1:$1<`);
    // Excel refuses a sheet whose elements are in another order.
    expect(text(`worksheets/sheet${at + 1}`)).toMatch(
      /<worksheet [^>]*><sheetPr><pageSetUpPr fitToPage="1".*<\/sheetData><pageMargins [^>]*><pageSetup [^>]*fitToWidth="1" fitToHeight="0" orientation="landscape"\/><headerFooter>/,
    );
  }
});

test('a sampled group is cut to its largest payments, and the program says so', async () => {
  const a = withLargeGroup();
  const amounts = () => a.read('outputs/samples/T-03.csv').match(/\d+\.\d\d$/gm);
  await a.build();
  expect(amounts()).toHaveLength(10);
  expect(a.read('outputs/audit-program.md')).toContain('its 10 largest payments, which leaves out 80');
  a.editJson('audit-plan', ({ risks }) => Object.assign(risks[2].tests[0].sample, { per_group: 2 }));
  await a.build();
  expect(amounts()).toEqual(['86400.00', '41250.50']);
});

test('a pack with no workbook, as version 1.0.0 built it, is still ready', async () => {
  const a = audit();
  await a.build();
  a.write({ [FIELDWORK]: null });
  a.editJson('pack-figures', (figures) => delete figures.workbook_sha256);
  expect((await a.signOff()).verdict).toBe('READY FOR SIGN-OFF');
});

test('workbooks whose only sheets have different names are followed to the source', async () => {
  const a = audit({ [WORKBOOK]: null });
  const [header, ...lines] = a.read(SPEND).trim().split('\n');
  const rows = lines.map((line, index) => line.split(',').with(1, index < 45 ? 'april.xlsx' : 'may.xlsx'));
  for (const month of ['april', 'may']) {
    const cells = rows.map((row) => (row[1] === `${month}.xlsx` ? row.slice(-2) : []));
    a.write({ [`data/spend/${month}.xlsx`]: workbookOf(month, [['Supplier', 'Amount'], [], [], ...cells]) });
  }
  a.write({ [SPEND]: [header, ...rows].join('\n') });
  await a.build();
  expect(failures(await a.only('samples', 'spend'))).toEqual({});
});

test('a first audit needs no history, and the gate stops for an input that the build does need', async () => {
  const a = audit({ 'outputs/history.json': null });
  for (const name of ['risk-register.md', 'audit-plan.json']) a.replace(`outputs/${name}`, /\[history:H-\d+\]/g, '');
  expect(failures(a.gate())).toEqual({});
  expect(failures(await a.build())).toEqual({});
  await expect(a.build({ history: 'earlier.json' })).rejects.toThrow(/earlier.json: no such file/);
  a.write({ [SPEND]: null });
  expect(() => a.gate()).toThrow(/spend-clean.csv: no such file/);
});

test("openpyxl opens the example's workbook and the pack's", async ({ skip }) => {
  const a = audit();
  const python = (code: string) => a.w.exec('/usr/bin/python3', ['-W', 'error::UserWarning', '-c', code]);
  await a.build();
  const { stdout, stderr } = await python(`import openpyxl
print(openpyxl.load_workbook("${WORKBOOK}").active.max_row)
book = openpyxl.load_workbook("${FIELDWORK}")
print(*book.sheetnames, book["T-01"]["G2"].value, book["T-01"]["H1"].value)`);
  skip(/No module named|ENOENT/.test(stderr), 'needs openpyxl');
  expect(stdout + stderr).toBe('93\nMatrix Tests T-01 T-02 T-03 T-04 86400 Result\n');
});

test.each(['Risk R-09', 'R09', '9. R-09'])('an undecided risk headed "%s" keeps the gate shut', (heading) => {
  const a = audit();
  a.replace('outputs/risk-register.md', /$/, `\n## ${heading}: New\n\n- Status: proposed\n`);
  expect(failures(a.gate())).toEqual({ gate: 'R-09' });
});
