import type { Command } from 'commander';
import { TARGETS } from '../../targets/targets.ts';
import { collect } from '../context.ts';

// Apart from the other flags, so that `status` does not load the targets.

export function withTargetFlag(command: Command, what: string = 'the clients to install for'): Command {
  const known = TARGETS.map(({ name }) => name).join(', ');
  return command.option('--target <clients>', `${what}, separated by commas: ${known}`, collect);
}
