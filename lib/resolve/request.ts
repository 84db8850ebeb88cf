import type { LockedItem, Pin } from '../generated/lockfile.ts';
import type { RequestOptions } from '../generated/manifest.ts';

export type LockedKind = LockedItem['kind'];

/** Items by their id, `KIND:NAME`. */
export type Locked = Readonly<Record<string, LockedItem>>;

/** One entry of the manifest. */
export interface Request extends Omit<RequestOptions, 'version'> {
  kind: LockedKind;
  name: string;
  range: string;
  /** The named source in `SOURCE/NAME`. */
  sourceName?: string;
}

export function idOf({ kind, name }: { kind: string; name: string }): string {
  return `${kind}:${name}`;
}

export function splitId(id: string): { kind: LockedKind; name: string } {
  const [kind, name = ''] = id.split(':');
  return { kind: kind as LockedKind, name };
}

/** An item as a message names it: `agent devops`. */
export function labelOf(id: string): string {
  return id.replace(':', ' ');
}

/** Some installed items, then all that they need, directly or not. */
export function withAllNeeded(ids: Iterable<string>, locked: Locked): Set<string> {
  const reached = new Set(ids);
  for (const id of reached) for (const need of Object.keys(locked[id]?.needs ?? {})) reached.add(need);
  return reached;
}

function identityOf({ type, address, subdir }: Pin): string {
  if (type === 'npm') return address.replace(/(?<=^npm:.+)@[^@]*$/, '');
  if (type !== 'git') return address;
  const [repository = '', fragment = ''] = address.split('#');
  const folder = subdir ?? fragment.replace(/^semver:/, '').split(':')[1] ?? '';
  return `${repository.replace(/(?:\.git)?(?:\/(?:tree|blob)\/.*|\/)?$/, '')}:${folder}`;
}

/** Another ref, range or commit of a repository or a package is still the same source. */
export function isSameSource(a: Pin, b: Pin): boolean {
  return a.type === b.type && identityOf(a) === identityOf(b);
}
