import { clipped, firstFew } from '../../../core/shorten.ts';
import type { Item } from '../../../items/item.ts';
import { FILE_TOOL, whyDead } from '../../dead-permissions.ts';
import { covers, type PermissionRule, permissionsIn } from '../../permission-rules.ts';
import type { Context, Examples, Rule, SetProblem } from '../../rule.ts';
import { inProject, placeIn, type SettingsFile, scopeSettingsOf } from '../../settings-files.ts';

function liveRules(files: readonly SettingsFile[], list: 'ask' | 'deny'): PermissionRule[] {
  return files.flatMap((file) => permissionsIn(file, list)).filter((rule) => !whyDead(rule));
}

/** In a project's settings, `/etc/**` is the project's own `etc`. */
function namesProjectsFolder({ tool, pattern = '' }: PermissionRule, { origin }: SettingsFile): boolean {
  const [, folder] = (FILE_TOOL.test(tool) && /^\/(\w+\/)[^{]*$/.exec(pattern)) || [];
  return folder !== undefined && origin.scope !== 'user' && origin.exists(inProject(folder, origin));
}

function spelled({ tool, pattern }: PermissionRule): string {
  return pattern === undefined ? tool : `${tool}(${pattern})`;
}

function deadRulesIn(file: SettingsFile, list: 'ask' | 'deny', inForce: readonly PermissionRule[]): SetProblem[] {
  return permissionsIn(file, list).flatMap((rule, at) => {
    const dead = whyDead(rule);
    if (!dead || namesProjectsFolder(rule, file)) return [];
    const { because, meant } = dead;
    if (meant.length > 0 && meant.every((one) => inForce.some((other) => covers(other, one)))) return [];
    return {
      ...placeIn(file, ['permissions', list, at]),
      issue: `The ${list} rule ${clipped(rule.written, 80)} does not hold, because ${because}`,
      fix: meant.length > 0 ? `Change it to ${firstFew(meant.map(spelled))}.` : undefined,
      cause: because,
    };
  });
}

export const rule: Rule = {
  id: 'load/permission',
  severity: 'medium',
  category: 'structure',
  summary:
    'A `deny` or `ask` rule that does not fit the calls it is meant for, such as `Write(.env)`, `Bash(curl:* | sh)` or `Read(/etc/passwd)`, unless another rule covers them.',
  reason: 'The client makes the call, while the person believes that it cannot.',
  fix: 'Name a tool and put a pattern in brackets after it, as in Bash(rm *) or Read(.env).',
  appliesTo: () => false,
  checkAll: (_: readonly Item[], { origins }: Context) =>
    origins.map(scopeSettingsOf).flatMap((files) => {
      const denied = liveRules(files, 'deny');
      const asked = [...denied, ...liveRules(files, 'ask')];
      return files.flatMap((file) => [...deadRulesIn(file, 'deny', denied), ...deadRulesIn(file, 'ask', asked)]);
    }),
};

export const examples: Examples = {
  pass: { '.claude/settings.json': '{ "permissions": { "deny": ["Edit(migrations/**)"] } }\n' },
  fail: { '.claude/settings.json': '{ "permissions": { "deny": ["Write(migrations/**)"] } }\n' },
};
