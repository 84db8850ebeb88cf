import type { Command } from 'commander';
import { type HistoryOptions, history } from '../../operations/history.ts';
import { renderHistory } from '../../report/history.ts';
import { type Cli, withExamples } from '../context.ts';
import { withScopeFlags } from '../flags/install.ts';

export function define(command: Command, cli: Cli): void {
  withExamples(withScopeFlags(command), 'registry history', 'registry history --project --verbose');
  command.action(async (given: HistoryOptions) => {
    const report = await history(cli.environment, { ...given, progress: cli.note });
    cli.print(report, () => renderHistory(report, cli.verbose, cli.style));
  });
}
