import type { AuditSettings } from '../generated/manifest.ts';
import type { Finding } from '../generated/output/finding.ts';
import type { Item } from '../items/item.ts';
import { byLocation, shownPath, toFinding } from './finding.ts';
import type { Context, Rule, SetProblem, Stray } from './rule.ts';
import { canAllow, type Verdict, verdictOf, waiverFor } from './severity.ts';

/** How one item fared. */
export interface Row {
  item: Item;
  /** Its entry file, as findings show it. */
  file: string;
  verdict: Exclude<Verdict, 'N/A'>;
  /** By rule id, for every rule that ran. */
  verdicts: Record<string, Verdict>;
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
  const unjudged = Object.fromEntries(rules.map(({ id }): [string, Verdict] => [id, 'N/A']));
  const rows = items.map(
    (item): Row => ({ item, file: shownPath(item, context), verdict: 'PASS', verdicts: { ...unjudged }, findings: [] }),
  );
  const rowOf = new Map<Item | Stray, Row>(rows.map((row) => [row.item, row]));
  const result: AuditResult = { findings: [], waived: [], rules, rows };

  const report = (rule: Rule, problem: SetProblem): void => {
    const finding = toFinding(rule, problem, context, settings);
    if (!finding) return;
    const reason = waiverFor(rule.id, finding.item, settings);
    if (reason === undefined) record(finding, result, rowOf.get(problem.item));
    else result.waived.push({ finding, reason });
  };

  // One item at a time, so that only one is ever held in its parsed form.
  for (const { item, verdicts } of rows) {
    for (const rule of rules) {
      if (!rule.appliesTo(item, context)) continue;
      verdicts[rule.id] = 'PASS';
      for (const problem of rule.check?.(item, context) ?? []) report(rule, { ...problem, item });
    }
    item.document.release();
  }
  for (const rule of rules.filter(({ checkAll }) => checkAll)) {
    const subjects = rows.filter(({ verdicts }) => verdicts[rule.id] !== 'N/A').map(({ item }) => item);
    for (const problem of rule.checkAll?.(subjects, context) ?? []) report(rule, problem);
  }
  result.findings.sort(byLocation);
  return result;
}

function record(finding: Finding, result: AuditResult, row: Row | undefined): void {
  result.findings.push(finding);
  if (!row) return;
  row.findings.push(finding);
  const verdict = verdictOf([finding]);
  if (verdict === 'PASS') return;
  if (row.verdicts[finding.rule] !== 'FAIL') row.verdicts[finding.rule] = verdict;
  if (row.verdict !== 'FAIL') row.verdict = verdict;
}
