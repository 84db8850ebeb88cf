import type { Command } from 'commander';
import { type ListOptions, list } from '../../operations/list.ts';
import { renderSkipped } from '../../report/changes.ts';
import { renderList } from '../../report/listing.ts';
import { type Cli, collect, withExamples } from '../context.ts';
import { withFromFlag, withOfflineFlag, withScopeFlags } from '../flags/install.ts';

export function define(command: Command, cli: Cli): void {
  command
    .argument('[words...]', 'each must be in the name, the description or a tag')
    .option('--tag <tag>', 'only items with this tag', collect)
    .option('--kind <kind>', 'agent, skill, command, behavior, criterion or profile', collect);
  withOfflineFlag(withScopeFlags(withFromFlag(command)));
  withExamples(command, 'registry list review', 'registry list --kind skill --from acme/agents');
  command.action(async (words: string[], given: ListOptions & { tag?: string[]; kind?: string[] }) => {
    const report = await list(cli.environment, {
      ...given,
      words,
      tags: given.tag,
      kinds: given.kind,
      progress: cli.note,
    });
    cli.print(report, () => renderList(report, cli.verbose ? undefined : cli.terminal.columns, cli.style));
    if (!cli.json) for (const line of renderSkipped(report.skipped, cli.verbose, cli.style)) cli.note(line);
  });
}
