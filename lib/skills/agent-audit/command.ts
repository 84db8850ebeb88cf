import { defineAudit } from '../../cli/commands/audit.ts';
import { type Define, withExamples } from '../../cli/context.ts';

/** `registry audit --strict`, for a machine that has no `registry`. */
export const define: Define = (command, cli) => {
  defineAudit(command.description('Audit agents, skills and hooks against the strict rules.'), cli);
  command.setOptionValue('strict', true);
  withExamples(command, 'node audit.mjs --markdown', 'node audit.mjs .claude/agents/reviewer.md --fix');
};
