import { printable } from '../core/text.ts';
import type { ChangeReport } from '../generated/output/changes.ts';
import type { ChangeOptions } from '../operations/change/intent.ts';
import { renderChanges, renderGate } from '../report/changes.ts';
import type { Cli } from './context.ts';
import type { GateFlags } from './flags/install.ts';

/** The options that let an operation speak to the person. */
export function dialogue(
  cli: Cli,
  { ours, theirs }: GateFlags = {},
): Pick<ChangeOptions, 'progress' | 'confirm' | 'prefer'> {
  const confirm = async (points: string[]): Promise<boolean> => (await import('./prompts.ts')).confirm(cli, points);
  return {
    progress: (message) => cli.note(printable(message)),
    confirm: cli.terminal.interactive && !cli.json ? confirm : undefined,
    prefer: ours ? 'ours' : theirs ? 'theirs' : undefined,
  };
}

export function printChanges(cli: Cli, report: ChangeReport): void {
  const gate = cli.json ? '' : renderGate(report, cli.verbose, cli.style);
  if (gate) cli.note(gate);
  cli.print(report, () => renderChanges(report, cli.verbose, cli.style));
  if (report.status !== 'done') cli.exitCode = 1;
}
