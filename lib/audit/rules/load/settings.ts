import { isMap } from '../../../core/is-map.ts';
import type { Item } from '../../../items/item.ts';
import type { Context, Examples, Rule, SetProblem } from '../../rule.ts';
import { MODES, placeIn, type SettingsFile, scopeSettingsOf } from '../../settings-files.ts';

interface Shape {
  /** It follows "is not". */
  is: string;
  fits(value: unknown): boolean;
}

const MAP: Shape = { is: 'a map', fits: isMap };
const LIST: Shape = { is: 'a list', fits: Array.isArray };
const TEXT: Shape = { is: 'text', fits: (value) => typeof value === 'string' };
const SWITCH: Shape = { is: 'true or false', fits: (value) => typeof value === 'boolean' };

/** Claude Code 2.1.358 takes nothing from a file in which one of these has another shape. It forgives many other keys. */
const SHAPES: Record<string, Shape> = {
  permissions: MAP,
  'permissions.allow': LIST,
  'permissions.ask': LIST,
  'permissions.deny': LIST,
  'permissions.additionalDirectories': LIST,
  'permissions.defaultMode': {
    is: `one of ${MODES.join(', ')}`,
    fits: (value) => MODES.some((mode) => mode === value),
  },
  'permissions.disableBypassPermissionsMode': { is: '"disable"', fits: (value) => value === 'disable' },
  env: MAP,
  sandbox: MAP,
  enabledPlugins: {
    is: 'a map of names to true or false',
    fits: (value) => isMap(value) && !Object.values(value).some(TEXT.fits),
  },
  statusLine: { is: 'a map with "type": "command"', fits: (value) => isMap(value) && 'type' in value },
  model: TEXT,
  outputStyle: TEXT,
  cleanupPeriodDays: { is: 'a number', fits: (value) => typeof value === 'number' },
  alwaysThinkingEnabled: SWITCH,
  disableAllHooks: SWITCH,
  enableAllProjectMcpServers: SWITCH,
  includeCoAuthoredBy: SWITCH,
};

/** Keys that people write, and the one that they mean. */
const MEANT: Record<string, string> = {
  allow: 'allow',
  ask: 'ask',
  deny: 'deny',
  defaultMode: 'defaultMode',
  allowedTools: 'allow',
  disallowedTools: 'deny',
  'permissions.allowedTools': 'allow',
  'permissions.disallowedTools': 'deny',
};

function valueAt({ data }: SettingsFile, key: string): unknown {
  return key.split('.').reduce((holder, step) => (isMap(holder) ? holder[step] : undefined), data);
}

function refusalsOf(file: SettingsFile): SetProblem[] {
  return Object.entries(SHAPES).flatMap(([key, { is, fits }]) => {
    const value = valueAt(file, key);
    if (value === undefined || fits(value)) return [];
    return {
      ...placeIn(file, key.split('.')),
      issue: `"${key}" is not ${is}, so the client ignores the whole file`,
      cause: `refused ${file.origin.shownAs}/${file.path}`,
    };
  });
}

function misplacedIn(file: SettingsFile): SetProblem[] {
  return Object.entries(MEANT).flatMap(([key, meant]) => {
    const inForce = [valueAt(file, `permissions.${meant}`)].flat();
    const isLost = (entry: unknown): boolean => typeof entry === 'string' && entry !== '' && !inForce.includes(entry);
    if (![valueAt(file, key)].flat().some(isLost)) return [];
    return {
      ...placeIn(file, key.split('.')),
      issue: `The client ignores "${key}" in settings`,
      fix: `Write it as "permissions": { "${meant}": … }.`,
      cause: `misplaced in ${file.origin.shownAs}/${file.path}`,
    };
  });
}

export const rule: Rule = {
  id: 'load/settings',
  severity: 'medium',
  category: 'structure',
  summary:
    'A value that makes the client ignore a whole file of settings, such as an unknown `defaultMode`; permissions under a key that the client does not read.',
  reason: 'The rules that deny tools, and the hooks, are then not in force.',
  fix: 'Correct the value, or remove the key.',
  appliesTo: () => false,
  checkAll: (_: readonly Item[], { origins }: Context) =>
    origins.flatMap(scopeSettingsOf).flatMap((file) => [...refusalsOf(file), ...misplacedIn(file)]),
};

export const examples: Examples = {
  pass: { '.claude/settings.json': '{ "permissions": { "defaultMode": "acceptEdits", "deny": ["WebFetch"] } }\n' },
  fail: { '.claude/settings.json': '{ "permissions": { "defaultMode": "allowEdits", "deny": ["WebFetch"] } }\n' },
};
