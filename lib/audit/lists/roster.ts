import type { Rule } from '../rule.ts';

/** The rest of `recommended`: how the items work as a set. */
export const ROSTER_RULES: readonly Rule[] = [];
