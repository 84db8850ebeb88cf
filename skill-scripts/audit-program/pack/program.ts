import { oneLine } from '../../../lib/core/text.ts';
import type { Condition, PlannedTest, Recipe } from '../../../lib/generated/audit-program/audit-plan.ts';
import { markdownTable } from '../../../lib/report/markdown-table.ts';
import { cite } from '../plan/citations.ts';
import type { Sample } from '../plan/sampling.ts';
import { formatMoney, sum, withThousands } from '../spend/money.ts';
import { document, plain } from './markdown.ts';
import { citeAll, opening, type Pack, ratingOf, sampleFile } from './pack.ts';

/** The documents that the client provides, by their wording, each with the tests that need it. */
type Requests = Map<string, { id: string; tests: Set<string> }>;

const OPERATORS: Record<Condition['op'], string> = {
  '=': 'is',
  '!=': 'is not',
  '>': 'is above',
  '>=': 'is at least',
  '<': 'is below',
  '<=': 'is at most',
  contains: 'contains',
};

function requestsOf({ risks }: Pack): Requests {
  const requests: Requests = new Map();
  for (const { id: test, pbc = [] } of risks.flatMap(({ tests }) => tests)) {
    for (const text of pbc.map(oneLine)) {
      const request = requests.get(text) ?? {
        id: `PBC-${String(requests.size + 1).padStart(2, '0')}`,
        tests: new Set(),
      };
      requests.set(text, request);
      request.tests.add(test);
    }
  }
  return requests;
}

function describeDraw({ file, filter = [], sort = [] }: Recipe, { population, items }: Sample): string {
  const conditions = filter.map(({ column, op, value }) => `${column} ${OPERATORS[op]} ${value}`);
  const where = conditions.length > 0 ? ` where ${conditions.join(' and ')}` : '';
  const [drawn, outOf] = [items.length, population].map((count) => withThousands(String(count)));
  if (items.length === population) return `Every item of ${file}${where}: ${drawn} in all.`;
  const keys = sort.map(({ column, order }) => `${column} (${order === 'asc' ? 'lowest' : 'highest'} first)`);
  const method =
    keys.length > 0
      ? `taken by ${keys.join(', then ')}. The result cannot be projected to the rest`
      : 'drawn at random';
  return `${drawn} of the ${outOf} items of ${file}${where}, ${method}.`;
}

function describeCap({ cap, leftOut }: Sample): string {
  if (leftOut === 0) return '';
  return `Each item is cut to its ${cap} largest payments, which leaves out ${withThousands(String(leftOut))} in all.`;
}

function sampleSection(
  { samples, details, figures: { currency }, prose }: Pack,
  { id, sample: recipe }: PlannedTest,
): string[] {
  const sample = samples.get(id);
  if (!recipe || !sample) return ['Sample: none.'];
  const total = formatMoney(sum(new Set(sample.items.flat())), currency);
  const hasReferences = details.includes('reference');
  const rows = sample.items.flatMap((transactions, index) =>
    transactions.map(({ rowId, date, supplier, amount, reference }) => [
      `#${index + 1}`,
      cite('row', rowId),
      date,
      plain(supplier),
      formatMoney(amount, currency),
      ...(hasReferences ? [plain(reference)] : []),
    ]),
  );
  return [
    `Sample: ${prose(describeDraw(recipe, sample))} It totals ${total}, and is in \`${sampleFile(id)}\`.`,
    describeCap(sample),
    markdownTable(['Item', 'Row', 'Date', 'Supplier', 'Amount', ...(hasReferences ? ['Reference'] : [])], rows),
  ];
}

function testSection(pack: Pack, test: PlannedTest, requests: Requests): string[] {
  const facts = {
    Controls: test.controls?.join(', '),
    Basis: [citeAll('rule', test.rules), citeAll('metric', test.metrics)].filter(Boolean).join(', '),
    Documents: [...requests.values()].flatMap(({ id, tests }) => (tests.has(test.id) ? id : [])).join(', '),
  };
  return [
    `### ${test.id}: ${pack.prose(test.title)}`,
    Object.entries(facts)
      .flatMap(([name, value]) => (value ? `- ${name}: ${value}` : []))
      .join('\n'),
    test.steps.map((step, index) => `${index + 1}. ${pack.prose(step)}`).join('\n'),
    test.exception ? `Exception: ${pack.prose(test.exception)}` : '',
    ...sampleSection(pack, test),
  ];
}

export function renderProgram(pack: Pack): string {
  const requests = requestsOf(pack);
  const risks = pack.risks.flatMap((risk) => [
    `## ${risk.id}: ${plain(risk.title)}`,
    `Score ${ratingOf(risk)}. ${pack.prose(risk.objective)}`,
    ...risk.tests.flatMap((test) => testSection(pack, test, requests)),
  ]);
  const rows = [...requests].map(([text, { id, tests }]) => [id, pack.prose(text), [...tests].join(', ')]);
  const list =
    rows.length > 0 ? markdownTable(['Request', 'Document', 'For tests'], rows) : 'No documents are requested.';
  return document(opening(pack, 'Audit program'), risks, ['## PBC list (provided by client)', list]);
}
