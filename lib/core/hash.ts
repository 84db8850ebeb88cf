import { isUtf8 } from 'node:buffer';
import crypto from 'node:crypto';

/** The lockfile, the journal and the merge bases all ask for the hash of the same bytes. */
const known = new WeakMap<Uint8Array, string>();

/** `crypto.hash` makes no object for each file, but came only with Node 20.12. */
function digest(bytes: Uint8Array): string {
  return crypto.hash?.('sha256', bytes) ?? crypto.createHash('sha256').update(bytes).digest('hex');
}

export function sha256(content: Uint8Array | string): string {
  if (typeof content === 'string') return sha256(Buffer.from(content));
  const hash = known.get(content) ?? digest(content);
  known.set(content, hash);
  return hash;
}

export function isText(bytes: Buffer): boolean {
  return !bytes.includes(0) && isUtf8(bytes);
}

/** Text with CRLF read as LF, so that a checkout's line endings are no edit. Other bytes come back as they are. */
export function withLf(bytes: Buffer): Buffer {
  if (!bytes.includes(0x0d) || !isText(bytes)) return bytes;
  return Buffer.from(bytes.toString().replace(/\r+(\n|$)|\r+/g, (run, end) => (end === '\n' ? end : run)));
}
