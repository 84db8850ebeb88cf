import fs from 'node:fs';
import path from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { RegistryError } from '../../core/errors.ts';
import { groupBy } from '../../core/lists.ts';
import { estimateTokens, oneLine, plural } from '../../core/text.ts';
import type { Change } from '../../generated/output/changes.ts';
import { textField } from '../../items/fields.ts';
import type { Item } from '../../items/item.ts';
import { idOf } from '../../resolve/request.ts';
import { perTurnTokens } from '../../roster/cost.ts';
import { readCatalogue } from '../../sources/read-catalogue.ts';
import type { Rendered } from '../render/render.ts';
import type { Job } from './attempt.ts';

type Renderings = ReadonlyMap<string, Rendered>;

function isOnPath(program: string, { variables, platform }: Environment): boolean {
  const endings = platform === 'win32' ? (variables.PATHEXT ?? '.EXE;.CMD;.BAT').split(';') : [''];
  const folders = (variables.PATH ?? variables.Path ?? '').split(path.delimiter).filter(Boolean);
  return folders.some((folder) => endings.some((ending) => fs.existsSync(path.join(folder, program + ending))));
}

/** The agents and skills that a scope holds now, whoever put them there. */
function rosterOf({ layout, disk }: Job['scope']): Item[] {
  const folders = ['agents', 'skills'].filter((folder) => disk.followed(folder)?.type === 'folder');
  try {
    return folders.flatMap(
      (folder) => readCatalogue(layout.locate(folder), undefined, path.parse(layout.scope.root).root).items,
    );
  } catch (error) {
    // Advice is no reason to fail an install.
    if (error instanceof RegistryError) return [];
    throw error;
  }
}

/** The client knows an agent by its `name`, whatever its file is called, and loads only one of that name. */
function namesakesOf(added: readonly Item[], present: readonly Item[], job: Job, renderings: Renderings): string[] {
  const nameOf = (item: Item): string | undefined => (item.kind === 'agent' ? textField(item, 'name') : undefined);
  const byName = groupBy(present, (item) => nameOf(item) ?? '');
  return added.flatMap((item) => {
    const [name, files = {}] = [nameOf(item), renderings.get(idOf(item))?.entry.files];
    const others = name && `agents/${item.name}.md` in files ? (byName.get(name) ?? []) : [];
    return others
      .filter((other) => !(`agents/${other.path}` in files))
      .map((other) => job.scope.layout.promptPath(`agents/${other.path}`))
      .map((file) =>
        oneLine(`agent ${item.name} has the same name as ${file}, and the client will load only one of the two`),
      );
  });
}

/**
 * Adds to each new item's change what it costs on every turn, the programs that it lacks, and any near twin.
 * Returns what needs a yes: each agent already there that a new one may hide.
 */
export async function advise(job: Job, renderings: Renderings, changes: Change[]): Promise<string[]> {
  const { scope } = job;
  const added = new Map<Item, Change>();
  for (const change of changes) {
    const composed = change.action === 'install' && renderings.get(idOf(change))?.composed;
    if (!composed) continue;
    const item = { ...composed.item, document: composed.document };
    change.tokens = composed.kind === 'block' ? estimateTokens(composed.document.body) : perTurnTokens([item]);
    const missing = composed.programs.filter((program) => !isOnPath(program, scope.layout.environment));
    if (missing.length > 0) change.notes.push(`needs ${missing.join(', ')}, not found on PATH`);
    if (composed.kind !== 'block') added.set(item, change);
  }
  const present = added.size > 0 ? rosterOf(scope) : [];
  if (present.length === 0) return [];
  const { nearTwins } = await import('../../roster/overlap.ts');
  for (const { item, twin, score, others } of nearTwins([...added.keys()], present)) {
    const more = others > 0 ? `, and of ${plural(others, 'other')}` : '';
    added.get(item)?.notes.push(`near twin of ${twin.name} (overlap ${score.toFixed(2)})${more}`);
  }
  return namesakesOf([...added.keys()], present, job, renderings);
}
