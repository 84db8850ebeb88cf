import { RegistryError } from '../core/errors.ts';
import type { Repository } from './repository.ts';

export interface Base {
  /** The name that it goes by. */
  ref: string;
  /** Where the change forks from it. */
  commit: string;
}

const REMOTES = ['upstream', 'origin'];
const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];

/** The base that a person named: any revision, or a branch that only a remote has. */
export function namedBase(repository: Repository, ref: string): Base {
  for (const candidate of [ref, ...REMOTES.map((remote) => `${remote}/${ref}`)]) {
    const commit = repository.git.ask(['rev-parse', '--verify', '-q', '--end-of-options', `${candidate}^{commit}`]);
    if (commit) return forkPoint(repository, candidate, [commit.trim()]);
  }
  throw missing(repository, `the base "${ref}" is not in this repository`);
}

/** Where HEAD left `branch`, or else the default branch. Of its local and remote copies, the nearest counts. */
export function findBase(repository: Repository, branch?: string): Base {
  const listing = repository.git.run(['for-each-ref', '--format=%(refname) %(symref)', 'refs/heads', 'refs/remotes']);
  const refs = new Map(listing.split('\n').map((line) => line.split(' ') as [string, string]));
  const defaults = REMOTES.flatMap((remote) => {
    const target = refs.get(`refs/remotes/${remote}/HEAD`)?.slice(`refs/remotes/${remote}/`.length);
    // A clone of a local checkout calls whatever was checked out there the default.
    return target && (target !== repository.branch || USUAL_NAMES.includes(target)) ? target : [];
  });
  for (const name of branch ? [branch] : [...defaults, ...USUAL_NAMES]) {
    const remote = REMOTES.map((each) => `refs/remotes/${each}/${name}`).filter((ref) => refs.has(ref));
    const local = [`refs/heads/${name}`].filter((ref) => refs.has(ref));
    const copies = name === repository.branch && remote.length > 0 ? remote : [...remote, ...local];
    if (copies.length > 0) return forkPoint(repository, name, copies);
  }
  throw missing(repository, branch ? `the base "${branch}" is not in this repository` : 'no default branch was found');
}

function forkPoint(repository: Repository, ref: string, tips: string[]): Base {
  const commit = repository.git.ask(['merge-base', repository.head, ...tips])?.trim();
  if (commit) return { ref, commit };
  throw missing(repository, `HEAD shares no history with "${ref}"`);
}

export function shallowClone(what: string): RegistryError {
  const hint = 'Run `git fetch --unshallow`, and fetch the base branch. In GitHub Actions set `fetch-depth: 0`.';
  return new RegistryError('shallow-clone', `${what}: the clone is shallow`, { hint });
}

function missing(repository: Repository, what: string): RegistryError {
  if (repository.shallow) return shallowClone(what);
  return new RegistryError('no-base', what, { hint: 'Name the commit or branch to compare with: --base REF.' });
}
