import { RegistryError } from '../core/errors.ts';
import { APPLIED, LOCKFILE } from '../core/scope.ts';
import type { LockedFile, LockedItem } from '../generated/lockfile.ts';
import type { Disk } from '../plan/disk.ts';
import { Draft } from '../plan/draft.ts';
import { hashOnDisk } from '../plan/inspect.ts';
import { fileOfUnit } from '../plan/units.ts';
import type { Locked } from '../resolve/request.ts';
import type { Layout } from './layout.ts';
import { parseLockfile } from './lockfile.ts';
import { trackedAmong } from './tracked.ts';

// A pull can bring a new lockfile without the files that it describes. Those are then as the lockfile before it had them,
// which is nobody's edit. So each transaction keeps a copy of the lockfile that it applied.

interface Stale {
  id: string;
  applied: LockedItem;
  files: [unit: string, file: LockedFile][];
  links: [link: string, target: string][];
  /** The units that the lockfile has changed, and that are already as it says. */
  arrived: string[];
  /** The units that the lockfile has changed, and that are still exactly as they were written. */
  untouched: string[];
}

function readApplied(draft: Draft, { scope }: Layout): Locked {
  const bytes = draft.file(APPLIED)?.bytes;
  if (!bytes || draft.file(LOCKFILE)?.bytes.equals(bytes)) return {};
  try {
    return parseLockfile(bytes.toString(), scope);
  } catch (error) {
    // Without the copy, whatever differs from the lockfile is taken for an edit, and kept.
    if (error instanceof RegistryError) return {};
    throw error;
  }
}

/** What an item left on disk that the lockfile has since changed or dropped. */
function staleIn(draft: Draft, id: string, applied: LockedItem, locked: LockedItem | undefined): Stale {
  const links = Object.entries(applied.links ?? {}).filter(
    ([link, target]) => locked?.links?.[link] !== target && draft.disk.leadsTo(link, target),
  );
  const stale: Stale = { id, applied, files: [], links, arrived: [], untouched: [] };
  for (const [unit, file] of Object.entries(applied.files)) {
    const wanted = locked?.files[unit];
    if (wanted?.sha256 === file.sha256) continue;
    if (wanted && hashOnDisk(draft, unit, wanted.fills) === wanted.sha256) {
      stale.arrived.push(unit);
      continue;
    }
    const onDisk = hashOnDisk(draft, unit, file.fills);
    if (onDisk) stale.files.push([unit, file]);
    if (onDisk === file.sha256) stale.untouched.push(unit);
  }
  return stale;
}

/** The items whose files the lockfile has left behind, each as it was last written here. Some it may no longer have. */
export function itemsBehind(layout: Layout, disk: Disk, locked: Locked): Locked {
  const draft = new Draft(disk);
  const all = Object.entries(readApplied(draft, layout)).map(([id, item]) => staleIn(draft, id, item, locked[id]));
  const paths = all.flatMap(({ files, links }) => [...files, ...links].map(([unit]) => fileOfUnit(unit)));
  if (paths.length === 0) return {};
  const arrived = all.flatMap((stale) => stale.arrived.map(fileOfUnit));
  const untouched = all.flatMap((stale) => stale.untouched.map(fileOfUnit));
  // What git tracks came along with the lockfile. If more of the others came than stayed, something else brings them all.
  const tracked = trackedAmong([...paths, ...arrived], layout);
  const untracked = (files: string[]): number => files.filter((file) => !tracked.has(file)).length;
  if (untracked(arrived) > untracked(untouched)) return {};
  const isLocal = ([unit]: [string, unknown]): boolean => !tracked.has(fileOfUnit(unit));
  const behind: Record<string, LockedItem> = {};
  for (const { id, applied, ...stale } of all) {
    const [files, links] = [stale.files.filter(isLocal), stale.links.filter(isLocal)];
    if (files.length + links.length === 0) continue;
    behind[id] = {
      ...applied,
      files: { ...locked[id]?.files, ...Object.fromEntries(files) },
      links: { ...locked[id]?.links, ...Object.fromEntries(links) },
    };
  }
  return behind;
}
