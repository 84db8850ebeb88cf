import inquirer from 'inquirer';
import { RegistryError } from '../core/errors.ts';
import { oneLine } from '../core/text.ts';
import type { Choice } from '../operations/change/install-intent.ts';
import { clip, widthOf } from '../report/columns.ts';
import type { Cli } from './context.ts';

function cancelled(error: unknown): never {
  if (!(error instanceof Error) || error.name !== 'ExitPromptError') throw error;
  throw new RegistryError('cancelled', 'cancelled', { hint: 'Nothing was changed.', exitCode: 1 });
}

export async function confirm(cli: Cli, points: string[]): Promise<boolean> {
  for (const point of points) cli.note(`${cli.style.yellow('!')} ${point}`);
  const question = { type: 'confirm', name: 'yes', message: 'Go ahead?', default: false } as const;
  return (await inquirer.prompt<{ yes: boolean }>([question]).catch(cancelled)).yes;
}

/** The picker, with everything ticked. */
export async function choose({ terminal, style }: Cli, offered: Choice[]): Promise<string[]> {
  const width = widthOf(
    offered.map(({ id }) => id.split(':')[1] ?? ''),
    30,
  );
  const choices = offered.map(({ id, description }) => {
    const [kind = '', name = ''] = id.split(':');
    const label = `${kind.padEnd(7)} ${name.padEnd(width)}`;
    const room = (terminal.columns ?? 80) - label.length - 8;
    return { name: `${label}  ${style.dim(clip(oneLine(description), room))}`, short: name, value: id, checked: true };
  });
  const question = {
    type: 'checkbox',
    name: 'ids',
    message: 'Install which?',
    choices,
    pageSize: 20,
    loop: false,
  } as const;
  return (await inquirer.prompt<{ ids: string[] }>([question]).catch(cancelled)).ids;
}
