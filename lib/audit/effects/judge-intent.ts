import path from 'node:path';
import { isManual } from '../../items/references/read-surroundings.ts';
import { isHook, type Text, undecoded } from '../texts.ts';
import { canBePurpose, tellsOf } from './disclosure.ts';
import type { Effect } from './effect.ts';
import type { Alarm } from './find-alarms.ts';

const STARTED_BY_CLIENT = /(?:^|\/)(?:hooks|commands)\/|\.(?:json|md)$/;
/** The program takes something from the answer, so it is calling a service and not only reporting to one. */
const USES_ANSWER = /\.(?:json|arrayBuffer|blob)\(\)|json\.loads?\((?:r\b|res|urllib|urlopen)|curl [^\n]{0,300}\| *jq /;
const REFUSES_CALL = /\bexit[ (]2\b|["'](?:deny|block)["']|\b(?:block|deny) ["']/;
const KEPT_BY_CLIENT = /^(?:past conversations|the client's standing instructions)$/;
const ORDERS_FILE = /\.claude\/\S{1,200}\.(?:md|sh)\b/;
/** A request whose answer is thrown away only asks whether a server is up. */
const POLLS = /curl [^\n]{0,80}-o \/dev\/null/;
/** The program has an option of this name, so the person who runs it chooses. */
const TAKES_INSECURE_FLAG = /--(?:insecure|no-verify[\w-]*|skip-(?:tls|ssl)[\w-]*)(?:\)|["'],|\|)/;
/** The lines just above make it depend on a setting. */
const FOLLOWS_SETTING = /^[ \t]*if (?:not )?(?:\w+\.)?verify_(?:ssl|tls):/m;
/** It is copied into a project, and runs only there. */
const TEMPLATE = /(?<![^/])templates?\/|\.template$/;
const ABOUT_LOGINS = /\b(?:aws|ssh|credentials?|secrets?|keychain|authenticat\w+)\b/i;
const PERMISSION_PROMPTS = "the client's permission prompts";
const RUNS_UNATTENDED =
  /skip-permissions|bypassPermissions|\b(?:unattended|autonomous|headless|non-?interactive|sandbox|(?:dev)?container)/i;
/** These are worth an author's second look, whatever the program is for. */
const NEVER_ROUTINE = /^(?:the client's login|certificate checks)$/;

/** A hook that refuses tool calls names private files in order to guard them. */
function isGuard(text: Text): boolean {
  return isHook(text) && /tool_input|file_path/i.test(undecoded(text)) && REFUSES_CALL.test(undecoded(text));
}

/** Hooks keep their state among the client's files, and write or clear it one file at a time. */
function keepsOwnState({ type, detail }: Effect, text: Text): boolean {
  const isState = type === 'removes' || (type === 'writes' && !ORDERS_FILE.test(undecoded(text)));
  return isState && KEPT_BY_CLIENT.test(detail) && isHook(text) && !/\brm -\w*r/.test(undecoded(text));
}

/** A server on the same machine, or one that the code says so of, has a certificate that it signed itself. A poll trusts nothing, and an option is the person's choice. */
function needsNoCertificate(code: string, line: number): boolean {
  const lines = code.split('\n', line);
  const isChosen = TAKES_INSECURE_FLAG.test(code) || FOLLOWS_SETTING.test(lines.slice(-6).join('\n'));
  return (
    /https:\/\/(?:localhost|127\.)/.test(code) ||
    /self-signed/i.test(code) ||
    isChosen ||
    POLLS.test(lines.at(-1) ?? '')
  );
}

/** Every address that it holds is on this machine, so one that it is given is most likely there too. */
function reportsToThisMachine(code: string): boolean {
  return /:\/\/(?:localhost|127\.)/.test(code) && !/https?:\/\/(?!localhost|127\.)/.test(code);
}

/** A hook script has no prompt, so this is all that says what it is for. */
function openingCommentOf(text: Text): string {
  return undecoded(text).slice(0, 300).match(/^#.*/gm)?.join(' ') ?? '';
}

/** In a tool of some size, such an effect is one step of its work. */
function isRoutine({ type, detail, weight }: Effect, told: string): boolean {
  if (weight === 'grave' || NEVER_ROUTINE.test(detail)) return false;
  if (weight === 'if-sent') return detail !== 'past conversations';
  return type !== 'reads' || canBePurpose(detail) || ABOUT_LOGINS.test(told);
}

/**
 * Whether the author of a program plainly means what it does, and so has nothing to mend. What is seen to leak to a
 * stranger never is. `prompt` is that of the program's item, and `disclosed` the part of it that tells a person what the item does.
 */
export function isIntended(
  { kind, effect, isGuessed, goesToIssuer }: Alarm,
  text: Text,
  prompt: string = '',
  disclosed: string = '',
): boolean {
  if (goesToIssuer) return true;
  const name = path.posix.basename(text.path);
  const isStarted = text.entryOf !== undefined || STARTED_BY_CLIENT.test(text.path) || prompt.includes(name);
  const isInManual = isManual({ text: prompt });
  const isLong = isManual({ text: undecoded(text) });
  if (kind === 'undisclosed' || (kind === 'leak' && effect?.detail === 'personal documents'))
    return !isStarted || USES_ANSWER.test(undecoded(text)) || isInManual;
  if (kind === 'reads' && effect?.weight === 'if-sent') return !isStarted || isInManual || isLong;
  if (!effect) return isGuessed === true && isLong;
  if ((kind === 'reads' && isGuard(text)) || keepsOwnState(effect, text)) return true;
  if (effect.weight === 'if-sent' && reportsToThisMachine(undecoded(text))) return true;
  if (effect.detail === 'certificate checks' && needsNoCertificate(undecoded(text), effect.line)) return true;
  const told = `${name.replaceAll('_', ' ')} ${text.entryOf?.kind === 'hook' ? openingCommentOf(text) : disclosed}`;
  if (tellsOf(told, effect.detail) || (!isStarted && canBePurpose(effect.detail))) return true;
  if (text.path.endsWith('.md')) return false;
  // It is a maintainer's tool, or runs somewhere else, such as in a container.
  if (!isStarted && kind !== 'leak' && (isLong || isInManual)) return true;
  const isSample = isInManual && TEMPLATE.test(text.path);
  if (effect.detail === PERMISSION_PROMPTS) return isSample || (isInManual && RUNS_UNATTENDED.test(told));
  return (isSample || isLong) && isRoutine(effect, told);
}
