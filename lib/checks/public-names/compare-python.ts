import path from 'node:path';
import { rememberedFor } from '../../core/remembered.ts';
import type { Change, ChangedFile } from '../change.ts';
import { compareMembers } from './compare-names.ts';
import { asDoubts, type Differences, joinDifferences, type PublicName } from './names.ts';
import { PythonHelpers } from './python-helpers.ts';
import { PythonModules } from './read-python.ts';

const PRIVATE = /(^|\/)(_(?!_init__\.py$)|migrations\/)/;

/** The `__init__.py` of each package that a file is in. */
function packagesAround(file: string, { files }: PythonModules): string[] {
  const folders = file.split('/').map((_, at, parts) => parts.slice(0, at).join('/'));
  return folders.map((folder) => path.posix.join(folder, '__init__.py')).filter((each) => files.has(each));
}

function isLibrary({ files, read }: PythonModules): boolean {
  const isPackaged = /^\[(project|build-system|tool\.poetry|metadata)\]/m;
  return files.has('setup.py') || isPackaged.test(`${read('pyproject.toml')}\n${read('setup.cfg')}`);
}

/** Where a package gathers its names in `__init__.py`, a module of it without `__all__` may be for its own use. */
function isPublic(file: string, modules: PythonModules): boolean {
  if (file.endsWith('__init__.py') || /^__all__\b/m.test(modules.read(file))) return true;
  const names = packagesAround(file, modules).flatMap((each) => [...(modules.exportsOf(each).members?.values() ?? [])]);
  return names.every(({ standing }) => standing);
}

const helpersOf = rememberedFor((modules: PythonModules): PythonHelpers => new PythonHelpers(modules));

/** To find a module's helpers takes reading the whole project, so that is done only where something may break. */
function compareModule(file: string, before: PythonModules, now: PublicName): Differences {
  const old = before.exportsOf(file);
  const found = compareMembers(`${file}: `, old, now);
  const harms = [...found.breaks, ...found.doubts];
  if (harms.length === 0) return found;
  const helpers = helpersOf(before).in(file);
  const members = new Map([...(old.members ?? [])].filter(([name]) => !helpers.includes(name)));
  const offered = compareMembers(`${file}: `, { ...old, members }, now);
  const excused = harms.filter((harm) => !offered.breaks.includes(harm) && !offered.doubts.includes(harm));
  const notes = excused.map((harm) => `${harm}. No document or test names it, so it is taken for a helper`);
  return { ...offered, added: found.added, notes };
}

/** Compares each changed module, and the packages around it, which may export what it defines. */
export function comparePython(change: Change, files: ChangedFile[]): Differences {
  const [before, after] = [new PythonModules(change, 'base'), new PythonModules(change, 'change')];
  const modules = files.flatMap(({ base }) => (base ? [base.path, ...packagesAround(base.path, before)] : []));
  const parts = [...new Set(modules)].flatMap((file) => {
    if (PRIVATE.test(file)) return [];
    // A module may become a package of the same name, or move into `src`, or the reverse.
    const stem = file.replace(/(\/__init__)?\.py$/, '');
    const successor = [stem, `src/${stem}`, stem.replace(/^src\//, '')]
      .flatMap((each) => [`${each}/__init__.py`, `${each}.py`])
      .find((each) => after.files.has(each));
    const now = successor ? after.exportsOf(successor) : { members: new Map() };
    const found = compareModule(file, before, now);
    return isLibrary(before) && isPublic(file, before) ? found : asDoubts(found);
  });
  return joinDifferences(parts);
}
