import fs from 'node:fs';
import path from 'node:path';
import { isText, sha256 } from '../core/hash.ts';
import { BASES, type Scope } from '../core/scope.ts';
import type { PackIndex } from '../state/bases.ts';

function save(pack: string, ending: string, content: Buffer | string): void {
  fs.writeFileSync(`${pack}.tmp`, content);
  fs.renameSync(`${pack}.tmp`, `${pack}.${ending}`);
}

/** Keeps the texts that a later update or rollback may have to merge from, and returns the pack's name. */
export function writePack(scope: Scope, pristine: readonly Buffer[], written: readonly Buffer[]): string | undefined {
  const index: PackIndex = {};
  const texts: Buffer[] = [];
  let offset = 0;
  [...pristine, ...written].forEach((bytes, at) => {
    const hash = sha256(bytes);
    if (index[hash]) return;
    // Bytes that are not text are never merged, so only their hash is kept.
    const length = isText(bytes) ? bytes.length : 0;
    index[hash] = [offset, length, at < pristine.length];
    if (length > 0) texts.push(bytes);
    offset += length;
  });
  if (texts.length === 0) return undefined;

  const listing = JSON.stringify(index);
  const name = sha256(listing).slice(0, 16);
  const pack = path.join(scope.root, BASES, name);
  fs.mkdirSync(path.dirname(pack), { recursive: true });
  save(pack, 'pack', Buffer.concat(texts));
  save(pack, 'json', listing);
  return name;
}
