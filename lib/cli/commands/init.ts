import type { Command } from 'commander';
import { type InitOptions, init } from '../../operations/init.ts';
import { renderAuthoring } from '../../report/authoring.ts';
import { type Cli, withExamples, withWriteFlags } from '../context.ts';

export function define(command: Command, cli: Cli): void {
  command
    .argument('[dir]', 'the folder, created if need be (default: here)')
    .option('--name <name>', "the registry's name (default: the folder's)")
    .option('--strict', 'hold it to the strict audit preset')
    .action((dir: string | undefined, flags: InitOptions) => {
      const result = init(cli.environment, { ...flags, dir });
      cli.print(result, () => renderAuthoring(result, cli.environment.cwd, cli.style));
      if (result.written && !cli.json)
        cli.note(`Add an item with \`registry new agent NAME\`${dir ? ' in that folder' : ''}.`);
    });
  withExamples(withWriteFlags(command), 'registry init team-agents', 'registry init --strict');
}
