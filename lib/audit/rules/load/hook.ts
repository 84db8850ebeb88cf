import { isMap } from '../../../core/is-map.ts';
import { nearest } from '../../../core/nearest.ts';
import { HOOK_EVENTS } from '../../../items/hook-events.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import { PLUGIN_MANIFEST } from '../../../items/plugin/find-parts.ts';
import { codeOf, scriptFaultsOf } from '../../hook-scripts.ts';
import { idleFaultsOf, matcherFaultOf } from '../../idle-hooks.ts';
import type { Context, Examples, Origin, Problem, Rule, SetProblem } from '../../rule.ts';
import {
  placeIn,
  SCOPE_SETTINGS,
  SCOPE_SETTINGS_FILES,
  type SettingsFile,
  settingsFilesOf,
} from '../../settings-files.ts';

const IN_PLUGIN = /^(?:hooks\/hooks|\.claude-plugin\/plugin)\.json$/;

/** A name that is near to none may be the event of a later client. */
function unknownEvent(event: string): Problem {
  const meant = nearest(event, HOOK_EVENTS);
  const issue = `The client has no event ${event}, so its hooks never run`;
  return meant
    ? { issue, fix: `Write ${meant}.` }
    : { issue, fix: 'Name an event that the client has.', severity: 'info' };
}

function entriesOf(list: unknown): [number, Record<string, unknown>][] {
  return Array.isArray(list) ? [...list.entries()].filter(([, entry]) => isMap(entry)) : [];
}

function shapeFaultOf({ hooks, matcher = '' }: Record<string, unknown>, event: string): Problem | undefined {
  if (!Array.isArray(hooks))
    return {
      issue: 'An entry has no "hooks" list, so the client does not run it',
      fix: 'Write it as { "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }.',
    };
  if (typeof matcher === 'string') return matcherFaultOf(matcher, event);
  return {
    issue: 'An entry has a "matcher" that is not text, so the client does not run it',
    fix: 'Write the matcher as text, such as "Edit|Write", or leave it out.',
  };
}

/** A manifest may name its files of hooks instead, and `load/plugin` says if it cannot be read. */
function fileFaultOf({ path, data, text }: SettingsFile): Problem | undefined {
  if (path === PLUGIN_MANIFEST || text.trim() === '') return undefined;
  if (!isMap(data))
    return {
      issue: 'The file is not a JSON object, so the client takes nothing from it',
      fix: 'Write it as { "hooks": { … } }, with no comments and no trailing commas.',
    };
  const mayLackHooks = SCOPE_SETTINGS.test(path) || 'modules' in data;
  if (isMap(data.hooks) || (data.hooks === undefined && mayLackHooks)) return undefined;
  return {
    issue: 'There is no map of events under "hooks", so the client loads no hook from this file',
    fix: 'Write it as { "hooks": { "PreToolUse": [ … ] } }, or delete a file that holds no hooks.',
  };
}

function* inSettings(file: SettingsFile, known: ReadonlySet<string>): Iterable<SetProblem> {
  const { hooks, version } = Object(file.data);
  // Cursor and Copilot number their files of hooks, and have other events.
  if (typeof version === 'number') return;
  const unread = fileFaultOf(file);
  if (unread) yield { ...unread, ...placeIn(file, ['hooks']), cause: unread.issue };
  if (!isMap(hooks)) return;
  for (const [event, groups] of Object.entries(hooks)) {
    if (!HOOK_EVENTS.has(event) && Array.isArray(groups) && groups.length > 0)
      yield { ...unknownEvent(event), ...placeIn(file, ['hooks', event]) };
    for (const [index, group] of entriesOf(groups)) {
      const fault = HOOK_EVENTS.has(event) ? shapeFaultOf(group, event) : undefined;
      if (fault) yield { ...fault, ...placeIn(file, ['hooks', event, index]) };
      for (const [at, hook] of entriesOf(group.hooks)) {
        for (const problem of [
          ...scriptFaultsOf(hook, event, file.origin, known),
          ...idleFaultsOf(hook, event, codeOf(hook, file.origin)),
        ])
          yield { ...problem, ...placeIn(file, ['hooks', event, index, 'hooks', at, 'command']) };
      }
    }
  }
}

/** Only a plugin has a file of hooks, and a scope may be offered as one. One that a scope's settings repeat is a spare copy. */
function unreadHooks(origin: Origin): SetProblem[] {
  const hasHooks = (file: string): boolean =>
    /"(?:PreToolUse|PostToolUse|SessionStart|Stop)"/.test(`${origin.read(file)}`);
  if (origin.layout !== 'scope' || ['.claude-plugin/', '../.claude-plugin/'].some(origin.exists)) return [];
  const path = ['hooks/hooks.json', 'hooks.json'].find(hasHooks);
  if (!path || SCOPE_SETTINGS_FILES.some((file) => origin.read(file)?.includes('"hooks"'))) return [];
  const issue = 'The client reads a hooks.json only in a plugin, so these hooks never run';
  return [{ item: { name: path, path, origin }, issue, fix: 'Move them under "hooks" in settings.json.' }];
}

export const rule: Rule = {
  id: 'load/hook',
  severity: 'medium',
  category: 'structure',
  summary:
    "A hook whose event is misspelt, whose file or entry has the wrong shape, or whose script is gone, not executable or sought in the wrong folder; one whose matcher fits no tool's name, that reads a variable or a field which the client does not give it, that answers in a form which the client ignores, or that exits 1 to block a call. Info: a timeout in milliseconds.",
  reason: 'The session goes on without it, so a guard that a person relies on does not run.',
  fix: 'Put the script back, correct its path, or remove the hook.',
  appliesTo: (item) => isCallable(item) || item.kind === 'hook',
  check({ document }: Item): Problem[] {
    const { hooks } = document.data;
    const unknown = isMap(hooks) ? Object.keys(hooks).filter((event) => !HOOK_EVENTS.has(event)) : [];
    return unknown.map((event) => ({
      ...unknownEvent(event),
      line: document.lineOf('hooks'),
      cause: `event ${event}`,
    }));
  },
  checkAll(items: readonly Item[], { origins }: Context): SetProblem[] {
    const known = new Set(items.flatMap(({ kind, name }) => (kind === 'hook' ? `hooks/${name}.sh` : [])));
    const files = origins.flatMap((origin) =>
      settingsFilesOf(origin, origin.layout === 'plugin' ? IN_PLUGIN : SCOPE_SETTINGS),
    );
    return [...files.flatMap((file) => [...inSettings(file, known)]), ...origins.flatMap(unreadHooks)];
  },
};

export const examples: Examples = {
  pass: {
    '.claude/settings.local.json':
      '{ "hooks": { "PreToolUse": [{ "hooks": [{ "type": "command", "command": "date" }] }] } }\n',
  },
  fail: {
    '.claude/settings.local.json':
      '{ "hooks": { "PreTooluse": [{ "hooks": [{ "type": "command", "command": "date" }] }] } }\n',
  },
};
