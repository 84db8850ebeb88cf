import type { Rule } from '../rule.ts';

/** What the client needs, and what keeps a machine safe. The gate always runs these. */
export const RECOMMENDED_RULES: readonly Rule[] = [];
