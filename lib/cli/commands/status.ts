import type { Command } from 'commander';
import { hasDrifted, type StatusOptions, status } from '../../operations/status.ts';
import { nextSteps, renderStatus } from '../../report/status.ts';
import { type Cli, withExamples } from '../context.ts';
import { withScopeFlags } from '../flags/install.ts';

export function define(command: Command, cli: Cli): void {
  withScopeFlags(
    command.option('--check', 'hash every file, and exit 1 if anything is conflicted, missing or modified'),
  );
  withExamples(command, 'registry status', 'registry status --project --check');
  command.action(async (given: StatusOptions) => {
    const report = await status(cli.environment, { ...given, progress: cli.note });
    cli.print(report, () => renderStatus(report, cli.verbose ? undefined : cli.terminal.columns, cli.style));
    if (!cli.json) for (const step of nextSteps(report)) cli.note(cli.style.dim(step));
    if (given.check && report.items.some(hasDrifted)) cli.exitCode = 1;
  });
}
