import { jsonText } from '../../core/json.ts';
import { plural } from '../../core/text.ts';
import type { AuditPlan } from '../../generated/audit-program/audit-plan.ts';
import { type Engagement, within } from './engagement.ts';
import { readEvidence, readPlan } from './inputs/inputs.ts';
import { readPage } from './inputs/page.ts';
import { packFigures } from './pack/figures.ts';
import { proseWriter } from './pack/markdown.ts';
import { renderMatrix } from './pack/matrix.ts';
import { renderMemo } from './pack/memo.ts';
import { FIGURES, MATRIX, MEMO, type Pack, PROGRAM, sampleFile } from './pack/pack.ts';
import { renderProgram } from './pack/program.ts';
import { renderSample } from './pack/sample-file.ts';
import { writePack } from './pack/write.ts';
import { chainOfPlan, controlGaps, ruleGaps, rulesUsed, scopeGaps } from './plan/chain.ts';
import { deadCitations } from './plan/citations.ts';
import { checkGate, type Gate } from './plan/gate.ts';
import { metricFinder } from './plan/metrics.ts';
import { deadReferences, targetsOf } from './plan/references.ts';
import { drawSamples } from './plan/sampling.ts';
import { allPassed, type CheckResult, type Report, reportOf, resultOf } from './result.ts';
import { readSpend } from './spend/transactions.ts';

function gateReport({ result, approved }: Gate): Report {
  if (result.status === 'fail') return reportOf([result], 'waiting for the auditor');
  const scope = approved.map(({ id, title, score, band, sample }) => ({ id, title: title || id, score, band, sample }));
  return { ...reportOf([result], 'planning may start'), scope };
}

export function showGate(engagement: Engagement): Report {
  return gateReport(checkGate(engagement));
}

/** Runs every check, so that one build tells the planner all that is wrong. */
function assemble(plan: AuditPlan, gate: Gate, engagement: Engagement): { checks: CheckResult[]; pack: Pack } {
  const { currency } = engagement.settings;
  const evidence = readEvidence(engagement);
  const spend = readSpend(engagement);
  const chain = chainOfPlan(plan);
  const { samples, problems } = drawSamples(plan, gate.approved, spend, metricFinder(evidence), engagement);
  const figures = packFigures(plan, gate.approved, spend, samples, currency);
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
  return { checks, pack: { plan, risks, leftOut: gate.leftOut, rules: evidence.rules, samples, figures, prose } };
}

/** The figures come last: they name the plan, so a build that is killed partway shows as out of date. */
function filesOf(pack: Pack): Map<string, string> {
  return new Map([
    [MEMO, renderMemo(pack)],
    [MATRIX, renderMatrix(pack)],
    [PROGRAM, renderProgram(pack)],
    ...[...pack.samples].map(([test, sample]): [string, string] => [sampleFile(test), renderSample(sample)]),
    [FIGURES, jsonText(pack.figures)],
  ]);
}

export function buildPack(engagement: Engagement): Report {
  const gate = checkGate(engagement);
  if (gate.result.status === 'fail') return gateReport(gate);
  const { checks, pack } = assemble(readPlan(engagement.plan), gate, engagement);
  if (!allPassed(checks)) return reportOf(checks, 'refused, and nothing was written');
  const files = filesOf(pack);
  writePack(engagement.outDir, files);
  const written = [...files.keys()].map((name) => within(engagement.outDir, name).name);
  return { ...reportOf(checks, `built pack v${pack.plan.version}`), files: written };
}
