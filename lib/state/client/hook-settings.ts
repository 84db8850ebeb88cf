import { createScanner } from 'jsonc-parser';
import { RegistryError } from '../../core/errors.ts';
import { isMap } from '../../core/is-map.ts';
import { STATE } from '../../core/scope.ts';
import { lineAt } from '../../core/text.ts';
import { appendMembers, inline, member, removeMember, replaceValue } from '../edit-jsonc.ts';
import { type JsonPath, lineOfPath, parseJsonc } from '../jsonc.ts';

export const HOOKS_FOLDER = `${STATE}/hooks`;
export const HOOK_PROGRAM = `${HOOKS_FOLDER}/hook.cjs`;
export const EMPTY_SETTINGS = '{}\n';

export const HOOKS = [
  { name: 'drift', event: 'SessionStart', matcher: undefined },
  { name: 'overlap', event: 'PostToolUse', matcher: 'Agent|Task|Skill' },
] as const;

type HookEntry = (typeof HOOKS)[number];

const TIMEOUT_SECONDS = 10;
const CODE = 'bad-settings';

/** The offset of the first comment or trailing comma. */
function firstLiberty(text: string): number | undefined {
  const scanner = createScanner(text);
  let comma: number | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    if (first === '/') return scanner.getTokenOffset();
    if (comma !== undefined && '}]'.includes(first)) return comma;
    if (first.trim()) comma = first === ',' ? scanner.getTokenOffset() : undefined;
  }
  return undefined;
}

/** As strict as the client, which takes a BOM but drops the whole file for a comment or a trailing comma. */
function checkSettings(text: string, file: string): void {
  const settings = parseJsonc(text, file, CODE);
  const liberty = firstLiberty(text);
  if (liberty !== undefined) {
    throw new RegistryError(CODE, 'Claude Code ignores settings that have a comment or a trailing comma', {
      file,
      line: lineAt(text, liberty),
      hint: 'Take it out, and run the command again. The file was left as it is.',
    });
  }
  const expect = (isRight: boolean, at: JsonPath, what: string): void => {
    const details = { file, line: lineOfPath(text, at), hint: 'Mend that line. The file was left as it is.' };
    if (!isRight) throw new RegistryError(CODE, `${at.join('.') || 'the whole'} should be ${what}`, details);
  };
  expect(isMap(settings), [], 'an object');
  const { hooks = {} } = Object(settings);
  expect(isMap(hooks), ['hooks'], 'an object');
  for (const { event } of HOOKS) expect(!(event in hooks) || Array.isArray(hooks[event]), ['hooks', event], 'a list');
}

function valueAt(text: string, path: JsonPath): unknown {
  return path.reduce<unknown>((value, key) => Object(value)[key], JSON.parse(text.trim()));
}

/** Where our hook is, even if a person has moved it among their own. */
function locate(text: string, { name, event }: HookEntry): JsonPath | undefined {
  const isOurs = (hook: unknown): boolean =>
    ['"', "'"].some((quote) => String(Object(hook).command).includes(`${HOOK_PROGRAM}${quote} ${name}`));
  const groups = (valueAt(text, ['hooks', event]) ?? []) as unknown[];
  for (const [group, { hooks }] of groups.map(Object).entries()) {
    const at = Array.isArray(hooks) ? hooks.findIndex(isOurs) : -1;
    if (at !== -1) return ['hooks', event, group, 'hooks', at];
  }
  return undefined;
}

interface HookGroup {
  matcher: string | undefined;
  hooks: [{ type: 'command'; command: string; timeout: number }];
}

/** One hook as the client's settings and a plugin's `hooks.json` both list it. */
export function hookGroup({ name, matcher }: HookEntry, program: string): HookGroup {
  // A teammate's clone has a project's settings but not the program, and must not be nagged for that.
  const command = `node ${program} ${name} 2>/dev/null || true`;
  return { matcher, hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] };
}

function withHook(text: string, entry: HookEntry, program: string): string {
  const { event } = entry;
  const group = hookGroup(entry, program);
  const present = locate(text, entry);
  if (present) return replaceValue(text, [...present, 'command'], group.hooks[0].command);
  let edited = valueAt(text, ['hooks']) ? text : appendMembers(text, [], [member('hooks', {})]);
  if (!valueAt(edited, ['hooks', event])) edited = appendMembers(edited, ['hooks'], [member(event, [])]);
  return appendMembers(edited, ['hooks', event], [inline(group)]);
}

/** Takes along the group, the event and `hooks` itself, as far as they hold nothing else. */
function withoutHook(text: string, entry: HookEntry): string {
  let path = locate(text, entry);
  if (!path) return text;
  const isAlone = (at: JsonPath): boolean => Object.keys(Object(valueAt(text, at.slice(0, -1)))).length === 1;
  if (isAlone(path)) path = path.slice(0, 3);
  while (path.length > 1 && isAlone(path)) path = path.slice(0, -1);
  return withoutHook(removeMember(text, path), entry);
}

/** The text of a `settings.json` with our hooks in it. `program` is the hooks' program, as a shell word. */
export function withHooks(text: string, program: string, file: string): string {
  checkSettings(text, file);
  return HOOKS.reduce((edited, entry) => withHook(edited, entry, program), text.trim() ? text : EMPTY_SETTINGS);
}

export function withoutHooks(text: string, file: string): string {
  checkSettings(text, file);
  return text.trim() ? HOOKS.reduce(withoutHook, text) : text;
}
