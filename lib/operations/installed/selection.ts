import { RegistryError } from '../../core/errors.ts';
import type { InstallableKind } from '../../items/item.ts';
import type { LockedKind } from '../../resolve/request.ts';

/** Which items a command is about. */
export interface Selection {
  /** Of any kind. */
  names?: string[];
  agents?: string[];
  skills?: string[];
  commands?: string[];
  all?: boolean;
}

export interface Named<Kind = LockedKind> {
  text: string;
  kind?: Kind;
}

export function selectedNames({
  names = [],
  agents = [],
  skills = [],
  commands = [],
  all,
}: Selection): Named<InstallableKind>[] {
  const of = (texts: string[], kind?: InstallableKind): Named<InstallableKind>[] =>
    texts.map((text) => ({ text, kind }));
  const named = [...of(names), ...of(agents, 'agent'), ...of(skills, 'skill'), ...of(commands, 'command')];
  if (all && named.length > 0)
    throw new RegistryError('usage', '--all cannot go with a name', { hint: 'Give one or the other.' });
  return named;
}
