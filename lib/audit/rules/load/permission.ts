import { clipped } from '../../../core/shorten.ts';
import type { Item } from '../../../items/item.ts';
import { correctCase } from '../../../items/tools.ts';
import { coversPattern, fitsCommand, type PermissionRule, permissionsIn } from '../../permission-rules.ts';
import type { Context, Examples, Rule, SetProblem } from '../../rule.ts';
import { placeIn, type SettingsFile, scopeSettingsOf } from '../../settings-files.ts';

// Claude Code 2.1.358 was seen to make the call that each of these rules was written to stop.

interface Fault {
  /** Why the rule does not hold. It is the same for every rule with this fault. */
  because: string;
  fix: string;
}

/** A file of real settings has far fewer, and each rule is compared with the others. */
const MOST_RULES = 500;
const LONGEST_RULE = 300;

/** For each tool whose paths the client does not check, the tools whose rules it checks instead. A denied read stops a write too. */
const CHECKED_AS: Record<string, readonly string[]> = {
  Write: ['Edit', 'Read'],
  MultiEdit: ['Edit', 'Read'],
  NotebookEdit: ['Edit', 'Read'],
  Glob: ['Read'],
  Grep: ['Read'],
};

function uncheckedPath({ tool, pattern }: PermissionRule, others: readonly PermissionRule[]): Fault | undefined {
  const checked = Object.hasOwn(CHECKED_AS, tool) ? CHECKED_AS[tool] : undefined;
  if (!checked || pattern === undefined) return undefined;
  if (others.some((other) => checked.includes(other.tool) && coversPattern(other, pattern))) return undefined;
  return {
    because: 'the client checks paths only against rules for Edit and Read',
    fix: `Write ${checked[0]}(${pattern}).`,
  };
}

function misreadPath({ tool, pattern = '' }: PermissionRule): Fault | undefined {
  if (tool !== 'Read' && tool !== 'Edit') return undefined;
  if (/^\/(?:Users|home|root|etc|usr|var|System)\//.test(pattern))
    return {
      because: 'a path with one slash in front starts from the settings, not from the root',
      fix: `Write ${tool}(/${pattern}).`,
    };
  if (/^\$\{?HOME\b/.test(pattern))
    return { because: 'the client fills in no variable in a path', fix: 'Write ~ for the home folder.' };
  if (/\{[^{}]*,/.test(pattern))
    return { because: 'the client does not expand braces in a path', fix: 'Write a rule for each path.' };
  return undefined;
}

/** A colon after the program, as in `rm:-rf *`, or a `:*` with more after it. A script's name, as in `npm run db:*`, has a real colon. */
const COLON_FOR_SPACE = /^[a-z][\w.-]+:(?!\*$)|^(?!.* run )[a-z][\w ./-]*:\*[ |,]/;
/** A `*` at the end of the last word, as in `rm -rf /*:*`, is one that people really type. */
const STAR_BEFORE_PREFIX = /^(?:\*|[\w-]+\*:|.*\*[ |].*\w).*:\*$|^[\w-]+\*:\*$/;

function misreadCommand({ tool, pattern = '' }: PermissionRule, others: readonly PermissionRule[]): Fault | undefined {
  const isMisread = tool === 'Bash' && (COLON_FOR_SPACE.test(pattern) || STAR_BEFORE_PREFIX.test(pattern));
  if (!isMisread) return undefined;
  const meant = pattern.replace(/:\*$/, ' *').replace(/(?<=^[\w.-]+):|:(?=\*)/g, ' ');
  if (others.some((other) => other.pattern !== pattern && fitsCommand(other, meant))) return undefined;
  return {
    because: 'the client takes ":*" for a wildcard only at the end of a rule that has no other "*"',
    fix: `Write a space for the colon, as in Bash(${meant.replace(/\* \*$/, '*')}).`,
  };
}

function misnamedTool({ written, tool }: PermissionRule): Fault | undefined {
  const right = correctCase(written);
  if (right) return { because: "a tool's name is case-sensitive", fix: `Write ${right}.` };
  const isTool = /^(?:\*|mcp__.*|(?!(?:Delete|Execute|Exec|Run|Shell)$)[A-Z][\w*]*|)$/.test(tool);
  if (isTool || /^(?:#|\/\/|_)/.test(written)) return undefined;
  return { because: 'it names no tool of the client', fix: 'Name the tool, as in Bash(rm *) or Read(.env).' };
}

function deadRulesIn(file: SettingsFile, list: 'ask' | 'deny', denied: readonly PermissionRule[]): SetProblem[] {
  const rules = permissionsIn(file, list).slice(0, MOST_RULES);
  const inForce = list === 'deny' ? denied : [...denied, ...rules];
  return rules.flatMap((rule, at) => {
    if (rule.written.length > LONGEST_RULE) return [];
    const fault =
      uncheckedPath(rule, inForce) ?? misreadPath(rule) ?? misreadCommand(rule, inForce) ?? misnamedTool(rule);
    if (!fault) return [];
    return {
      ...placeIn(file, ['permissions', list, at]),
      issue: `The ${list} rule ${clipped(rule.written, 80)} does not hold, because ${fault.because}`,
      fix: fault.fix,
      cause: fault.because,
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
  fix: 'Write the rule in a form that the client checks.',
  appliesTo: () => false,
  checkAll: (_: readonly Item[], { origins }: Context) =>
    origins.map(scopeSettingsOf).flatMap((files) => {
      const denied = files.flatMap((file) => permissionsIn(file, 'deny').slice(0, MOST_RULES));
      return files.flatMap((file) => [...deadRulesIn(file, 'deny', denied), ...deadRulesIn(file, 'ask', denied)]);
    }),
};

export const examples: Examples = {
  pass: { '.claude/settings.json': '{ "permissions": { "deny": ["Edit(migrations/**)"] } }\n' },
  fail: { '.claude/settings.json': '{ "permissions": { "deny": ["Write(migrations/**)"] } }\n' },
};
