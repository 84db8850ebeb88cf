import type { Rule } from '../rule.ts';
import { rule as cost } from '../rules/roster/cost.ts';
import { rule as fluff } from '../rules/roster/fluff.ts';
import { rule as harness } from '../rules/roster/harness.ts';
import { rule as overlap } from '../rules/roster/overlap.ts';
import { rule as routing } from '../rules/roster/routing.ts';

/** The rest of `recommended`: how the items work as a set. */
export const ROSTER_RULES: readonly Rule[] = [overlap, harness, routing, cost, fluff];
