import path from 'node:path';
import { readIfPresent } from '../core/disk.ts';
import { RegistryError } from '../core/errors.ts';
import { isMap } from '../core/is-map.ts';
import { jsonText } from '../core/json.ts';
import { isPlainRelative } from '../core/paths.ts';
import { LOCKFILE, type Scope, STORE } from '../core/scope.ts';
import type { LockedItem, Lockfile } from '../generated/lockfile.ts';
import { validate } from '../generated/lockfile.validate.js';
import { schemaFaults } from '../items/schema-faults.ts';
import { idOf, type Locked } from '../resolve/request.ts';
import { targetNamed } from '../targets/targets.ts';
import { type JsonPath, lineOfPath, parseJsonc } from './jsonc.ts';

const LOCKFILE_VERSION = 1;
const RESTORE = 'The file was left as it is. Restore it from version control, or mend that line.';

/** The first of an item's paths that lies outside the places which its targets declare for it. */
export function misplacedPath(item: LockedItem, scope: Scope, file?: string): string | undefined {
  const places = item.targets.flatMap((target) => targetNamed(target, file).places(item.kind, item.name));
  const isFolder = (folder: string): boolean => places.includes(`${folder}/`);
  const isPlaced = (unit: string): boolean =>
    isPlainRelative(unit) && places.some((place) => (place.endsWith('/') ? unit.startsWith(place) : unit === place));
  const isLinkTarget = (target: string): boolean =>
    scope.name === 'user' && (item.placement === 'link' ? path.isAbsolute(target) : target === `${STORE}/${item.name}`);
  return (
    Object.entries(item.files).find(([unit, { fills }]) => !isPlaced(unit) || (fills && !isFolder(fills)))?.[0] ??
    Object.entries(item.links ?? {}).find(([link, target]) => !isFolder(link) || !isLinkTarget(target))?.[0]
  );
}

/** A lockfile may be a stranger's, so nothing in it is taken on trust. */
export function parseLockfile(text: string | undefined, scope: Scope): Locked {
  if (text === undefined) return {};
  const file = path.join(scope.root, LOCKFILE);
  const refuse = (code: string, at: JsonPath, message: string, hint: string = RESTORE): RegistryError =>
    new RegistryError(code, message, { file, line: lineOfPath(text, at), hint });
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    data = parseJsonc(text, file, 'bad-lockfile');
  }
  const version: unknown = Object(data).lockfileVersion;
  if (typeof version === 'number' && version > LOCKFILE_VERSION) {
    const message = `this lockfile has version ${version}, and this release reads up to ${LOCKFILE_VERSION}`;
    throw refuse('newer-lockfile', ['lockfileVersion'], message, 'Upgrade agent-registry.');
  }
  const [fault] = schemaFaults(validate, data);
  if (fault) throw refuse('bad-lockfile', fault.path, fault.message);

  const { items } = data as Lockfile;
  for (const [id, item] of Object.entries(items)) {
    if (id !== idOf(item)) throw refuse('bad-lockfile', ['items', id], `the entry ${id} describes ${idOf(item)}`);
    const misplaced = misplacedPath(item, scope, file);
    if (misplaced === undefined) continue;
    const at = ['items', id, misplaced in item.files ? 'files' : 'links', misplaced];
    throw refuse('unsafe-path', at, `"${misplaced}" is not a place where ${item.kind} ${item.name} can be installed`);
  }
  return items;
}

export function readLockfile(scope: Scope): Locked {
  return parseLockfile(readIfPresent(path.join(scope.root, LOCKFILE))?.toString(), scope);
}

function withSortedKeys(value: unknown): unknown {
  if (!isMap(value)) return value;
  const sorted: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) {
    const inner = value[key];
    if (inner !== undefined) sorted[key] = withSortedKeys(inner);
  }
  return sorted;
}

export function serializeLockfile(items: Locked): string {
  return jsonText({ lockfileVersion: LOCKFILE_VERSION, items: withSortedKeys(items) });
}
