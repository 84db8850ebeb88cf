import { dirname, isAbsolute, join } from 'node:path/posix';
import { groupBy } from '../../../core/lists.ts';
import type { Item } from '../../../items/item.ts';
import { isInOtherClientsFolder } from '../../other-clients.ts';
import { ARCHIVE } from '../../placement.ts';
import type { Context, Examples, Origin, Problem, Rule, SetProblem } from '../../rule.ts';

/** Other installers keep a skill in `.agents/skills`, and link to it from each client's folder. */
const TO_SHARED_SKILLS = /\.\.\/\.agents\/skills\//;
/** So many dead links in one folder were made by a script. */
const MANY = 3;

function topFolderOf(path: string): string {
  return path.split('/', 1)[0] ?? '';
}

/** What is said of each link that cannot be followed, by its path. */
function deadLinksIn(origin: Origin): Map<string, Partial<Problem>> {
  const links = origin.unreadable.flatMap(({ path, broken }) => {
    const target = origin.linkAt(path);
    return target === undefined ? [] : { path, target, broken };
  });
  const byFolder = groupBy(links, ({ path }) => topFolderOf(path));
  const weigh = (path: string, target: string, mayBeItem: boolean = false): Partial<Problem> => {
    const end = isAbsolute(target) ? undefined : join(dirname(path), target);
    const leftOut = end && origin.leftOut(end);
    if (leftOut === 'submodule')
      return { severity: 'info', fix: 'Run `git submodule update --init`, and audit again.' };
    if (end && /(?<![^/])node_modules\//.test(end) && !origin.exists(end.replace(/(?<=node_modules\/).*/, '')))
      return { severity: 'info', fix: "Install the project's packages, and audit again." };
    const fix = 'Replace the link with what it should lead to, or remove it.';
    // A copy of a person's `~/.claude` has such links, and they work once it is in place.
    const isInHome = origin.scope === undefined && end?.startsWith('../.agents/skills/');
    // A link to a folder above it leads only to what has been audited.
    const leadsUp = end !== undefined && (end === '.' || path.startsWith(join(end, '/')));
    if (isInHome || ((leftOut || leadsUp || ARCHIVE.test(path)) && !mayBeItem)) return { fix, severity: 'info' };
    const folder = topFolderOf(path);
    // Links that a tool has made break together, when they or the items that they lead to move.
    const isStale =
      isInOtherClientsFolder(path) || TO_SHARED_SKILLS.test(target) || (byFolder.get(folder)?.length ?? 0) >= MANY;
    return isStale ? { fix, severity: 'medium', cause: `stale links in ${origin.shownAs} ${folder}` } : { fix };
  };
  return new Map(links.map(({ path, target, broken }) => [path, weigh(path, target, broken)]));
}

export const rule: Rule = {
  id: 'load/unreadable',
  severity: 'high',
  category: 'structure',
  summary:
    'A file that cannot be read, is binary or is past a limit; a link that loops or leads nowhere. ' +
    'WARN where it may be no item at all, or is one of the links that a client, an installer or a script made. ' +
    'Info: a link into a submodule that is not checked out or packages that are not installed, or from a copy of a home to its `.agents/skills`.',
  reason: 'No other rule can vouch for what was not read.',
  fix: 'Put a readable text file in its place, or remove it.',
  appliesTo: () => true,
  *checkAll(_: readonly Item[], { origins }: Context): Iterable<SetProblem> {
    for (const origin of origins) {
      const links = deadLinksIn(origin);
      for (const { path, name = path, reason, broken, line, fix } of origin.unreadable) {
        const severity = broken ? undefined : 'medium';
        yield {
          item: { name, path, origin },
          line,
          issue: `Not audited: ${reason}`,
          fix,
          severity,
          ...links.get(path),
        };
      }
    }
  },
};

export const examples: Examples = {
  pass: {
    'agents/notes.md': '---\nname: notes\ndescription: Use when releasing.\ntools: Read\n---\n\nWrite the notes.\n',
  },
  fail: { 'agents/notes.md': 'PK\u0003\u0004\u0000\u0000\n' },
};
