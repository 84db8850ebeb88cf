import { parseShell, spelled } from '../syntax/shell.ts';
import { isTemplate } from './placement.ts';
import type { Origin, Problem } from './rule.ts';
import { isForAMac, isGone, isInAnotherHome, ownFileOf, startedBy } from './settings-files.ts';

const IN_HOME = /^(?:~|\$\{?HOME\}?|\/(?:Users|home)\/[^/]+)\//;
const IN_CLIENTS_HOME = /^(?:~|\$\{?HOME\}?)\/\.claude\/(.+)/;
const SCRIPT_PATH =
  /(?<![^\s=])[^\s*=;|&]{1,200}(?:\.(?:sh|[cm]?[jt]s|py|rb|pl|ps1)|(?<=(?:hooks|scripts|bin)\/[\w-]{1,60}))(?![^\s;)])/g;
/** A project's packages are meant to be the project's own. */
const RELATIVE = /^(?:\.\/|(?=[\w.-]+\/))(?!\.?\/?(?:\.?venv|node_modules)\/)([\w.][\w./-]*)$/;
/** The command allows for a missing file, or moves to a folder of its own first. */
const TOLERANT = /\|\||\[ |\b(?:test|cd|if) /;

/** The words of each command that a hook runs. */
function commandsOf({ command, args }: Record<string, unknown>): string[][] {
  if (typeof command !== 'string' || TOLERANT.test(command)) return [];
  if (Array.isArray(args)) return [[command, ...args.filter((arg) => typeof arg === 'string')]];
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

/** Installing a project's packages brings it. A plugin is installed without that step. */
function isInPackages(script: string, { layout }: Origin): boolean {
  return layout !== 'plugin' && /^(?:\$\{?CLAUDE_PROJECT_DIR\}?\/|\.\/)?(?:\.?venv|node_modules)\//.test(script);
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

/** A hook starts in the person's project, and only a plugin's is told where its plugin lies. */
function misrootedScript(script: string, event: string, origin: Origin): Problem[] {
  const [, own] = (origin.layout === 'plugin' && RELATIVE.exec(script)) || [];
  if (own && origin.exists(own))
    return [
      {
        issue: `A ${event} hook runs ${script}, which the client looks for in the project and not in the plugin`,
        fix: `Write \${CLAUDE_PLUGIN_ROOT}/${own}.`,
        cause: `hooks that miss the plugin ${origin.shownAs}`,
      },
    ];
  if (origin.layout !== 'scope' || !/^\$\{?CLAUDE_PLUGIN_ROOT\}?\//.test(script)) return [];
  return [
    {
      issue: `A ${event} hook runs ${script}, but the client sets that variable only for a plugin`,
      fix: 'Start the path from $CLAUDE_PROJECT_DIR or $HOME.',
      cause: `a plugin's paths in ${origin.shownAs}`,
    },
  ];
}

/** A script that a hook starts and that is gone, or may not be run. */
export function* scriptFaultsOf(
  hook: Record<string, unknown>,
  event: string,
  origin: Origin,
  known: ReadonlySet<string>,
): Iterable<Problem> {
  // Settings at the top of a repository are for a home that this machine does not have.
  const commands = origin.layout === 'folder' ? [] : commandsOf(hook);
  const scripts = commands.flatMap(startedBy);
  for (const script of scripts.filter((word) => isGone(word, origin)))
    yield {
      ...goneScript(script, event, origin),
      severity:
        awaitsSetUp(script, origin, known) || isForAMac(script, origin) || isInPackages(script, origin)
          ? 'info'
          : undefined,
    };
  // `${CLAUDE_PLUGIN_ROOT:-.}` has a path to fall back on.
  if (!JSON.stringify(hook).includes(':-')) yield* scripts.flatMap((script) => misrootedScript(script, event, origin));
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

/** A hook's command with the text of the scripts that it names, or nothing if one of them cannot be read here. */
export function codeOf({ command, args = [] }: Record<string, unknown>, origin: Origin): string | undefined {
  const line = [command, args]
    .flat()
    .filter((word) => typeof word === 'string')
    .join(' ');
  const scripts = (line.replace(/["']/g, '').match(SCRIPT_PATH) ?? []).map((script) => {
    const file =
      ownFileOf(script, origin) ?? (origin.layout === 'plugin' ? undefined : IN_CLIENTS_HOME.exec(script)?.[1]);
    return file && origin.read(file)?.toString();
  });
  return scripts.includes(undefined) ? undefined : [line, ...scripts].join('\n');
}
