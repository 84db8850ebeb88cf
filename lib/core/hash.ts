import { isUtf8 } from 'node:buffer';
import crypto from 'node:crypto';

export function sha256(content: Uint8Array | string): string {
  return crypto.createHash('sha256').update(content).digest('hex');
}

export function isText(bytes: Buffer): boolean {
  return !bytes.includes(0) && isUtf8(bytes);
}

/** Text with CRLF read as LF, so that a checkout's line endings are no edit. Other bytes come back as they are. */
export function withLf(bytes: Buffer): Buffer {
  if (!bytes.includes(0x0d) || !isText(bytes)) return bytes;
  return Buffer.from(bytes.toString().replace(/\r+(\n|$)|\r+/g, (run, end) => (end === '\n' ? end : run)));
}
