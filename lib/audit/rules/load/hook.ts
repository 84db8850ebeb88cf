import { isMap } from '../../../core/is-map.ts';
import { nearest } from '../../../core/nearest.ts';
import { HOOK_EVENTS } from '../../../items/hook-events.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import { parseShell, spelled } from '../../../syntax/shell.ts';
import { isTemplate } from '../../placement.ts';
import type { Context, Examples, Origin, Problem, Rule, SetProblem } from '../../rule.ts';
import {
  isForAMac,
  isGone,
  isInAnotherHome,
  ownFileOf,
  placeIn,
  type SettingsFile,
  settingsFilesOf,
  startedBy,
} from '../../settings-files.ts';

const IN_SCOPE = /^settings(?:\.local)?\.json$/;
const IN_PLUGIN = /^(?:hooks\/hooks|\.claude-plugin\/plugin)\.json$/;
const IN_HOME = /^(?:~|\$\{?HOME\}?|\/(?:Users|home)\/[^/]+)\//;
/** The command allows for a missing file, or moves to a folder of its own first. */
const TOLERANT = /\|\||\[ |\b(?:test|cd|if) /;

/** A name that is near to none may be the event of a later client. */
function unknownEvent(event: string): Problem {
  const meant = nearest(event, HOOK_EVENTS);
  const issue = `The client has no event ${event}, so its hooks never run`;
  return meant
    ? { issue, fix: `Write ${meant}.` }
    : { issue, fix: 'Name an event that the client has.', severity: 'info' };
}

/** The words of each command that a hook runs. */
function commandsOf({ command, args }: Record<string, unknown>): string[][] {
  if (typeof command !== 'string' || TOLERANT.test(command)) return [];
  if (Array.isArray(args)) return [[command, ...args.map(String)]];
  return parseShell(command)
    .flat()
    .map(({ words }) => words.map(spelled).filter((word) => !/^\w+=/.test(word)));
}

/** The steps of a path after the home folder, or nothing for a path that starts elsewhere. */
function stepsFromHome(script: string): string[] | undefined {
  return IN_HOME.test(script) ? script.replace(IN_HOME, '').split('/') : undefined;
}

/** The settings are a template, or come with the script that will be put in the home. `known` are the scripts that the audit has read, each as `hooks/NAME.sh`. */
function awaitsSetUp(script: string, origin: Origin, known: ReadonlySet<string>): boolean {
  const steps = stepsFromHome(script);
  if (!steps || origin.scope === 'user') return false;
  // A file's name alone could be that of any script.
  const ends = steps.slice(1, steps[0] === '.claude' ? undefined : -1).map((_, at) => steps.slice(at + 1).join('/'));
  // In a project, a script that is named by its way from one person's home is gone for everyone else.
  if (isInAnotherHome(script, origin) && steps[0] !== '.claude' && steps[0] !== 'dotfiles') return false;
  const isBrought = (end: string): boolean =>
    known.has(end) || ['', '../', '../scripts/'].some((folder) => origin.exists(folder + end));
  return isTemplate(origin) || ends.some(isBrought);
}

function goneScript(script: string, event: string, origin: Origin): Problem {
  if (isInAnotherHome(script, origin))
    return {
      issue: `A ${event} hook runs ${script}, a path that works only on the machine where it was written`,
      fix: 'Start the path from $CLAUDE_PROJECT_DIR, $CLAUDE_PLUGIN_ROOT or $HOME.',
      cause: `paths of another machine in ${origin.shownAs}`,
    };
  const steps = stepsFromHome(script);
  return {
    issue: `A ${event} hook runs ${script}, which is not there`,
    // Scripts that are missing from one folder of the home were left out by one step of setting up.
    cause: steps ? `gone from ~/${steps[0]}` : `gone ${script}`,
  };
}

function entriesOf(list: unknown): [number, Record<string, unknown>][] {
  return Array.isArray(list) ? [...list.entries()].filter(([, entry]) => isMap(entry)) : [];
}

function* inHook(
  hook: Record<string, unknown>,
  event: string,
  origin: Origin,
  known: ReadonlySet<string>,
): Iterable<Problem> {
  const commands = commandsOf(hook);
  for (const script of commands.flatMap(startedBy).filter((word) => isGone(word, origin)))
    yield {
      ...goneScript(script, event, origin),
      severity: awaitsSetUp(script, origin, known) || isForAMac(script, origin) ? 'info' : undefined,
    };
  // The script may be given its run bit by the command before it.
  const [program = ''] = commands[0] ?? [];
  const file = ownFileOf(program, origin);
  if (file !== undefined && origin.lacksRunBit(file))
    yield {
      issue: `A ${event} hook runs ${program}, which is not executable`,
      fix: 'Run `chmod +x` on the script, and commit its mode.',
      cause: `hooks with no run bit in ${origin.shownAs}`,
    };
}

function shapeFaultOf({ hooks, matcher = '' }: Record<string, unknown>): Problem | undefined {
  if (!Array.isArray(hooks))
    return {
      issue: 'An entry has no "hooks" list, so the client does not run it',
      fix: 'Write it as { "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }.',
    };
  if (typeof matcher === 'string') return undefined;
  return {
    issue: 'An entry has a "matcher" that is not text, so the client does not run it',
    fix: 'Write the matcher as text, such as "Edit|Write", or leave it out.',
  };
}

function* inSettings(file: SettingsFile, known: ReadonlySet<string>): Iterable<SetProblem> {
  const { hooks, version } = Object(file.data);
  // Cursor and Copilot number their files of hooks, and have other events.
  if (!isMap(hooks) || typeof version === 'number') return;
  for (const [event, groups] of Object.entries(hooks)) {
    if (!HOOK_EVENTS.has(event) && Array.isArray(groups))
      yield { ...unknownEvent(event), ...placeIn(file, ['hooks', event]) };
    for (const [index, group] of entriesOf(groups)) {
      const fault = HOOK_EVENTS.has(event) ? shapeFaultOf(group) : undefined;
      if (fault) yield { ...fault, ...placeIn(file, ['hooks', event, index]) };
      for (const [at, hook] of entriesOf(group.hooks)) {
        for (const problem of inHook(hook, event, file.origin, known))
          yield { ...problem, ...placeIn(file, ['hooks', event, index, 'hooks', at, 'command']) };
      }
    }
  }
}

export const rule: Rule = {
  id: 'load/hook',
  severity: 'medium',
  category: 'structure',
  summary:
    'A hook whose event is misspelt, whose entry has the wrong shape, or whose script is gone or not executable.',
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
    return origins
      .filter(({ layout }) => layout === 'scope' || layout === 'plugin')
      .flatMap((origin) => settingsFilesOf(origin, origin.layout === 'scope' ? IN_SCOPE : IN_PLUGIN))
      .flatMap((file) => [...inSettings(file, known)]);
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
