import type { AuditSettings } from '../generated/manifest.ts';
import type { Finding } from '../generated/output/finding.ts';
import type { Problem, Rule, Severity } from './rule.ts';

/** The gravest first. */
const SEVERITIES = ['critical', 'high', 'medium', 'low', 'info'] as const;

export type Verdict = 'PASS' | 'WARN' | 'FAIL' | 'N/A';

export function isFailure({ severity }: Pick<Finding, 'severity'>): boolean {
  return severity === 'critical' || severity === 'high';
}

/** A finding that is only `info` passes. */
export function verdictOf(findings: readonly Pick<Finding, 'severity'>[]): Exclude<Verdict, 'N/A'> {
  if (findings.some(isFailure)) return 'FAIL';
  return findings.some(({ severity }) => severity !== 'info') ? 'WARN' : 'PASS';
}

/** Whether `--allow`, a waiver or a setting may let a rule's findings through. */
export function canAllow(ruleId: string): boolean {
  return ruleId !== 'security/path';
}

function isMilder(a: Severity, b: Severity): boolean {
  return SEVERITIES.indexOf(a) > SEVERITIES.indexOf(b);
}

/** A setting replaces the rule's severity. It does not raise what the rule itself calls a lesser case. */
export function severityOf(rule: Rule, problem: Problem, settings: AuditSettings): Severity | 'off' {
  const set = canAllow(rule.id) ? settings.rules?.[rule.id] : undefined;
  const own = problem.severity ?? rule.severity;
  if (set === undefined || set === 'off') return set ?? own;
  if (isMilder(own, rule.severity)) return isMilder(set, own) ? set : own;
  return isMilder(rule.severity, own) && isMilder(set, own) ? own : set;
}

/** The reason that the settings give for not holding an item to a rule. */
export function waiverFor(ruleId: string, itemName: string, settings: AuditSettings): string | undefined {
  if (!canAllow(ruleId)) return undefined;
  return settings.waivers?.find(({ rule, item }) => rule === ruleId && item === itemName)?.reason;
}
