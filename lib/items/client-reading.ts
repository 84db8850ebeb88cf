import { isMap } from '../core/is-map.ts';
import { parseYaml } from '../syntax/frontmatter/real-yaml.ts';

/**
 * How Claude Code 2.1 reads frontmatter, worked out by giving it several hundred files. The tests in
 * `test/real/client` hold this model to the real thing.
 */

type Fields = Record<string, unknown>;

const ONE_LINE_FIELD = /^([a-zA-Z_-]+):[ \t]+(\S.*)$/;
const SPECIAL = /[{}[\]*&#!|>%@`]|: /;
const FILE = 'frontmatter';

/** What the client's YAML parser makes of a block. It is stricter than ours about a few bytes. */
export function parseAsClient(lines: readonly string[]): Fields | undefined {
  if (lines.some((line) => /[\0\r]/.test(line))) return undefined;
  try {
    return parseYaml(lines, FILE, { keepText: false }).data;
  } catch {
    return undefined;
  }
}

function isQuoted(value: string): boolean {
  return /^(?:".*"|'.*')$/.test(value.trimEnd());
}

function quoteValue(line: string): string {
  const [, key, value = ''] = ONE_LINE_FIELD.exec(line) ?? [];
  if (key === undefined || isQuoted(value) || !(SPECIAL.test(value) || value.startsWith(','))) return line;
  const isWhole = /^["'[]/.test(value) && parseAsClient([line]) !== undefined;
  return isWhole ? line : `${key}: ${JSON.stringify(value)}`;
}

function repeatsKey(lines: readonly string[]): boolean {
  const keys = lines.flatMap((line) => /^[\w-]+:/.exec(line) ?? []);
  return new Set(keys).size < keys.length;
}

/** With CRLF the client forgives less: a colon in a sentence, and only among other plain lines. */
function isForgivenWithCrlf(line: string): boolean {
  const [, , value = ''] = ONE_LINE_FIELD.exec(line) ?? [];
  if (isQuoted(value) || value === '*') return true;
  return !/^[&!|>#{"']|^\*(?!\*)| #/.test(value) && (!value.startsWith('[') || parseAsClient([line]) !== undefined);
}

/**
 * The fields that the client takes from the lines between the marks, or nothing if it gives up. When they are not
 * YAML it tries once more, with each one-line value that holds a special character in quotes. That second try breaks
 * block scalars, and makes a comment part of its value.
 */
export function readAsClient(lines: readonly string[], crlf: boolean): Fields | undefined {
  const fields = parseAsClient(lines);
  if (fields) return fields;
  const quoted = crlf && (repeatsKey(lines) || !lines.every(isForgivenWithCrlf)) ? lines : lines.map(quoteValue);
  return parseAsClient(quoted.map((line) => line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length))));
}

/** With CRLF the client also forgives a value in brackets, such as `argument-hint: [file] [flags]`. */
export function forgivesBrackets(lines: readonly string[]): boolean {
  const isBracketed = (line: string): boolean =>
    !line.includes(' #') && /^(?:\[.*\]$|\{.*\})/.test(ONE_LINE_FIELD.exec(line.trimEnd())?.[2] ?? '');
  const isForgiven = !repeatsKey(lines) && lines.every((line) => isBracketed(line) || isForgivenWithCrlf(line));
  return isForgiven && readAsClient(lines, false) !== undefined;
}

function isHook(hook: unknown): boolean {
  return isMap(hook) && typeof hook.type === 'string' && (hook.type !== 'command' || typeof hook.command === 'string');
}

/** The client drops an agent rather than run it without a guard that its author may have meant. */
export function refusesHooks(hooks: unknown): boolean {
  if (!hooks) return false;
  if (!isMap(hooks)) return true;
  const isGroup = (group: unknown): boolean => isMap(group) && Array.isArray(group.hooks) && group.hooks.every(isHook);
  const guards = [hooks.PreToolUse ?? [], hooks.PermissionRequest ?? []];
  return !guards.every((groups) => Array.isArray(groups) && groups.every(isGroup));
}

export function refusesName(name: string): boolean {
  return name.startsWith('-') || name.normalize('NFKC').includes(':') || name.length > 256;
}
