import path from 'node:path';
import { groupBy } from '../core/lists.ts';
import type { Finding } from '../generated/output/finding.ts';
import { verdictOf } from './severity.ts';

/** Of the rules that may blame one cause, the one that says most about it comes first. */
const PRECEDENCE = ['load/duplicate', 'roster/overlap', 'roster/routing'];

/**
 * A failure blocks its own item, so it is folded only with that item's failures in the same folder. A warning that names no cause is one with
 * the same words about a namesake, which is a copy of its item.
 */
function keyOf(finding: Finding): string {
  const { rule, item, location, issue, cause } = finding;
  const verdict = verdictOf([finding]);
  if (verdict === 'WARN')
    return `${verdict} ${cause ?? `${rule} ${item} ${path.posix.basename(location.file)} ${issue}`}`;
  if (cause === undefined) return `${verdict} ${rule} ${item} ${location.file} ${issue}`;
  return verdict === 'FAIL'
    ? `FAIL ${rule} ${item} ${path.posix.dirname(location.file)} ${cause}`
    : `${verdict} ${cause}`;
}

function fold(group: readonly Finding[]): Finding {
  const [first, ...rest] = group.toSorted((a, b) => PRECEDENCE.indexOf(a.rule) - PRECEDENCE.indexOf(b.rule)) as [
    Finding,
    ...Finding[],
  ];
  const told = new Set([first.location.file]);
  const also = rest.flatMap(({ rule, item, location, issue }) => {
    if (rule !== first.rule && told.has(location.file)) return [];
    told.add(location.file);
    return { item, ...location, issue };
  });
  return also.length > 0 ? { ...first, also } : first;
}

/** So many warnings in the same words come from one template, or from one thing that their author does not know. */
const HABIT = 10;

/** A warning about safety, style or a placeholder is a decision of its own, however often it comes. */
function habitOf(finding: Finding): string | undefined {
  const { rule, issue, cause } = finding;
  const mayBe = cause === undefined && verdictOf([finding]) === 'WARN' && /^(?:load|roster)\//.test(rule);
  return mayBe ? `${rule} ${issue}` : undefined;
}

/** One finding for each cause, in the order given. The other places that it shows in go under `also`. */
export function foldFindings(findings: readonly Finding[]): Finding[] {
  const habits = groupBy(findings, habitOf);
  const groups = groupBy(findings, (finding) => {
    const habit = habitOf(finding);
    return habit && (habits.get(habit)?.length ?? 0) >= HABIT ? habit : keyOf(finding);
  });
  return [...groups.values()].map(fold);
}
