import type { Composed } from '../compose/compose.ts';
import type { ItemFile } from '../items/item.ts';
import type { Loss, Output } from './target.ts';

// The parts of a rendering that are the same for every client.

export function copyOf(file: ItemFile, path: string): Output {
  return { path, bytes: file.read(), executable: file.executable };
}

/** A native agent's reference docs. They land once, under the root, whatever the targets. */
export function refOutputs({ item, refFolder }: Composed): Output[] {
  return refFolder ? item.files.map((file) => copyOf(file, `${refFolder}/${file.path.replace(/^ref\//, '')}`)) : [];
}

export function lost(what: string): Loss {
  return { what, restriction: false };
}

export function lostRestriction(what: string): Loss {
  return { what, restriction: true };
}
