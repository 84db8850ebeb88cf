import type { Rule } from '../rule.ts';

/** What `strict` adds: the house, craft and team rules. */
export const STRICT_RULES: readonly Rule[] = [];
