import type { Command } from 'commander';
import { type Cli, withExamples } from '../../cli/context.ts';
import { buildPack, showGate } from './build-pack.ts';
import { engagementFrom, type Flags, withEngagementFlags } from './engagement.ts';
import { type Report, renderReport } from './result.ts';

function notesOf({ scope = [], files = [] }: Report): string[] {
  return [
    ...scope.map(
      ({ id, title, score, band, sample }) => `${id}: ${title} (score ${score}, ${band}, samples of ${sample})`,
    ),
    ...files.map((file) => `wrote ${file}`),
  ];
}

export function define(command: Command, cli: Cli): void {
  command
    .description('Turn an audit plan into the planning pack. Exits 0 if built, 1 if refused, 2 if it could not run.')
    .argument('[plan]', 'the plan, in place of --plan')
    .option('--gate', 'stop at the gate: show the scope, or what it waits for');
  withEngagementFlags(command).action((plan: string | undefined, flags: Flags & { gate?: boolean }) => {
    const engagement = engagementFrom(cli.environment.cwd, { ...flags, plan: plan ?? flags.plan });
    const report = flags.gate ? showGate(engagement) : buildPack(engagement);
    cli.print(report, () => renderReport(report, notesOf(report)));
    cli.exitCode = report.status === 'pass' ? 0 : 1;
  });
  withExamples(command, 'node build-pack.mjs --gate', 'node build-pack.mjs outputs/audit-plan.json');
}
