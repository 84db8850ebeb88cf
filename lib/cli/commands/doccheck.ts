import type { Command } from 'commander';
import { doccheck } from '../../operations/doccheck.ts';
import { renderDoccheck } from '../../report/doccheck.ts';
import { type Cli, withExamples } from '../context.ts';

export function define(command: Command, cli: Cli): void {
  command.argument('[path...]', 'pages or folders (default: README.md and docs/**/*.md)').action((paths: string[]) => {
    const result = doccheck(cli.environment, { paths });
    cli.print(result, () => renderDoccheck(result, cli.style));
    if (result.status === 'fail') cli.exitCode = 1;
  });
  withExamples(command, 'registry doccheck', 'registry doccheck CONTRIBUTING.md --json');
}
