import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { ifPresent } from '../../../core/disk.ts';
import { RegistryError } from '../../../core/errors.ts';
import { MB, tooLarge } from '../../office/archive.ts';
import type { Place } from '../engagement.ts';

const MOST_BYTES = 200 * MB;

export function isFile({ location }: Place): boolean {
  return ifPresent(() => fs.statSync(location).isFile()) ?? false;
}

export function readBytes(place: Place): Buffer {
  if (!isFile(place)) {
    const hint = "Run this in the audit's folder, or give the path with its flag. --help lists the flags.";
    throw new RegistryError('not-found', 'no such file', { file: place.name, hint });
  }
  if (fs.statSync(place.location).size > MOST_BYTES) throw tooLarge(place.name, `it is over ${MOST_BYTES / MB} MB`);
  return fs.readFileSync(place.location);
}

function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** The text of a file in any encoding that Windows saves, with no BOM and with LF line endings. */
export function readText(place: Place): string {
  const bytes = readBytes(place);
  const decoder = new TextDecoder(encodingOf(bytes));
  // Unless it is streaming, Node 20 decodes Windows-1252 as Latin-1, which loses € and curly quotes.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  return text.replace(/\r\r?\n?/g, (ending) => (ending === '\r\r' ? '\n\n' : '\n')).normalize();
}
