// `npm run docs:rules` rewrites docs/rules.md from the rule modules. With `--check` it fails if the page is stale.

import type { Explanation } from '../lib/generated/output/explanation.ts';
import { withEscapes } from '../lib/report/explanation.ts';
import { levelOf } from '../lib/report/findings.ts';
import { saveOrCheck } from './generated-page.ts';
import { explainEveryRule } from './rules.ts';
import { generateFromSchemas } from './schemas.ts';

const PAGE = 'docs/rules.md';

const INTRODUCTION = `<!-- Generated from lib/audit/rules by \`npm run docs:rules\`. -->

# Rules

\`registry audit\` runs the \`recommended\` rules, and \`--strict\` adds the rest. \`registry audit --explain ID\` prints a
rule's section of this page. [The audit](audit.md) covers targets, severities and waivers.`;

function table(preset: Explanation['preset'], rules: readonly Explanation[]): string {
  const rows = rules
    .filter((rule) => rule.preset === preset)
    .map((rule) => {
      const link = `[\`${rule.id}\`](#${rule.id.replace('/', '')})`;
      return `| ${link} | ${levelOf(rule)} | ${rule.summary.replaceAll('|', '\\|')} | ${rule.fixable ? 'yes' : ''} |`;
    });
  return [`## ${preset}`, '', '| rule | level | about | `--fix` |', '|---|---|---|---|', ...rows].join('\n');
}

function example(title: string, files: Record<string, string>): string {
  const shown = Object.entries(files).map(
    ([path, text]) => `\`${path}\`\n\n\`\`\`\`text\n${withEscapes(text.trimEnd())}\n\`\`\`\``,
  );
  return [`<details><summary>${title}</summary>`, ...shown, '</details>'].join('\n\n');
}

function section(rule: Explanation): string {
  const { id, severity, category, summary, reason, fix, examples } = rule;
  return [
    `### ${id}`,
    `${levelOf(rule)} (${severity}, ${category}). ${summary}`,
    `**Why.** ${reason}`,
    `**Fix.** ${fix}`,
    ...(examples ? [example('Fails', examples.fail), example('Passes', examples.pass)] : []),
  ].join('\n\n');
}

await generateFromSchemas();
const rules = await explainEveryRule();
const parts = [
  INTRODUCTION,
  table('recommended', rules),
  table('strict', rules),
  '## Each rule',
  ...rules.map(section),
];
const page = `${parts.join('\n\n')}\n`;

await saveOrCheck(PAGE, page, 'docs:rules');
