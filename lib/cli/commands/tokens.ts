import type { Command } from 'commander';
import { tokens } from '../../operations/tokens.ts';
import { renderTokens } from '../../report/tokens.ts';
import { type AnalysisFlags, printAnalysis, withAnalysisFlags } from '../analysis.ts';
import { type Cli, withExamples } from '../context.ts';
import { auditTargetsOf } from '../flags/audit-targets.ts';

export function define(command: Command, cli: Cli): void {
  withAnalysisFlags(command)
    .argument('[path...]', 'files or folders (default: the registry or .claude folder here)')
    .action(async (paths: string[], flags: AnalysisFlags) => {
      const output = await tokens(cli.environment, auditTargetsOf(paths, flags, cli));
      printAnalysis(output, () => renderTokens(output, cli.verbose, cli.style), flags, cli);
    });
  withExamples(command, 'registry tokens', 'registry tokens agents/pr-reviewer', 'registry tokens --user --json');
}
