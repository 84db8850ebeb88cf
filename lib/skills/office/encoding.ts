import { isUtf8 } from 'node:buffer';

function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** The text of a file in any encoding that Windows saves, without its BOM. */
export function decodeText(bytes: Buffer): string {
  const decoder = new TextDecoder(encodingOf(bytes));
  // Unless it is streaming, Node 20 decodes Windows-1252 as Latin-1, which loses € and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
