import type { Command } from 'commander';
import { oneLine } from '../../core/text.ts';
import { type UsageOptions, usage } from '../../operations/usage.ts';
import { renderUsage } from '../../report/usage.ts';
import { type Cli, withExamples } from '../context.ts';
import { parseCount } from '../flags/numbers.ts';

export function define(command: Command, cli: Cli): void {
  command
    .option('--days <n>', 'how far back to count (default: 30)', parseCount)
    .option('--user', 'look for unused items in the user scope only')
    .option('--project', 'look for unused items in this project only')
    .option('--plugin', 'also show which installed plugins are idle')
    .action((options: UsageOptions) => {
      const result = usage(cli.environment, options);
      for (const warning of result.warnings) cli.note(`${cli.style.yellow('warning')} ${oneLine(warning)}`);
      cli.print(result, () => renderUsage(result, cli.style));
    });
  const name = command.parent ? 'registry usage' : command.name();
  withExamples(command, name, `${name} --days 90 --plugin --json`);
}
