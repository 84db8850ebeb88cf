import type { Command } from 'commander';
import { catalog } from '../../operations/catalog.ts';
import { renderAuthoring } from '../../report/authoring.ts';
import { type Cli, type WriteFlags, withExamples, withWriteFlags } from '../context.ts';

export function define(command: Command, cli: Cli): void {
  command
    .argument('[dir]', 'the registry (default: the nearest one)')
    .option('--check', 'write nothing, and exit 1 if a table is out of date')
    .action((dir: string | undefined, { check, dryRun }: WriteFlags & { check?: boolean }) => {
      const result = catalog(cli.environment, { dir, dryRun: dryRun || check });
      cli.print(result, () => renderAuthoring(result, cli.environment.cwd, cli.style));
      if (!check || result.files.every(({ action }) => action === 'keep')) return;
      cli.note('The catalogue is out of date. Run `registry catalog`.');
      cli.exitCode = 1;
    });
  withExamples(withWriteFlags(command), 'registry catalog', 'registry catalog --check');
}
