import ignore from 'ignore';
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

/** One list of a file of settings. An entry that is not text is read as an empty one, so that each keeps its place. */
export function permissionsIn({ data }: SettingsFile, list: 'allow' | 'ask' | 'deny'): PermissionRule[] {
  const entries: unknown = Object(Object(data).permissions)[list];
  return Array.isArray(entries)
    ? entries.map((entry) => readPermissionRule(typeof entry === 'string' ? entry : ''))
    : [];
}

function withoutQuoting(text: string): string {
  return text.replace(/["'{}\\]/g, '');
}

/** Whether a rule for Bash fits a command. It overlooks quoting, so it may say yes where the client would not. */
export function fitsCommand({ tool, pattern = '*' }: PermissionRule, command: string): boolean {
  if (tool !== 'Bash') return false;
  const [start = '', ...rest] = withoutQuoting(pattern.replace(/[: ]\*$/, '*')).split('*');
  const text = withoutQuoting(command);
  if (rest.length === 0) return start === text || start.startsWith(`${text} `);
  let at = text.startsWith(start) ? start.length : -1;
  for (const part of rest) if (at !== -1) at = text.includes(part, at) ? text.indexOf(part, at) + part.length : -1;
  return at !== -1;
}

/** Whether a rule for a file tool fits all that another pattern names. The client reads both as lines of a `.gitignore`. */
export function coversPattern({ pattern = '*' }: PermissionRule, other: string): boolean {
  const fromAnywhere = (glob: string): string => glob.replace(/^(?:[.~]?\/+|\*\*\/)+/, '');
  const sample = fromAnywhere(other).replace(/\*+|(?<=\/)$/g, 'x');
  return (
    pattern === other ||
    ignore({ allowRelativePaths: true })
      .add(fromAnywhere(pattern))
      .ignores(sample || 'x')
  );
}
