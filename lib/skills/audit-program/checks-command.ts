import { Argument, type Command } from 'commander';
import { type Cli, withExamples } from '../../cli/context.ts';
import { engagementFrom, type Flags, withEngagementFlags } from './engagement.ts';
import { renderReport } from './result.ts';
import { CHECK_NAMES, type CheckName, runChecks } from './run-checks.ts';

export function define(command: Command, cli: Cli): void {
  command
    .description('Check a planning pack against its sources. Exits 0 on a pass, 1 on a failure, 2 if it could not run.')
    .addArgument(new Argument('[check...]', 'the checks to run; all four if none is named').choices(CHECK_NAMES))
    .option('--draft', 'for a version still under challenge: leave the challenges out, and give no sign-off');
  withEngagementFlags(command).action(async (names: CheckName[], flags: Flags & { draft?: boolean }) => {
    const engagement = engagementFrom(cli.environment.cwd, flags);
    const report = await runChecks(engagement, names.length > 0 ? names : CHECK_NAMES, { draft: flags.draft ?? false });
    cli.print(report, () => renderReport(report));
    cli.exitCode = report.status === 'pass' ? 0 : 1;
  });
  withExamples(command, 'node run-checks.mjs', 'node run-checks.mjs quotes --json');
}
