import fs from 'node:fs';
import path from 'node:path';
import { realPath } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import { isInside, toPosix, upwards } from '../core/paths.ts';
import type { Catalogue } from '../items/catalogue.ts';
import type { Item } from '../items/item.ts';
import { extractCommit } from './git/extract-commit.ts';
import { repositoryAround } from './git/repository.ts';
import { hasNativeShape } from './native-layout.ts';
import { readCatalogue } from './read-catalogue.ts';
import { removeFolder, temporaryFolder } from './temporary.ts';
import { Tree } from './tree.ts';

/** Where a registry tree keeps an item: its file or its folder, with or without the entry file. */
const NATIVE_PLACE = /\/((?:agents|skills|behaviors|criteria|profiles)\/[^/]+)(?:\/(?:agent|SKILL|README)\.md)?$/;

/** What is at a path. One item of a registry tree is read as a part of that tree, as an install would read it. */
export function readPlace(location: string, boundary?: string): Catalogue {
  const match = NATIVE_PLACE.exec(toPosix(location));
  const root = match && location.slice(0, match.index + 1);
  if (!root || !hasNativeShape(new Tree(root))) return readCatalogue(location, undefined, boundary);
  const catalogue = readCatalogue(root, undefined, boundary);
  const isThere = (entry: { path: string }): boolean => `${entry.path}/`.startsWith(`${match[1]}/`);
  return { ...catalogue, items: catalogue.items.filter(isThere), skipped: catalogue.skipped.filter(isThere) };
}

/** What was at a path in a commit of the repository around it. Nothing if git knows no such revision there. */
export async function readPlaceAt(
  revision: string,
  location: string,
  environment: Environment,
): Promise<{ catalogue: Catalogue; dispose(): void } | undefined> {
  const cwd = [...upwards(location)].find((at) => fs.existsSync(at) && fs.statSync(at).isDirectory()) ?? location;
  const repository = repositoryAround(cwd, environment);
  const args = ['rev-parse', '--show-toplevel', '--verify', '--quiet', `${revision}^{commit}`];
  const found = revision.startsWith('-') ? undefined : await repository.read(args).catch(() => undefined);
  const [top, commit] = found?.toString().split('\n') ?? [];
  if (!top || !commit) return undefined;

  const subdir = toPosix(path.relative(top, realPath(location)));
  const folder = temporaryFolder(environment);
  const root = path.join(folder, path.basename(top));
  try {
    await extractCommit({ ...repository, name: revision }, commit, subdir, root);
    const place = path.join(root, subdir);
    if (!fs.existsSync(place) || !isInside(root, realPath(place))) {
      const hint = 'Give the path that it had then, as REVISION:PATH.';
      throw new RegistryError('not-found', `${revision} has nothing to read at "${subdir}"`, { hint });
    }
    return { catalogue: readPlace(place, root), dispose: () => removeFolder(folder) };
  } catch (error) {
    removeFolder(folder);
    throw error;
  }
}

/** The item of that name, or else the only one. `where` is the place as the person typed it. */
export function pickItem({ items, skipped }: Catalogue, name: string | undefined, where: string): Item {
  const [item, another] = items.filter((candidate) => name === undefined || candidate.name === name);
  if (item && (name !== undefined || !another)) return item;
  if (item) {
    const hint = `Give the path of one, or name it, as in --item ${item.name}.`;
    throw new RegistryError('ambiguous', `${where} holds ${items.length} items`, { hint });
  }
  const reason = skipped.find((entry) => name === undefined || entry.name === name)?.reason;
  const known = items.map((candidate) => candidate.name);
  const meant = name ? didYouMean(name, known) : '';
  throw new RegistryError(
    'not-found',
    `${where} holds no item${name ? ` "${name}"` : ''}${reason ? `: ${reason}` : ''}`,
    {
      hint: `${meant}Give the file or the folder of an agent, a skill, a command, a behavior or a criterion.`,
    },
  );
}
