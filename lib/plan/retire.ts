import { STORE } from '../core/scope.ts';
import type { LockedItem } from '../generated/lockfile.ts';
import { decide } from './decide.ts';
import type { Draft } from './draft.ts';
import { hashOnDisk, inspect } from './inspect.ts';
import type { Outcome } from './outcome.ts';
import { removeUnit } from './units.ts';

/** An edited skill outlives its install as a real folder where its link was. Returns whether that happened. */
function leaveAsFolder(draft: Draft, item: LockedItem, outcome: Outcome): boolean {
  const store = `${STORE}/${item.name}`;
  const links = Object.keys(item.links ?? {}).filter((link) => draft.disk.leadsTo(link, store));
  if (links.length === 0) return false;
  const { edited, added } = inspect(draft, item);
  if (edited.length + added.length === 0) return false;
  const contents = draft.contents(store);
  for (const link of links) {
    draft.put(link, { type: 'folder' });
    for (const path of contents) {
      const entry = draft.entry(path);
      if (entry) draft.put(link + path.slice(store.length), entry);
    }
    outcome.kept.push(link);
  }
  draft.remove(store);
  return true;
}

/** Takes away those of an item's paths that nothing wants any more, unless the person has edited them. */
export function retire(draft: Draft, item: LockedItem, isWanted: (path: string) => boolean, outcome: Outcome): void {
  const files = Object.entries(item.files).filter(([path]) => !isWanted(path));
  const leavesStore = files.some(([path]) => path === `${STORE}/${item.name}/SKILL.md`);
  if (leavesStore && leaveAsFolder(draft, item, outcome)) return;

  for (const [path, { sha256, fills }] of files) {
    const decision = decide({ wanted: undefined, onDisk: hashOnDisk(draft, path, fills), lastWritten: sha256 });
    if (decision === 'nothing') continue;
    if (decision === 'keep' || draft.obstacleAbove(path)) outcome.kept.push(path);
    else {
      removeUnit(draft, path);
      outcome.removed.push(path);
    }
  }
  for (const [path, target] of Object.entries(item.links ?? {})) {
    if (isWanted(path) || !draft.entry(path)) continue;
    if (draft.disk.leadsTo(path, target)) {
      draft.remove(path);
      outcome.removed.push(path);
    } else outcome.kept.push(path);
  }
}
