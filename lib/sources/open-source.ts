import fs from 'node:fs';
import path from 'node:path';
import { namesBeside, realPath } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import { isInside } from '../core/paths.ts';
import { VERSION } from '../core/version.ts';
import type { Pin } from '../generated/lockfile.ts';
import { parseAddress, withoutCredentials } from './address.ts';
import type { Fetched } from './cache.ts';
import { readCatalogue } from './read-catalogue.ts';
import type { FetchOptions, Source } from './source.ts';

function readSource(pin: Pin, location: string, boundary?: string): Source {
  const touched = new Set<string>();
  const folder = fs.statSync(location).isDirectory() ? location : path.dirname(location);
  return {
    pin,
    folder,
    location,
    boundary: boundary ?? folder,
    catalogue: readCatalogue(location, touched, boundary),
    touched,
    dispose(): void {},
  };
}

/** The registry that this package carries. */
function openBundled({ packageRoot }: Environment): Source {
  return readSource({ type: 'bundled', address: 'bundled', version: VERSION }, packageRoot);
}

function openFolder(folder: string): Source {
  if (fs.existsSync(folder)) return readSource({ type: 'folder', address: folder }, folder);

  throw new RegistryError('source-not-found', `there is no folder ${withoutCredentials(folder)}`, {
    hint: `${didYouMean(path.basename(folder), namesBeside(folder))}A source is a folder, a git URL, owner/repo or npm:package.`,
  });
}

function openFetched({ pin, tree, subdir }: Fetched): Source {
  const location = path.join(tree.root, subdir);
  if (!fs.existsSync(location) || !isInside(realPath(tree.root), realPath(location))) {
    const omitted = tree.omitted.find((entry) => `${subdir}/`.startsWith(`${entry.path}/`));
    const reason = omitted?.reason ?? 'a link on its path leads out of the source, or to nothing';
    throw new RegistryError('unknown-subfolder', `cannot read "${subdir}" of ${pin.address}: ${reason}`, {
      hint: 'Name a folder whose files are in the repository.',
    });
  }
  const source = readSource(pin, location, tree.root);
  for (const { path: name, reason } of tree.omitted) {
    const shown = path.posix.relative(`/${subdir}`, `/${name}`);
    source.catalogue.skipped.push({ path: shown, reason, omitted: true });
  }
  return { ...source, dispose: tree.dispose };
}

/** Fetches, if need be, and reads a source as a person typed it or as a lockfile records it. */
export async function openSource(text: string, options: FetchOptions): Promise<Source> {
  const address = parseAddress(text, options.base, options.environment);
  if (address.type === 'bundled') return openBundled(options.environment);
  if (address.type === 'folder') return openFolder(address.folder);
  const fetched =
    address.type === 'git'
      ? await (await import('./git/fetch-git.ts')).fetchGit(address, options)
      : await (await import('./npm/fetch-npm.ts')).fetchNpm(address, options);
  try {
    (await import('./cache.ts')).rememberPin(fetched.pin, options);
    return openFetched(fetched);
  } catch (error) {
    fetched.tree.dispose();
    throw error;
  }
}
