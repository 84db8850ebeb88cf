import fs from 'node:fs';
import { runRules } from '../../audit/engine.ts';
import { shownPath } from '../../audit/finding.ts';
import { ROSTER_RULES } from '../../audit/lists/roster.ts';
import { summarizeRoster } from '../../audit/roster-summary.ts';
import type { Context } from '../../audit/rule.ts';
import { rule as loadFrontmatter } from '../../audit/rules/load/frontmatter.ts';
import { rule as loadTools } from '../../audit/rules/load/tools.ts';
import type { Environment } from '../../core/environment.ts';
import type { ScopeName } from '../../core/scope.ts';
import type { Finding } from '../../generated/output/finding.ts';
import type { RosterSurvey } from '../../generated/output/roster-survey.ts';
import { descriptionOf } from '../../items/fields.ts';
import type { Item } from '../../items/item.ts';
import type { AuditTargetOptions } from '../../operations/audit/find-targets.ts';
import { gatherItems } from '../../operations/audit/gather-items.ts';
import { usage } from '../../operations/usage.ts';
import { costOf } from '../../roster/cost.ts';
import { winningScope } from '../../roster/siblings.ts';
import { projectScope } from '../../state/scope.ts';

export interface SurveyOptions {
  /** A folder to read instead of what the client loads here. Usage says nothing about it. */
  path?: string;
  days?: number;
  top?: number;
}

/** The result goes into a model's context, so its long lists are cut. */
const MOST_PER_RULE = 20;
const MOST_UNUSED = 40;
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

function loadedHere(environment: Environment): AuditTargetOptions {
  const { namedRoot } = projectScope(environment);
  return { paths: fs.existsSync(namedRoot) ? [namedRoot] : [], user: true, enabledOnly: true };
}

/** Of two items with one name in the two scopes, the client loads one. */
function withoutShadowed(items: readonly Item[], context: Context): Item[] {
  const scopeOf = (item: Item): ScopeName | undefined => context.originOf(item)?.scope;
  const winners = items.filter((item) => scopeOf(item) === winningScope(item.kind));
  const taken = new Set(winners.map(({ kind, name }) => `${kind} ${name}`));
  const isShadowed = (item: Item): boolean =>
    scopeOf(item) !== undefined && scopeOf(item) !== winningScope(item.kind) && taken.has(`${item.kind} ${item.name}`);
  return items.filter((item) => !isShadowed(item));
}

/** The roster rules and real usage in one answer. The two `load` rules show whether an edit has broken an agent. */
export async function survey(environment: Environment, { path, days, top }: SurveyOptions): Promise<RosterSurvey> {
  const { items, context, manifest } = await gatherItems(
    environment,
    path ? { paths: [path] } : loadedHere(environment),
  );
  context.top = top;
  const { findings } = runRules([...ROSTER_RULES, loadFrontmatter, loadTools], items, context, manifest.audit);
  const loaded = withoutShadowed(items, context);
  const priced = loaded.map((item) => ({
    name: item.name,
    file: shownPath(item, context),
    tokens: costOf(item).perTurn,
    descriptionLength: descriptionOf(item).length,
  }));
  const used = path ? undefined : usage(environment, { days, plugin: true });
  return {
    roster: summarizeRoster(loaded, context),
    usage: used ? { ...used, unusedItems: used.unusedItems.slice(0, MOST_UNUSED) } : null,
    costliest: priced.sort((a, b) => b.tokens - a.tokens).slice(0, COSTLIEST),
    ...firstOfEachRule(findings.filter(({ rule, severity }) => rule !== 'roster/cost' || severity !== 'info')),
  };
}
