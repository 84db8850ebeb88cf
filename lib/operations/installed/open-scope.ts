import { errorMessage, toRegistryError } from '../../core/errors.ts';
import { LOCKFILE, MANIFEST, STATE } from '../../core/scope.ts';
import type { Disk } from '../../plan/disk.ts';
import type { Locked } from '../../resolve/request.ts';
import type { Layout } from '../../state/layout.ts';
import { readLockfile } from '../../state/lockfile.ts';
import { type ManifestFile, manifestError, readManifest } from '../../state/manifest.ts';
import { scopeDisk } from '../../state/scope-disk.ts';
import { DEFAULT_TARGETS, targetNamed } from '../../targets/targets.ts';

/** A scope as it is at one moment. */
export interface OpenScope {
  layout: Layout;
  disk: Disk;
  manifest: ManifestFile;
  locked: Locked;
  defaultTargets: readonly string[];
  /** Every path of the scope that has been looked at. */
  touched: Set<string>;
}

function checkTargets(manifest: ManifestFile): void {
  const lists = [manifest.data, ...manifest.requests.values()].map(({ targets }) => targets ?? []);
  try {
    for (const name of lists.flat()) targetNamed(name);
  } catch (error) {
    throw manifestError(manifest, ['targets'], errorMessage(error), toRegistryError(error).hint);
  }
}

export function openScope(layout: Layout): OpenScope {
  const touched = new Set([LOCKFILE, MANIFEST, STATE].map((name) => layout.locate(name)));
  const locked = readLockfile(layout.scope);
  const manifest = readManifest(layout.scope);
  checkTargets(manifest);
  const defaultTargets = manifest.data.targets ?? DEFAULT_TARGETS;
  return { layout, disk: scopeDisk(layout, touched), manifest, locked, defaultTargets, touched };
}
