import type { Command } from 'commander';
import { printable } from '../../core/text.ts';
import { type InfoOptions, info } from '../../operations/info.ts';
import { renderInfo } from '../../report/listing.ts';
import { type Cli, withExamples } from '../context.ts';
import { withFromFlag, withOfflineFlag, withScopeFlags } from '../flags/install.ts';
import { withTargetFlag } from '../flags/target.ts';

export function define(command: Command, cli: Cli): void {
  command
    .argument('<name>', 'NAME, SOURCE/NAME, or a path within a source')
    .option('--kind <kind>', 'which kind, where several share the name')
    .option('--composed', 'print the text that would be installed');
  withOfflineFlag(withTargetFlag(withScopeFlags(withFromFlag(command))));
  withExamples(command, 'registry info pr-orchestrator', 'registry info pr-reviewer --composed');
  command.action(async (name: string, given: InfoOptions & { target?: string[] }) => {
    const report = await info(cli.environment, { ...given, name, targets: given.target, progress: cli.note });
    cli.print(report, () =>
      report.composed === undefined ? renderInfo(report, cli.style) : printable(report.composed),
    );
  });
}
