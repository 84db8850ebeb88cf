import { groupBy } from '../../../core/lists.ts';
import { textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable, KINDS } from '../../../items/kinds/kinds.ts';
import { encloses } from '../../context.ts';
import { shownPath } from '../../finding.ts';
import { areBothAskedFor } from '../../load-together.ts';
import { isLoadedInPlace, isShowpiece, rootOf } from '../../placement.ts';
import type { Context, Examples, Rule, SetProblem } from '../../rule.ts';
import { isOwnProject, weighTwins } from '../../weigh-twins.ts';

/** The client knows an agent by its `name`, and a skill by its folder. */
function keyOf(item: Item): string {
  return `${item.kind} ${(item.kind === 'agent' && textField(item, 'name')) || item.name}`;
}

/** From a plain folder, people install skills under the names that these give themselves. */
function giveOwnNames(a: Item, b: Item): boolean {
  const [first, second] = [textField(a, 'name'), textField(b, 'name')];
  return first !== undefined && second !== undefined && first !== second;
}

function* namesakes(items: readonly Item[], context: Context): Iterable<SetProblem> {
  const first = new Map<string, Item>();
  for (const item of items) {
    // A plugin's items are named `plugin:item`, so they clash only among themselves. Plain folders are one pool.
    const origin = context.originOf(item);
    // A plugin may keep more skills than it loads, for its agents to read by their paths.
    if (origin?.layout === 'plugin' && !isLoadedInPlace(item, context)) continue;
    // Within a plugin, the client also puts an agent's subfolders before its name.
    const folders = origin?.layout === 'plugin' && item.kind === 'agent' ? item.path.replace(/[^/]*$/, '') : '';
    const key = `${keyOf(item)} ${origin?.layout === 'folder' ? '' : origin?.folder} ${folders}`;
    const here = `${key} ${origin?.folder} ${rootOf(item)}`;
    const other = first.get(here) ?? first.get(key);
    for (const place of [key, here]) if (!first.has(place)) first.set(place, item);
    if (!other) continue;
    const issue = `${shownPath(other, context)} is also the ${keyOf(item)}, and only one of them can be used`;
    const isAskedFor = areBothAskedFor(item, other, context);
    const { cause, severity } = weighTwins(item, other, context);
    // A collection that tells its items apart by their folders has made one choice, however many names it repeats.
    const isByFolder = !isAskedFor && origin?.layout === 'folder' && item.document.body !== other.document.body;
    if (isByFolder && giveOwnNames(item, other)) continue;
    const line = item.document.lineOf('name');
    yield {
      item,
      line,
      issue,
      cause: isByFolder ? `namesakes in ${origin.shownAs}` : cause,
      severity: isAskedFor ? undefined : severity,
    };
  }
}

function* shadowed(items: readonly Item[], context: Context): Iterable<SetProblem> {
  const scopeOf = (item: Item): string | undefined => context.originOf(item)?.scope;
  const audited = new Set(items.filter(scopeOf));
  if (audited.size === 0) return;
  const loaded = [...audited, ...(context.neighbours?.() ?? [])];
  const users = new Map(loaded.filter((item) => scopeOf(item) === 'user').map((item) => [keyOf(item), item]));
  for (const ours of loaded.filter((item) => scopeOf(item) === 'project')) {
    const personal = users.get(keyOf(ours));
    // The same text in both scopes is what installing it in both gives, and nothing is lost by it.
    if (!personal || personal.document.text === ours.document.text) continue;
    const [winner, loser] = KINDS[ours.kind].loading?.winningScope === 'project' ? [ours, personal] : [personal, ours];
    const item = audited.has(loser) ? loser : winner;
    if (!audited.has(item)) continue;
    const other = item === loser ? winner : loser;
    const verb = item === loser ? 'is shadowed by' : 'shadows';
    const issue = `This ${item.kind} ${verb} the ${scopeOf(other)}'s of the same name, ${shownPath(other, context)}`;
    yield { item, line: item.document.lineOf('name'), issue };
  }
}

/** In a monorepo, the client takes the item that is nearest to the working folder. */
function* shadowsAbove(items: readonly Item[], context: Context): Iterable<SetProblem> {
  const inProjects = items.filter((item) => context.originOf(item)?.scope === 'project');
  if (inProjects.length === 0) return;
  const loaded = groupBy([...inProjects, ...(context.neighbours?.() ?? [])], keyOf);
  for (const item of inProjects) {
    const isHidden = (other: Item): boolean =>
      encloses(context.originOf(other), context.originOf(item)) && other.document.text !== item.document.text;
    const hidden = loaded.get(keyOf(item))?.find(isHidden);
    if (!hidden || isShowpiece(item, context)) continue;
    const issue = `In its package, this ${item.kind} shadows the one of the same name above it, ${shownPath(hidden, context)}`;
    yield {
      item,
      line: item.document.lineOf('name'),
      issue,
      severity: isOwnProject(item, hidden, context) ? 'info' : undefined,
    };
  }
}

export const rule: Rule = {
  id: 'load/duplicate',
  severity: 'medium',
  category: 'consistency',
  summary: 'Two items with one name; one shadowed by a different item in another scope.',
  reason:
    "The client silently keeps one. A project's agent beats the user's, the user's skill beats the project's, and a package's item beats its repository's.",
  fix: 'Rename or remove one of them.',
  appliesTo: isCallable,
  *checkAll(items: readonly Item[], context: Context): Iterable<SetProblem> {
    if (context.atGate) return;
    yield* namesakes(items, context);
    yield* shadowed(items, context);
    yield* shadowsAbove(items, context);
  },
};

export const examples: Examples = {
  pass: {
    'agents/notes.md': '---\nname: notes\ndescription: Use when releasing.\ntools: Read\n---\n\nWrite the notes.\n',
    'agents/minutes.md':
      '---\nname: minutes\ndescription: Use when a meeting ends.\ntools: Read\n---\n\nList decisions.\n',
  },
  fail: {
    'agents/notes.md': '---\nname: notes\ndescription: Use when releasing.\ntools: Read\n---\n\nWrite the notes.\n',
    'agents/minutes.md':
      '---\nname: notes\ndescription: Use when a meeting ends.\ntools: Read\n---\n\nList decisions.\n',
  },
};
