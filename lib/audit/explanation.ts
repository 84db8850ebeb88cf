import type { Explanation } from '../generated/output/explanation.ts';
import { presetOf } from './presets.ts';
import type { Examples, Rule } from './rule.ts';

/** Where the build puts every rule's examples, relative to the package. */
export const EXAMPLES_FILE = 'dist/rule-examples.json';

export function explanationOf(rule: Rule, examples?: Examples): Explanation {
  const { id, severity, category, summary, reason, fix } = rule;
  const fixable = 'autofix' in rule || 'autofixFiles' in rule;
  return { id, preset: presetOf(rule), severity, category, summary, reason, fix, fixable, examples };
}
