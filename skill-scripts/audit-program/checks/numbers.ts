import { plural } from '../../../lib/core/text.ts';
import type { Engagement } from '../engagement.ts';
import { type Evidence, readEvidence } from '../inputs/inputs.ts';
import { type MarkdownPage, readPage, rowsWith, unescapeMarkdown, withoutEmphasis } from '../inputs/page.ts';
import { plain } from '../pack/markdown.ts';
import { citationsIn } from '../plan/citations.ts';
import { checkGate } from '../plan/gate.ts';
import { formatMetric, isMoneyKey } from '../plan/metrics.ts';
import { type CheckResult, type Problem, resultOf } from '../result.ts';
import { exactAmount } from '../spend/money.ts';
import type { Transaction } from '../spend/transactions.ts';
import { type Figure, figuresIn, numbersIn } from './figures.ts';
import { readStoredPack, readStoredSamples, type Stage } from './stored-pack.ts';

/** The values in some data, each with whether it is money there. */
type Known = Map<string, boolean>;

function* figuresOfData(value: unknown, key: string, currency: string): Generator<Figure> {
  if (typeof value === 'object' && value !== null) {
    for (const [name, inner] of Object.entries(value))
      yield* figuresOfData(inner, /^\d+$/.test(name) ? key : name, currency);
  } else if (typeof value === 'number' || (typeof value === 'string' && isMoneyKey(key))) {
    yield* numbersIn(formatMetric({ key, value }, currency), currency);
  } else if (typeof value === 'string') yield* figuresIn(value, currency);
}

export function sourcesOfFigures({ analytics, rules }: Evidence): unknown[] {
  return [analytics, [...rules.values()].map(({ clause, verbatim_quote, values }) => [clause, verbatim_quote, values])];
}

export function knownIn(data: unknown[], currency: string): Known {
  const known: Known = new Map();
  for (const { value, money } of figuresOfData(data, '', currency))
    known.set(value, money || (known.get(value) ?? false));
  return known;
}

/** One entry for each figure on the page: undefined if it is in the data. Comments and fences are read too. */
export function judge({ file, text }: MarkdownPage, known: Known, currency: string): (Problem | undefined)[] {
  return text.split('\n').flatMap((line, index) =>
    figuresIn(unescapeMarkdown(withoutEmphasis(line)), currency).map(({ written, value, money }) => {
      if (money ? known.get(value) : known.has(value)) return undefined;
      const message = known.has(value)
        ? 'is in the data, but not as money, whose keys end in "amount"'
        : 'is not in the analytics, the pack figures, the rules or the samples';
      return { item: written, message, file, line: index + 1 };
    }),
  );
}

/** A reference is no figure in its own row of a sample's table. Anywhere else, it would vouch for an invented one. */
function withoutReferences(program: MarkdownPage, sampled: Transaction[]): MarkdownPage {
  const references = new Map(sampled.map(({ rowId, reference }) => [rowId, reference]));
  const lines = program.text.split('\n');
  for (const { cells, line } of rowsWith(program, 'row', 'reference')) {
    const reference = references.get(citationsIn(cells.row ?? '')[0]?.target ?? '');
    const [text = '', lastCell] = [lines[line - 1]?.trimEnd(), `| ${plain(reference ?? '')} |`];
    if (text.endsWith(lastCell)) lines[line - 1] = text.slice(0, -lastCell.length);
  }
  return { ...program, text: lines.join('\n') };
}

export function checkNumbers(engagement: Engagement, stage: Stage): CheckResult {
  const { memo, matrix, program, challenges, figures, settings } = readStoredPack(engagement, stage);
  const { currency } = settings;
  const evidence = readEvidence(engagement);
  const { approved, leftOut } = checkGate(engagement);
  const sampled = [...readStoredSamples(engagement.outDir, settings).values()].flat();
  const data = [
    sourcesOfFigures(evidence),
    { ...figures, plan_sha256: undefined, workbook_sha256: undefined },
    sampled.map(({ supplier, amount }) => ({ supplier, amount: exactAmount(amount) })),
    // The memo repeats the auditor's scores and reasons, and those are a person's figures.
    [...approved, ...leftOut].map(({ reason, score }) => [reason, score]),
  ];
  const forPack = knownIn(data, currency);
  const forArgument = knownIn([data, [...evidence.history.values()]], currency);
  const outcomes = [
    ...[memo, matrix, withoutReferences(program, sampled)].flatMap((page) => judge(page, forPack, currency)),
    ...[readPage(engagement.register), challenges ?? []].flat().flatMap((page) => judge(page, forArgument, currency)),
  ];
  const problems = outcomes.filter((problem) => problem !== undefined);
  return resultOf('numbers', problems, `${plural(outcomes.length, 'figure')} came from data`);
}
