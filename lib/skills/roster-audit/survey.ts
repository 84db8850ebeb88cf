import { runRules } from '../../audit/engine.ts';
import { shownPath } from '../../audit/finding.ts';
import { ROSTER_RULES } from '../../audit/lists/roster.ts';
import { summarizeRoster } from '../../audit/roster-summary.ts';
import { rule as loadFrontmatter } from '../../audit/rules/load/frontmatter.ts';
import { rule as loadTools } from '../../audit/rules/load/tools.ts';
import type { Environment } from '../../core/environment.ts';
import type { Finding } from '../../generated/output/finding.ts';
import type { RosterSurvey } from '../../generated/output/roster-survey.ts';
import { descriptionOf } from '../../items/fields.ts';
import { gatherItems } from '../../operations/audit-targets.ts';
import { usage } from '../../operations/usage.ts';
import { costOf } from '../../roster/cost.ts';

export interface SurveyOptions {
  /** A folder to read instead of what the client loads here. Usage says nothing about it. */
  path?: string;
  days?: number;
  top?: number;
}

/** The result goes into a model's context, so a roster of thousands must give no more than one of dozens. */
const MOST_PER_RULE = 20;
const COSTLIEST = 10;

function firstOfEachRule(findings: readonly Finding[]): Pick<RosterSurvey, 'findings' | 'findingCounts'> {
  const findingCounts: Record<string, number> = {};
  const warningsFirst = findings.toSorted((a, b) => Number(a.severity === 'info') - Number(b.severity === 'info'));
  const kept = warningsFirst.filter(({ rule }) => {
    findingCounts[rule] = (findingCounts[rule] ?? 0) + 1;
    return findingCounts[rule] <= MOST_PER_RULE;
  });
  return { findings: kept, findingCounts };
}

/** The roster rules and real usage in one answer. The two `load` rules show whether an edit has broken an agent. */
export async function survey(environment: Environment, { path, days, top }: SurveyOptions): Promise<RosterSurvey> {
  const { items, context, manifest } = await gatherItems(environment, path ? { paths: [path] } : { all: true });
  context.top = top;
  const { findings } = runRules([...ROSTER_RULES, loadFrontmatter, loadTools], items, context, manifest.audit);
  const priced = items.map((item) => ({
    name: item.name,
    file: shownPath(item, context),
    tokens: costOf(item).perTurn,
    descriptionLength: descriptionOf(item).length,
  }));
  return {
    roster: summarizeRoster(items, context),
    usage: path ? null : usage(environment, { days, plugin: true }),
    costliest: priced.sort((a, b) => b.tokens - a.tokens).slice(0, COSTLIEST),
    ...firstOfEachRule(findings.filter(({ rule, severity }) => rule !== 'roster/cost' || severity !== 'info')),
  };
}
