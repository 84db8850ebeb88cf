import type { Command } from 'commander';
import { type CompareOptions, compare } from '../../operations/compare.ts';
import { renderComparison } from '../../report/compare.ts';
import { type Cli, withExamples } from '../context.ts';

export function define(command: Command, cli: Cli): void {
  command
    .argument('<before>', 'a path, a git revision, REVISION:PATH or a source')
    .argument('<after>', 'likewise')
    .option('--path <path>', 'where the item is, when both sides are revisions')
    .option('--item <name>', 'which item, when a side holds several')
    .action(async (before: string, after: string, { path, item }: Partial<CompareOptions>) => {
      const comparison = await compare(cli.environment, { before, after, path, item });
      cli.print(comparison, () => renderComparison(comparison, cli.style));
    });
  withExamples(
    command,
    'registry compare HEAD agents/pr-reviewer',
    'registry compare v1.0.0 v2.0.0 --item pr-reviewer',
    'registry compare old.md new.md --json',
  );
}
