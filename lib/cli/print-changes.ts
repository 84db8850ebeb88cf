import type { ChangeReport } from '../generated/output/changes.ts';
import type { ExportReport } from '../generated/output/export.ts';
import { renderChanges, renderGate } from '../report/changes.ts';
import type { Cli } from './context.ts';

/** What the gate found goes to stderr, and the result to stdout. */
export function printGated(cli: Cli, report: ChangeReport | ExportReport, render: () => string): void {
  const gate = cli.json ? '' : renderGate(report, cli.verbose, cli.style);
  if (gate) cli.note(gate);
  cli.print(report, render);
  if (report.status !== 'done') cli.exitCode = 1;
}

export function printChanges(cli: Cli, report: ChangeReport): void {
  printGated(cli, report, () => renderChanges(report, cli.verbose, cli.style));
}
