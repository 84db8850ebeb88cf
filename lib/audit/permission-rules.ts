import ignore from 'ignore';
import { rememberedFor } from '../core/remembered.ts';
import { toolName } from '../items/tools.ts';
import type { SettingsFile } from './settings-files.ts';

/** An entry of `permissions` or of `allowed-tools`, such as `Bash(git push *)`. */
export interface PermissionRule {
  written: string;
  tool: string;
  /** What stands between its brackets. A rule for every call of its tool has none. */
  pattern?: string;
}

export function readPermissionRule(written: string): PermissionRule {
  const tool = toolName(written);
  const pattern = written.slice(tool.length + 1, -1);
  return { written, tool, pattern: pattern === '' || pattern === '*' ? undefined : pattern };
}

/** Real settings stay far below these, and each rule is compared with the others. */
const MOST_RULES = 1000;
const LONGEST_RULE = 300;

/** One list of a file of settings. An entry that is not text, or is too long, is read as an empty one, so that each keeps its place. */
export function permissionsIn({ data }: SettingsFile, list: 'allow' | 'ask' | 'deny'): PermissionRule[] {
  const entries: unknown = Object(Object(data).permissions)[list];
  return (Array.isArray(entries) ? entries.slice(0, MOST_RULES) : []).map((entry) =>
    readPermissionRule(typeof entry === 'string' && entry.length <= LONGEST_RULE ? entry : ''),
  );
}

function withoutQuoting(text: string): string {
  return text.replace(/["'{}\\]/g, '');
}

/** Whether a rule for Bash fits a command. It overlooks quoting, so it may say yes where the client would not. */
export function fitsCommand({ tool, pattern = '*' }: PermissionRule, command: string): boolean {
  if (tool !== 'Bash') return false;
  const [start = '', ...rest] = withoutQuoting(pattern.replace(/[: ]\*$/, '*')).split('*');
  const text = withoutQuoting(command);
  if (rest.length === 0) return start === text;
  let at = text.startsWith(start) ? start.length : -1;
  for (const part of rest) if (at !== -1) at = text.includes(part, at) ? text.indexOf(part, at) + part.length : -1;
  return at !== -1;
}

/** Where a path starts: in the home folder, at the machine's root, or else in the project. */
const ROOT = /^(?:~\/|\/\/|)/;

/** The client reads a rule's path as a line of a `.gitignore`. */
const matcherOf = rememberedFor(({ pattern = '' }: PermissionRule) =>
  ignore({ allowRelativePaths: true }).add(pattern.replace(/^(?:~\/|\/\/)/, '/').replace(/^\.\//, '')),
);

function coversPath(rule: PermissionRule, pattern: string): boolean {
  const isEverywhere = rule.pattern?.startsWith('//**') === true;
  if (!isEverywhere && ROOT.exec(rule.pattern ?? '')?.[0] !== ROOT.exec(pattern)?.[0]) return false;
  const sample = pattern.replace(/^[.~]?\/+/, '').replace(/\*+|(?<=\/)$/g, 'x');
  return matcherOf(rule).ignores(sample || 'x');
}

/** Whether one rule stops all the calls that another would. A path that may not be read may not be edited either. */
export function covers(rule: PermissionRule, { tool, pattern }: PermissionRule): boolean {
  if (rule.tool === tool && (rule.pattern === undefined || rule.pattern === pattern)) return true;
  if (pattern === undefined || rule.pattern === undefined) return false;
  if (tool === 'Bash') return fitsCommand(rule, pattern);
  return (rule.tool === tool || (rule.tool === 'Read' && tool === 'Edit')) && coversPath(rule, pattern);
}
