import { RECOMMENDED_RULES } from './lists/recommended.ts';
import type { Rule } from './rule.ts';

/** The rules of `recommended` unless `roster` is off, and those that `strict` adds. Only what is asked for loads. */
export async function loadRules({ roster = true, strict = true } = {}): Promise<Rule[]> {
  return [
    ...RECOMMENDED_RULES,
    ...(roster ? (await import('./lists/roster.ts')).ROSTER_RULES : []),
    ...(strict ? (await import('./lists/strict.ts')).STRICT_RULES : []),
  ];
}

export async function ruleIds(): Promise<string[]> {
  return (await loadRules()).map(({ id }) => id);
}
