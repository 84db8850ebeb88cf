import type { AuditPlan, PlannedRisk } from '../../../generated/audit-program/audit-plan.ts';
import type { PackFigures } from '../../../generated/audit-program/pack-figures.ts';
import type { Rule } from '../../../generated/audit-program/rules.ts';
import { cite } from '../plan/citations.ts';
import type { Risk } from '../plan/gate.ts';
import type { Sample } from '../plan/sampling.ts';

export const MEMO = 'planning-memo.md';
export const MATRIX = 'risk-control-matrix.md';
export const PROGRAM = 'audit-program.md';
export const FIGURES = 'pack-figures.json';
export const SAMPLES = 'samples';

/** A plan that passed every check, with all that the documents are written from. */
export interface Pack {
  plan: AuditPlan;
  /** Highest score first. */
  risks: (Risk & PlannedRisk)[];
  leftOut: Risk[];
  rules: Map<string, Rule>;
  samples: Map<string, Sample>;
  figures: PackFigures;
  prose(text: string): string;
}

export function sampleFile(test: string): string {
  return `${SAMPLES}/${test}.csv`;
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
