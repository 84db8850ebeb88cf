import { RegistryError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { Document } from './document.ts';
import type { Item } from './item.ts';

export type ItemParts = Pick<Item, 'kind' | 'name' | 'native' | 'path' | 'bytes'> & Partial<Item>;

export function checkEntrySize(size: number, file: string): void {
  if (size <= LIMITS.entryBytes) return;
  throw new RegistryError('limit', 'the file is over 2 MB', { file, hint: 'Move text to files beside it.' });
}

/** Throws a `limit` error that names `file`. */
export function parseDocument(bytes: Buffer, file: string): Document {
  checkEntrySize(bytes.length, file);
  // Windows PowerShell saves UTF-16 unless told otherwise.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8';
  return new Document(bytes.toString(encoding), file, encoding);
}

/** An item from bytes in memory. They are parsed, unless `document` holds that very text already. */
export function createItem({ files = [], escapes = [], document, ...parts }: ItemParts): Item {
  const parsed = document?.raw === parts.bytes.toString() ? document : parseDocument(parts.bytes, parts.path);
  return { ...parts, document: parsed, files, escapes };
}
