import type { Command } from 'commander';
import { type UpdateOptions, update } from '../../operations/update.ts';
import { type Cli, withExamples, withWriteFlags } from '../context.ts';
import { dialogue } from '../dialogue.ts';
import * as flags from '../flags/install.ts';
import { printChanges } from '../print-changes.ts';

export function define(command: Command, cli: Cli): void {
  flags.withKindFlags(command.argument('[name...]', 'installed items; without any, all of them'));
  command
    .option('--all', 'the same as giving no name')
    .option('--latest', 'leave the recorded ranges, and record new ones');
  withWriteFlags(flags.withOfflineFlag(flags.withGateFlags(flags.withScopeFlags(command))));
  withExamples(command, 'registry update', 'registry update pr-reviewer --latest', 'registry update devops --theirs');
  command.action(async (names: string[], given: UpdateOptions & flags.KindFlags & flags.GateFlags) => {
    const options = { ...given, ...flags.selectionOf(names, given), ...dialogue(cli, given) };
    printChanges(cli, await update(cli.environment, options));
  });
}
