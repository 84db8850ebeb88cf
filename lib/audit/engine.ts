import type { AuditSettings } from '../generated/manifest.ts';
import type { Finding } from '../generated/output/finding.ts';
import type { Item } from '../items/item.ts';
import { byLocation, shownPath, toFinding } from './finding.ts';
import type { Context, Problem, Rule, Stray } from './rule.ts';
import { canAllow, type Verdict, verdictOf, waiverFor } from './severity.ts';

/** How one item fared. */
export interface Row {
  item: Item;
  /** Its entry file, as findings show it. */
  file: string;
  verdict: Exclude<Verdict, 'N/A'>;
  /** The rules that apply to it. */
  applied: Rule[];
  findings: Finding[];
}

export interface AuditResult {
  /** By file, then line. */
  findings: Finding[];
  waived: { finding: Finding; reason: string }[];
  rules: readonly Rule[];
  rows: Row[];
}

export function enabledRules(rules: readonly Rule[], settings: AuditSettings): Rule[] {
  return rules.filter(({ id }) => settings.rules?.[id] !== 'off' || !canAllow(id));
}

export function runRules(
  asked: readonly Rule[],
  items: readonly Item[],
  context: Context,
  settings: AuditSettings = {},
): AuditResult {
  const rules = enabledRules(asked, settings);
  const rows = items.map(
    (item): Row => ({ item, file: shownPath(item, context), verdict: 'PASS', applied: [], findings: [] }),
  );
  const rowOf = new Map<Item | Stray, Row>(rows.map((row) => [row.item, row]));
  const result: AuditResult = { findings: [], waived: [], rules, rows };

  const report = (rule: Rule, problem: Problem, item: Item | Stray): void => {
    const finding = toFinding(rule, problem, item, context, settings);
    if (!finding) return;
    const reason = waiverFor(rule.id, finding.item, settings);
    if (reason !== undefined) result.waived.push({ finding, reason });
    else {
      result.findings.push(finding);
      rowOf.get(item)?.findings.push(finding);
    }
  };
  const judge = (rule: Rule, item: Item): boolean => {
    if (!rule.appliesTo(item, context)) return false;
    if (rule.check) for (const problem of rule.check(item, context)) report(rule, problem, item);
    return true;
  };

  // One item at a time, so that only one is ever held in its parsed form.
  for (const row of rows) {
    row.applied = rules.filter((rule) => judge(rule, row.item));
    row.item.document.release();
  }
  for (const rule of rules.filter(({ checkAll }) => checkAll)) {
    const subjects = rows.filter(({ applied }) => applied.includes(rule)).map(({ item }) => item);
    for (const problem of rule.checkAll?.(subjects, context) ?? []) report(rule, problem, problem.item);
  }
  for (const row of rows) row.verdict = verdictOf(row.findings);
  result.findings.sort(byLocation);
  return result;
}

/** How an item fared by one rule. */
export function verdictBy(ruleId: string, { applied, findings }: Row): Verdict {
  const verdict = verdictOf(findings.filter(({ rule }) => rule === ruleId));
  return verdict === 'PASS' && !applied.some(({ id }) => id === ruleId) ? 'N/A' : verdict;
}
