import type { Command } from 'commander';
import { type ProfileOptions, profile } from '../../operations/profile.ts';
import { renderProfile } from '../../report/profile.ts';
import { type Cli, withExamples } from '../context.ts';
import { withCriteriaFlags } from '../flags/criteria.ts';

export function define(command: Command, cli: Cli): void {
  withCriteriaFlags(command)
    .argument('[dir]', "the project's folder (default: the one around here)")
    .action(async (dir: string | undefined, options: ProfileOptions) => {
      const result = await profile(cli.environment, { ...options, dir });
      cli.print(result, () => renderProfile(result, cli.style));
    });
  withExamples(command, 'registry profile', 'registry profile --task bugfix --criteria +has-test-coverage --json');
}
