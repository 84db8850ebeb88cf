import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import type { ChangeReport } from '../generated/output/changes.ts';
import { INSTALLABLE_KINDS } from '../items/item.ts';
import { chooseScope } from '../state/scope.ts';
import { targetNamed } from '../targets/targets.ts';
import { changeScope } from './change/change-scope.ts';
import { type InstallOptions, installAllIntent, installIntent } from './change/install-intent.ts';
import type { Intent } from './change/intent.ts';
import type { OpenScope } from './installed/open-scope.ts';
import { type Selection, selectedNames } from './installed/selection.ts';
import { type Asked, type Picked, pick } from './offers/pick.ts';
import type { Sources } from './offers/sources.ts';

export type { InstallOptions };

async function run(
  environment: Environment,
  options: InstallOptions,
  asked: Asked[],
  as?: 'block',
): Promise<ChangeReport> {
  const scope = chooseScope(environment, options, as ? 'project' : 'user');
  for (const target of options.targets ?? []) targetNamed(target);
  if (scope.name === 'project' && options.placement === 'link') {
    throw new RegistryError('usage', 'a project holds only copies, so that it can be committed', {
      hint: 'Leave out --link, or install for the user.',
    });
  }
  if (scope.name === 'user' && options.profile)
    throw new RegistryError('usage', 'a profile belongs to a project', { hint: 'Add --project.' });

  const intend = async (opened: OpenScope, sources: Sources): Promise<Intent> => {
    if (asked.length === 0) return installAllIntent(opened, sources, options);
    const picked: Picked[] = [];
    for (const name of asked) picked.push(await pick(name, opened, sources, options.from));
    return installIntent(picked, opened, options, as);
  };
  return changeScope(environment, { command: as ? 'project' : 'install', scope, options, intend });
}

/** Installs items and all that they need, for the user unless told otherwise. With no name: everything on offer. */
export async function install(environment: Environment, options: InstallOptions = {}): Promise<ChangeReport> {
  const asked = selectedNames(options).map(({ text, kind }) => ({ text, kinds: kind ? [kind] : INSTALLABLE_KINDS }));
  return run(environment, options, asked);
}

export interface ProjectOptions
  extends Omit<InstallOptions, keyof Selection | 'user' | 'project' | 'placement' | 'choose'> {
  agent: string;
}

/** Writes an agent's composed prompt as a block of the project's instructions file, and installs what it needs. */
export function project(environment: Environment, { agent, ...options }: ProjectOptions): Promise<ChangeReport> {
  return run(environment, options, [{ text: agent, kinds: ['agent'] }], 'block');
}
