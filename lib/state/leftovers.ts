import type { Scope } from '../core/scope.ts';
import { type Disk, fingerprint } from '../plan/disk.ts';
import { fileOfUnit } from '../plan/units.ts';
import { openBases } from './bases.ts';
import { readTimeline } from './history.ts';

/**
 * After a pull that brought only the lockfile, a unit may still be what an earlier lockfile wrote, which is nobody's edit.
 * Its hash alone cannot tell: a person may put back an older text, or empty a file where another was shipped empty.
 */
export function leftoverTest(scope: Scope, disk: Disk): (unit: string, hash: string) => boolean {
  const bases = openBases(scope);
  let lastWritten: Map<string, string | undefined> | undefined;
  return (unit, hash) => {
    if (!bases.isPristine(hash)) return false;
    lastWritten ??= new Map(
      [...readTimeline(scope).values()].flatMap(({ steps }) => steps.map(({ path, after }) => [path, after] as const)),
    );
    const file = fileOfUnit(unit);
    return lastWritten.get(file) === fingerprint(disk.followed(file));
  };
}
