import { isPlainRelative } from '../../core/paths.ts';
import type { Pin } from '../../generated/lockfile.ts';
import { formatAddress, type GitAddress, withoutCredentials } from '../address.ts';
import { badPin, type Fetched, findTree, lastPin, notCached, storeTree, type TreeKey } from '../cache.ts';
import type { FetchOptions } from '../source.ts';
import { Clone } from './clone.ts';
import { extractCommit } from './extract-commit.ts';
import { type Resolved, refuseMovedTag, resolveRevision, unknownRef } from './resolve-revision.ts';

function keyOf({ url }: GitAddress, { commit, subdir }: Resolved): TreeKey {
  const repository = withoutCredentials(url);
  const name =
    repository
      .replace(/[/\\]?\.git$/, '')
      .split(/[/\\:]/)
      .at(-1) ?? '';
  return { source: `${repository}#:${subdir}`, revision: commit, name };
}

function pinOf(address: GitAddress, { commit, tag, subdir }: Resolved): Pin {
  const onlyKnownHere = address.revision.kind === 'page' && subdir;
  return {
    type: 'git',
    address: formatAddress(address),
    commit,
    ...(tag && { tag }),
    ...(onlyKnownHere && { subdir }),
  };
}

function resolvedBy({ commit = '', tag, subdir = '' }: Pin, address: GitAddress): Resolved {
  if (!/^[0-9a-f]{40,64}$/.test(commit)) throw badPin(formatAddress(address), 'commit');
  if (subdir && !isPlainRelative(subdir)) throw badPin(formatAddress(address), 'subfolder');
  return { commit, tag, subdir: address.revision.kind === 'page' ? subdir : address.subdir };
}

function fromCache(address: GitAddress, resolved: Resolved, options: FetchOptions): Fetched | undefined {
  const tree = findTree(keyOf(address, resolved), options);
  return tree && { pin: pinOf(address, resolved), tree, subdir: resolved.subdir };
}

async function fromRemote(
  clone: Clone,
  address: GitAddress,
  locked: Resolved | undefined,
  options: FetchOptions,
): Promise<Fetched> {
  const refs = await clone.listRefs();
  const wanted = locked ?? resolveRevision(address, clone.name, refs);
  const promised = locked ?? options.previous;
  if (promised && promised.tag === wanted.tag) refuseMovedTag(clone.name, promised, refs);
  const cached = fromCache(address, wanted, options);
  if (cached) return cached;

  const commit = await clone.fetch(wanted.commit, refs);
  if (!commit) throw unknownRef(clone.name, wanted.commit, refs);
  const resolved = { ...wanted, commit };
  const extract = (root: string): ReturnType<typeof extractCommit> => extractCommit(clone, commit, wanted.subdir, root);
  const key = keyOf(address, resolved);
  const tree = findTree(key, options) ?? (await storeTree(key, options, extract));
  return { pin: pinOf(address, resolved), tree, subdir: resolved.subdir };
}

export async function fetchGit(address: GitAddress, options: FetchOptions): Promise<Fetched> {
  const pin = options.pin ?? (options.offline ? lastPin('git', formatAddress(address), options) : undefined);
  const locked = pin && resolvedBy(pin, address);
  const cached = locked && fromCache(address, locked, options);
  if (cached) return cached;
  if (options.offline) throw notCached(formatAddress(address));
  const clone = new Clone(address.url, options);
  try {
    return await fromRemote(clone, address, locked, options);
  } finally {
    clone.remove();
  }
}
