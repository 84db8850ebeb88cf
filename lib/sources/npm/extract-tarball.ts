import { list, type ReadEntry } from 'tar';
import { errorMessage, RegistryError } from '../../core/errors.ts';
import type { Skipped } from '../../items/catalogue.ts';
import { TreeWriter } from '../tree-writer.ts';

const FILE_TYPES = ['File', 'OldFile', 'ContiguousFile'];

function extractEntry(entry: ReadEntry, writer: TreeWriter): void {
  writer.admit(entry.path, entry.size);
  // Like npm, drop the top folder, whatever its name.
  const [, ...parts] = entry.path.split('/').filter((part) => part !== '' && part !== '.');
  const name = parts.join('/');
  if (!name || entry.type === 'Directory') return;
  if (entry.type === 'SymbolicLink') writer.link(name, entry.linkpath ?? '');
  else if (!FILE_TYPES.includes(entry.type)) writer.omit(name, `not a plain file (${entry.type})`);
  else {
    const chunks: Buffer[] = [];
    entry.on('data', (chunk) => chunks.push(chunk));
    entry.on('end', () => writer.file(name, Buffer.concat(chunks), Boolean((entry.mode ?? 0) & 0o100)));
  }
}

/** Writes a package's files under `root`, and gives what had to be left out. */
export function extractTarball(tarball: string, source: string, root: string): Skipped[] {
  const writer = new TreeWriter(root, source);
  try {
    // Small reads bound what one step of decompression can hold in memory.
    const reading = { file: tarball, sync: true, strict: true, maxReadSize: 2 ** 16 } as const;
    list({ ...reading, onReadEntry: (entry) => extractEntry(entry, writer) });
  } catch (error) {
    if (!(error instanceof Error && 'tarCode' in error)) throw error;
    throw new RegistryError('unsafe-source', `the tarball of ${source} cannot be read: ${errorMessage(error)}`, {
      hint: 'Try another version, and tell its publisher.',
      exitCode: 1,
      cause: error,
    });
  }
  return writer.finish();
}
