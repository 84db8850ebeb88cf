import { type Command, InvalidArgumentError } from 'commander';
import { TARGETS } from '../../targets/targets.ts';
import { collect } from '../context.ts';

// Apart from the other flags, so that `status` does not load the targets.

const KNOWN = TARGETS.map(({ name }) => name).join(', ');

/** An empty list, as from a variable that is not set, would otherwise have `uninstall` act on every client. */
function collectTargets(value: string, earlier?: string[]): string[] {
  if (collect(value).length === 0) throw new InvalidArgumentError(`Name one or more of ${KNOWN}.`);
  return collect(value, earlier);
}

export function withTargetFlag(command: Command, what: string = 'the clients to install for'): Command {
  return command.option('--target <clients>', `${what}, separated by commas: ${KNOWN}`, collectTargets);
}
