import { type UninstallOptions, uninstall } from '../../operations/uninstall.ts';
import { dialogue, printChanges } from '../changes.ts';
import { collect, type Define, withExamples, withWriteFlags } from '../context.ts';
import { type KindFlags, selectionOf, withKindFlags, withScopeFlags } from '../flags.ts';

export const define: Define = (command, cli) => {
  withKindFlags(command.argument('[name...]', 'installed items of any kind, in either scope'))
    .option('--block <name>', "an agent's block in the project's instructions", collect)
    .option('--all', 'everything in the user scope, or with --project in the project')
    .option('--force', "follow the project's links even where they lead out of it");
  withWriteFlags(withScopeFlags(command));
  withExamples(command, 'registry uninstall pr-orchestrator', 'registry uninstall --all --project');
  command.action(async (names: string[], given: UninstallOptions & KindFlags & { block?: string[] }) => {
    const options = { ...given, ...selectionOf(names, given), ...dialogue(cli), blocks: given.block };
    printChanges(cli, await uninstall(cli.environment, options));
  });
};
