import { splitBlockPath } from '../compose/blocks.ts';
import { parentOf, STORE } from '../core/scope.ts';
import type { LockedFile, LockedItem } from '../generated/lockfile.ts';
import { decide } from './decide.ts';
import type { Draft } from './draft.ts';
import { hashOnDisk, inspect, skillFoldersOf } from './inspect.ts';
import type { Outcome } from './outcome.ts';
import { openShared, removeUnit } from './units.ts';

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

/** The folder of files without which a prompt would not work: a skill's own, or the one whose path it names. */
function folderNeededBy(unit: string, item: LockedItem): string | undefined {
  const isSkill = unit.endsWith('/SKILL.md') && skillFoldersOf(item).includes(parentOf(unit));
  return isSkill ? parentOf(unit) : item.files[unit]?.fills;
}

/** A file that we began, and that the person has written in since, would without its import hide the imported one. */
function isNeededImport(draft: Draft, unit: string): boolean {
  const block = splitBlockPath(unit);
  return block?.id === 'import' && openShared(draft, block.file).hasOwnText;
}

function retireFiles(draft: Draft, item: LockedItem, files: [string, LockedFile][], outcome: Outcome): void {
  const unedited: string[] = [];
  const needed = new Set<string | undefined>();
  for (const [path, file] of files) {
    const onDisk = hashOnDisk(draft, path, file.fills);
    const decision = decide({ wanted: undefined, onDisk, lastWritten: file.sha256 });
    if (decision === 'nothing') outcome.absent.push(path);
    else if (decision === 'keep' || draft.obstacleAbove(path)) {
      outcome.kept.push(path);
      needed.add(folderNeededBy(path, item));
    } else unedited.push(path);
  }
  for (const path of unedited) {
    const folder = [...needed].find((candidate) => candidate && path.startsWith(`${candidate}/`));
    // Other prompts would go on loading.
    const isPrompt = item.files[path]?.fills !== undefined;
    if ((folder && !isPrompt) || isNeededImport(draft, path)) outcome.spared.add(folder ?? path);
    else {
      removeUnit(draft, path);
      outcome.removed.push(path);
    }
  }
}

/** Takes away those of an item's paths that nothing wants any more, unless the person has edited them or their edits need them. */
export function retire(draft: Draft, item: LockedItem, isWanted: (path: string) => boolean, outcome: Outcome): void {
  const files = Object.entries(item.files).filter(([path]) => !isWanted(path));
  const isLeaving = (folder: string): boolean => files.some(([path]) => path === `${folder}/SKILL.md`);
  if (isLeaving(`${STORE}/${item.name}`) && leaveAsFolder(draft, item, outcome)) return;

  const added = files.length > 0 && skillFoldersOf(item).some(isLeaving) ? inspect(draft, item).added : [];
  retireFiles(draft, item, files, outcome);
  outcome.kept.push(...added.filter((path) => !isWanted(path)));
  for (const [path, target] of Object.entries(item.links ?? {})) {
    if (isWanted(path) || !draft.entry(path)) continue;
    if (draft.disk.leadsTo(path, target)) {
      draft.remove(path);
      outcome.removed.push(path);
    } else outcome.kept.push(path);
  }
}
