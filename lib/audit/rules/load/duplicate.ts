import { textField } from '../../../items/fields.ts';
import { type Item, isInstallable } from '../../../items/item.ts';
import { winningScope } from '../../../roster/siblings.ts';
import { shownPath } from '../../finding.ts';
import type { Context, Examples, Rule, SetProblem } from '../../rule.ts';

/** The client knows an agent by its `name`, and a skill by its folder. */
function keyOf(item: Item): string {
  return `${item.kind} ${(item.kind === 'agent' && textField(item, 'name')) || item.name}`;
}

function* namesakes(items: readonly Item[], context: Context): Iterable<SetProblem> {
  const first = new Map<string, Item>();
  for (const item of items) {
    // A plugin's items are named `plugin:item`, so they clash only among themselves. Plain folders are one pool.
    const origin = context.originOf(item);
    const key = `${keyOf(item)} ${origin?.layout === 'folder' ? '' : origin?.folder}`;
    const other = first.get(key);
    if (!other) first.set(key, item);
    else {
      const issue = `${shownPath(other, context)} is also the ${keyOf(item)}, and only one of them can be used`;
      yield { item, line: item.document.lineOf('name'), issue };
    }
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
    const [winner, loser] = winningScope(ours.kind) === 'project' ? [ours, personal] : [personal, ours];
    const item = audited.has(loser) ? loser : winner;
    if (!audited.has(item)) continue;
    const other = item === loser ? winner : loser;
    const verb = item === loser ? 'is shadowed by' : 'shadows';
    const issue = `This ${item.kind} ${verb} the ${scopeOf(other)}'s of the same name, ${shownPath(other, context)}`;
    yield { item, line: item.document.lineOf('name'), issue };
  }
}

export const rule: Rule = {
  id: 'load/duplicate',
  severity: 'medium',
  category: 'consistency',
  summary: 'Two items with one name; one shadowed by a different item in the other scope.',
  reason:
    "The client silently keeps one. A project's agent beats the user's, and the user's skill beats the project's.",
  fix: 'Rename or remove one of them.',
  appliesTo: isInstallable,
  *checkAll(items: readonly Item[], context: Context): Iterable<SetProblem> {
    if (context.atGate) return;
    yield* namesakes(items, context);
    yield* shadowed(items, context);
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
