import path from 'node:path';
import { compareText, oneLine } from '../core/text.ts';
import type { AuditSettings } from '../generated/manifest.ts';
import type { Finding } from '../generated/output/finding.ts';
import type { Item } from '../items/item.ts';
import type { Context, Problem, Rule, Stray } from './rule.ts';
import { withoutSecrets } from './secrets.ts';
import { severityOf } from './severity.ts';

/** The path that a report shows for an item's entry file, or for another of its files. */
export function shownPath(item: Item | Stray, context: Pick<Context, 'originOf'>, file?: string): string {
  const origin = 'origin' in item ? item.origin : context.originOf(item);
  const inOrigin = file === undefined ? item.path : path.posix.join(path.posix.dirname(item.path), file);
  return origin?.shownAs ? `${origin.shownAs.replace(/\/$/, '')}/${inOrigin}` : inOrigin;
}

/** Anything but ASCII words with single spaces, or a run as long as the shortest secret has. */
const NEEDS_CARE = /[^ -~]|^ | $| {2}|[\w+/-]{20}/;

function reportable(text: string): string {
  return NEEDS_CARE.test(text) ? oneLine(withoutSecrets(text)) : text;
}

/** Nothing where the settings turn the rule off. */
export function toFinding(
  rule: Rule,
  problem: Problem,
  item: Item | Stray,
  context: Context,
  settings: AuditSettings,
): Finding | undefined {
  const severity = severityOf(rule, problem, settings);
  if (severity === 'off') return undefined;
  return {
    rule: rule.id,
    severity,
    category: rule.category,
    item: item.name,
    location: { file: shownPath(item, context, problem.file), line: Math.max(1, problem.line ?? 1) },
    issue: reportable(problem.issue),
    fix: problem.fix === undefined ? rule.fix : reportable(problem.fix),
  };
}

export function byLocation(a: Finding, b: Finding): number {
  return compareText(a.location.file, b.location.file) || a.location.line - b.location.line;
}
