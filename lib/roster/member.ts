import type { ScopeName } from '../core/scope.ts';
import type { InstallableKind, Item } from '../items/item.ts';

/** An agent, skill or command that the client can call. */
export interface Member {
  kind: InstallableKind;
  /** The name that the client knows: an agent's `name` as written, a skill's folder, `a:x`, `PLUGIN:NAME`. */
  name: string;
  scope: ScopeName;
  /** The id of the plugin that carries it. */
  plugin?: string;
  /** Its entry file, absolute. */
  file: string;
  item: Item;
}

/** The name without its plugin. */
export function ownName({ name, plugin }: Member): string {
  return plugin === undefined ? name : name.slice(name.indexOf(':') + 1);
}

/** The members that a name means. The client also takes a plugin's item by its own name, if nothing else has that. */
export function membersNamed(members: readonly Member[], name: string): Member[] {
  const exact = members.filter((member) => member.name === name);
  return exact.length > 0 ? exact : members.filter((member) => ownName(member) === name);
}
