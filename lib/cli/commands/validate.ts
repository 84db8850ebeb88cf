import type { Command } from 'commander';
import { plural } from '../../core/text.ts';
import { validate } from '../../operations/validate.ts';
import { renderFindings, renderTotals } from '../../report/findings.ts';
import { type Cli, withExamples } from '../context.ts';

export function define(command: Command, cli: Cli): void {
  command.argument('[dir]', "the registry's folder (default: here)").action(async (dir?: string) => {
    const output = await validate(cli.environment, { dir });
    const { findings, checked } = output;
    cli.print(output, () =>
      [...renderFindings(findings, cli.style), renderTotals(findings, plural(checked, 'item'), cli.style)].join('\n'),
    );
    if (output.status === 'fail') cli.exitCode = 1;
  });
  withExamples(command, 'registry validate', 'registry validate ../team-agents --json');
}
