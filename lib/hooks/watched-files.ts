import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from '../core/environment.ts';
import { projectRootOf, userRootOf } from '../targets/root.ts';

const SKIPPED = new Set(['node_modules', '.git', '.registry', '.venv', '__pycache__', '.DS_Store']);

/** A link to some vast folder must not hold up the start of a session. */
const MOST_ENTRIES = 50_000;

/** Moves whenever the file is written, even if its modification time is then put back. */
function stampOf({ ctimeMs, mtimeMs, size }: fs.Stats): number {
  return ctimeMs + mtimeMs + size;
}

export function watchedFolders(environment: Environment): string[] {
  const { cwd, variables } = environment;
  const asked = variables.REGISTRY_DRIFT_DIR?.split(path.delimiter).filter(Boolean) ?? [];
  if (asked.length > 0) return asked.map((folder) => path.resolve(cwd, folder));
  const inScopes = [projectRootOf(cwd), userRootOf(environment)].flatMap((root) =>
    ['agents', 'skills', 'commands'].map((name) => path.join(root, name)),
  );
  return fs.existsSync(path.join(cwd, '.claude-plugin')) ? [...inScopes, path.join(cwd, 'agents')] : inScopes;
}

/** The stamp of each Markdown file under some folders, and of every file of a skill. Links are followed. */
export function stampFiles(folders: readonly string[]): Map<string, number> {
  const stamps = new Map<string, number>();
  const entered = new Set<string>();
  let entries = 0;

  const enter = (folder: string, inSkill: boolean): void => {
    const real = fs.realpathSync.native(folder);
    if (entered.has(real)) return;
    entered.add(real);
    const names = fs.readdirSync(folder);
    const isSkill = inSkill || names.includes('SKILL.md');
    for (const name of names) if (!SKIPPED.has(name)) visit(folder + path.sep + name, isSkill);
  };
  const visit = (file: string, inSkill: boolean): void => {
    if (++entries > MOST_ENTRIES) return;
    try {
      const stat = fs.statSync(file, { throwIfNoEntry: false });
      if (stat?.isDirectory()) enter(file, inSkill);
      else if (stat?.isFile() && (inSkill || file.endsWith('.md'))) stamps.set(file, stampOf(stat));
    } catch {
      // What cannot be read here, the client cannot load either.
    }
  };

  for (const folder of folders) visit(folder, false);
  return stamps;
}
