import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A temporary folder that only this user can write. Nothing where someone else has taken its name. */
export function cacheFolder(create: boolean): string | undefined {
  const uid = process.getuid?.();
  const folder = path.join(os.tmpdir(), `agent-registry-${uid ?? 'cache'}`);
  try {
    if (create) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const stat = fs.lstatSync(folder, { throwIfNoEntry: false });
    return stat?.isDirectory() && (uid === undefined || (stat.uid === uid && (stat.mode & 0o077) === 0))
      ? folder
      : undefined;
  } catch {
    return undefined;
  }
}
