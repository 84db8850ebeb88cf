import { plural } from '../../../lib/core/text.ts';
import type { Engagement } from '../engagement.ts';
import { readEvidence, readPlan } from '../inputs/inputs.ts';
import { readPage } from '../inputs/page.ts';
import { chainOfPlan, controlGaps, ruleGaps, rulesUsed, scopeGaps } from '../plan/chain.ts';
import { deadCitations } from '../plan/citations.ts';
import type { Gate } from '../plan/gate.ts';
import { metricFinder } from '../plan/metrics.ts';
import { deadReferences, targetsOf } from '../plan/references.ts';
import { drawSamples, GROUP_CAP } from '../plan/sampling.ts';
import { totalsOf } from '../prepare/analyse-spend.ts';
import { findStrayDates } from '../prepare/stray-dates.ts';
import { type CheckResult, resultOf } from '../result.ts';
import { DETAILS, readSpend } from '../spend/transactions.ts';
import { packFigures } from './figures.ts';
import { proseWriter } from './markdown.ts';
import { renderMatrix } from './matrix.ts';
import { renderMemo } from './memo.ts';
import { MATRIX, MEMO, type Pack, PROGRAM, sampleFile } from './pack.ts';
import { renderProgram } from './program.ts';
import { renderSample } from './sample-file.ts';

/** How an earlier version of the skill built its packs, so that the checks can build one again as it was. */
interface EarlierForm {
  groupCap?: number;
  /** Whether the samples give references and descriptions, and the memo states stray dates. */
  withDetails?: boolean;
}

/** Runs every check, so that one build tells the planner all that is wrong. */
export function assemblePack(
  gate: Gate,
  engagement: Engagement,
  { groupCap = GROUP_CAP, withDetails = true }: EarlierForm = {},
): { checks: CheckResult[]; pack: Pack } {
  const { currency } = engagement.settings;
  const plan = readPlan(engagement.plan);
  const evidence = readEvidence(engagement);
  const spend = readSpend(engagement);
  const chain = chainOfPlan(plan);
  const { samples, problems } = drawSamples(plan, gate.approved, spend, metricFinder(evidence), engagement, groupCap);
  const payments = withDetails ? [...spend.byId.values()] : [];
  const details = DETAILS.filter((detail) => payments.some((payment) => payment[detail]));
  const { strays, period } = findStrayDates(payments);
  const figures = {
    ...packFigures(plan, gate.approved, spend, samples, currency),
    ...(withDetails && { sample_details: details }),
    ...(period && strays.length > 0 && { stray_dates: { ...totalsOf(strays), main_period: period } }),
  };
  const find = metricFinder(evidence, figures);
  const targets = { ...targetsOf(evidence, gate, chain, find), row: spend.byId };
  const deadEnds = [...deadReferences(plan, chain, targets), ...deadCitations(readPage(engagement.register), targets)];

  const checks = [
    gate.result,
    resultOf('scope', scopeGaps(chain.risks, gate, 'the plan'), 'the plan holds exactly the approved risks'),
    resultOf('citations', deadEnds, 'every citation and placeholder leads somewhere'),
    resultOf(
      'controls',
      controlGaps(chain),
      `${plural(figures.controls, 'control')}, ${plural(figures.tests, 'test')}`,
    ),
    resultOf(
      'rules',
      ruleGaps(chain, evidence.rules),
      `${rulesUsed(chain).size} used, ${chain.excused.length} excused`,
    ),
    resultOf(
      'samples',
      problems,
      `${plural(figures.sampled.transactions, 'transaction')} in ${plural(samples.size, 'sample')}`,
    ),
  ];
  const risks = gate.approved
    .flatMap((risk) => plan.risks.filter(({ id }) => id === risk.id).map((planned) => ({ ...risk, ...planned })))
    .sort((a, b) => b.score - a.score);
  const prose = proseWriter(find, currency);
  const { rules, analytics } = evidence;
  return { checks, pack: { plan, risks, leftOut: gate.leftOut, rules, analytics, samples, details, figures, prose } };
}

/** The documents and the samples, by their names in the pack. */
export function textsOf(pack: Pack): [name: string, text: string][] {
  return [
    [MEMO, renderMemo(pack)],
    [MATRIX, renderMatrix(pack)],
    [PROGRAM, renderProgram(pack)],
    ...[...pack.samples].map(([test, sample]): [string, string] => [
      sampleFile(test),
      renderSample(sample, pack.details),
    ]),
  ];
}
