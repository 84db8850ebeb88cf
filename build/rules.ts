import fs from 'fs-extra';
import type { Explanation } from '../lib/generated/output/explanation.ts';

/** Every rule with its examples. The modules are imported here, not above, because they need the generated code. */
export async function explainEveryRule(): Promise<Explanation[]> {
  const { loadRules } = await import('../lib/audit/presets.ts');
  const { explanationOf } = await import('../lib/audit/explanation.ts');
  const explained = (await loadRules()).map(async (rule) => {
    const { examples } = await import(`../lib/audit/rules/${rule.id}.ts`);
    return explanationOf(rule, examples);
  });
  return Promise.all(explained);
}

/** The examples show dangerous commands, so they stay out of every bundle. `audit --explain` reads this file. */
export async function buildRuleExamples(): Promise<void> {
  const { EXAMPLES_FILE } = await import('../lib/audit/explanation.ts');
  const rules = await explainEveryRule();
  await fs.outputJson(EXAMPLES_FILE, Object.fromEntries(rules.map(({ id, examples }) => [id, examples])));
}
