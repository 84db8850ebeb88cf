import { namesIn } from '../../../lib/core/disk.ts';
import type { Analytics } from '../../../lib/generated/audit-program/analytics.ts';
import type { AuditPlan, PlannedRisk } from '../../../lib/generated/audit-program/audit-plan.ts';
import type { PackFigures } from '../../../lib/generated/audit-program/pack-figures.ts';
import type { Rule } from '../../../lib/generated/audit-program/rules.ts';
import { type NamedPath, within } from '../engagement.ts';
import { cite } from '../plan/citations.ts';
import type { Risk } from '../plan/gate.ts';
import type { Sample } from '../plan/sampling.ts';
import type { Detail } from '../spend/transactions.ts';

export const MEMO = 'planning-memo.md';
export const MATRIX = 'risk-control-matrix.md';
export const PROGRAM = 'audit-program.md';
export const FIGURES = 'pack-figures.json';
export const WORKBOOK = 'fieldwork.xlsx';
export const SAMPLES = 'samples';

/** A plan that passed every check, with all that the documents are written from. */
export interface Pack {
  plan: AuditPlan;
  /** Highest score first. */
  risks: (Risk & PlannedRisk)[];
  leftOut: Risk[];
  rules: Map<string, Rule>;
  analytics: Analytics;
  samples: Map<string, Sample>;
  /** The columns that the samples have beyond the usual ones. */
  details: Detail[];
  figures: PackFigures;
  /** The plan's words with their figures filled in, as Markdown. */
  prose(text: string): string;
}

export function sampleFile(test: string): string {
  return `${SAMPLES}/${test}.csv`;
}

/** The sample files in a pack, as `samples/T-01.csv`. A copy such as `T-01 results.csv` is not the pack's. */
export function sampleFilesIn(folder: NamedPath): string[] {
  const names = namesIn(within(folder, SAMPLES).location);
  return names.flatMap((name) => (/^T-\d+[a-z]?(?:-\d+)?\.csv$/.test(name) ? `${SAMPLES}/${name}` : [])).sort();
}

export function opening({ plan, prose }: Pack, name: string): string[] {
  return [
    `# ${name}: ${prose(plan.title)}`,
    `Pack v${plan.version}. Built from the audit plan: change the plan, not this file.`,
  ];
}

export function ratingOf({ score, band }: Risk): string {
  return `${score} (${band})`;
}

export function citeAll(kind: string, targets: string[] = []): string {
  return targets.map((target) => cite(kind, target)).join(', ');
}
