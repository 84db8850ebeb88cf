// `npm run build` runs every step; `npm run build -- cli skills/slides` runs only those.
import { generateBundledCriteria } from './bundled-criteria.ts';
import { buildCli } from './cli.ts';
import { buildDeclarations } from './declarations.ts';
import { buildHooks } from './hooks.ts';
import { buildPlugin } from './plugin.ts';
import { generateReportPage } from './report-page.ts';
import { buildRuleExamples } from './rules.ts';
import { generateFromSchemas } from './schemas.ts';
import { buildSkillScripts, skillsWithScripts } from './skill-scripts.ts';

type Step = [name: string, run: () => Promise<void>];

const steps: Step[] = [
  ['cli', buildCli],
  ['cli/examples', buildRuleExamples],
  ['cli/hooks', buildHooks],
  ['types', buildDeclarations],
  ...skillsWithScripts().map((skill): Step => [`skills/${skill}`, () => buildSkillScripts(skill)]),
  ['plugin', buildPlugin],
];

const asked = process.argv.slice(2);
await generateFromSchemas();
await generateBundledCriteria();
await generateReportPage();
for (const [name, run] of steps) {
  if (asked.length === 0 || asked.some((word) => name === word || name.startsWith(`${word}/`))) await run();
}
