import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import { RECOMMENDED_RULES } from './lists/recommended.ts';
import type { Rule } from './rule.ts';

/** The rules of `recommended` unless `roster` is off, and those that `strict` adds. Only what is asked for loads. */
export async function loadRules({
  roster = true,
  strict = true,
}: {
  roster?: boolean;
  strict?: boolean;
} = {}): Promise<Rule[]> {
  return [
    ...RECOMMENDED_RULES,
    ...(roster ? (await import('./lists/roster.ts')).ROSTER_RULES : []),
    ...(strict ? (await import('./lists/strict.ts')).STRICT_RULES : []),
  ];
}

export async function ruleIds(): Promise<string[]> {
  return (await loadRules()).map(({ id }) => id);
}

export function presetOf({ id }: Rule): 'recommended' | 'strict' {
  return id.startsWith('roster/') || RECOMMENDED_RULES.some((rule) => rule.id === id) ? 'recommended' : 'strict';
}

/** The rules that an id names. `security` and `security/*` name a whole group. */
export function rulesNamed(name: string, rules: readonly Rule[]): [Rule, ...Rule[]] {
  const group = `${name.replace(/\/\*?$/, '')}/`;
  const [first, ...rest] = rules.filter(({ id }) => id === name || id.startsWith(group));
  if (first) return [first, ...rest];
  const ids = rules.map(({ id }) => id);
  throw new RegistryError('unknown-rule', `there is no rule "${name}"`, {
    hint: `${didYouMean(name, ids)}\`registry audit --explain\` lists them all.`,
  });
}
