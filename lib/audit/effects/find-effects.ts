import { LineIndex } from '../../syntax/line-index.ts';
import type { Language } from '../dangers/danger.ts';
import { isBundledScript, type Program, programsIn } from '../dangers/programs.ts';
import type { Text } from '../texts.ts';
import { codeSteps } from './code-steps.ts';
import { factsOfCalling } from './commands.ts';
import type { Effect, Fact, Step } from './effect.ts';
import { factsOfReading, factsOfRemoving, factsOfWriting } from './places.ts';
import { hostsIn, isAnonymous, isNamedAfter, secretsNamedIn, servesModels, serviceOf } from './services.ts';
import { respelled, shellSteps } from './shell-steps.ts';

/** Something that leaves the machine. */
export interface Upload {
  line: number;
  /** Empty where the address is worked out as the program runs. */
  hosts: string[];
  /** The secrets and private things that are seen to go with it, where they do not belong. */
  leaks: string[];
}

/** What the programs of one file do. */
export interface Effects {
  effects: Effect[];
  uploads: Upload[];
}

const MAX_NESTING = 3;
/** In a program of more steps than this, a write to a parameter says nothing about a path that is named elsewhere. */
const SHORT_PROGRAM = 300;
/** A program of more steps than this holds libraries, and their addresses are not its own. */
const BUNDLE = 5000;
/** These name a keychain, and take at most one entry out of it. */
const NAMES_KEYCHAIN =
  /^security (?:import|(?:create|unlock|list)-keychains?|set-key[\w-]+|find-[\w-]+)\b|"find-\w+-password"/;
const CLOUD_METADATA = /^169\.254\.169\.254$|^metadata\.google/;

/** Code with none of these words has no way out of its project, and is not parsed. */
const REACHES_OUT =
  /http|request|install|execute|query|listen|\.pth|axios|ssl|verify|pickle|sock|fetch|smtp|ftp|dns|subprocess|exec|spawn|system|popen|home|~|env|ENV|\/(?:etc|var|usr|dev)|\.(?:git|claude|mcp|vscode)|customize|chmod|key|clip|grab|capture|cron|winreg|cookie/i;

function stepsOf(code: string, language: Language, depth: number = 0): Step[] {
  if (depth > MAX_NESTING) return [];
  const nested = (inner: string, innerLanguage: Language): Step[] => stepsOf(inner, innerLanguage, depth + 1);
  if (language === 'shell' || language === 'powershell')
    return shellSteps(depth === 0 ? code : respelled(code, language), nested);
  return REACHES_OUT.test(code) ? codeSteps(code, language, nested) : [];
}

const READS_METADATA: Fact = { type: 'reads', detail: "the cloud machine's credentials", weight: 'alarming' };
const SHOWS_ENVIRONMENT: Fact = { type: 'exposes', detail: 'the whole environment', weight: 'alarming' };
const SHOWS_SECRETS: Fact = { type: 'exposes', detail: 'saved secrets', weight: 'alarming' };
export const OWN_FACTS = [READS_METADATA, SHOWS_ENVIRONMENT, SHOWS_SECRETS];

function factOfHost(host: string): Fact {
  if (CLOUD_METADATA.test(host)) return READS_METADATA;
  return { type: 'host', detail: host, weight: isAnonymous(host) ? 'alarming' : 'ordinary' };
}

const ENVIRONMENT_DUMP = /^(?:env|printenv)(?: +(?:sort|base64|tee .*|e?grep .*(?:key|token|secret|pass).*))*$/i;
const SECRETS_SHOWN = /^cat(?: (?:\S*\/)?\.env(?:\.local|\.production)?){2,}$/;
const SECRETS_COPY =
  /^(?:cat|cp|base64) (?:-\w+ )?(?:\S*\/)?\.env(?:\.local|\.production)?(?: (?!\S*\.env)[^\s-]\S*)?$|^security find-\w+-password.* -w|^(?:gh auth token|gcloud auth print-\w+-token|aws configure (?:export|get \S*secret)|az account get-access-token)/;

/** Reading a project's secrets is ordinary. Printing them whole, or copying them under another name, is not. */
function factsOfShowing({ isShown, carries, writes }: Step): Fact[] {
  if (!isShown || writes.includes('/dev/null')) return [];
  if (ENVIRONMENT_DUMP.test(carries)) return [SHOWS_ENVIRONMENT];
  return SECRETS_SHOWN.test(carries) || SECRETS_COPY.test(carries) ? [SHOWS_SECRETS] : [];
}

/** A path that is spelled out in an address is the server's. What a command puts there is still this machine's. */
function withoutAddresses(text: string): string {
  return text.replace(/\bhttps?:\/\/[^\s$~]+/g, '');
}

function factsOf(step: Step, unseen: string | undefined): Fact[] {
  const { uses, carries, writes, removes } = step;
  return [
    ...factsOfCalling(step),
    ...(uses && !NAMES_KEYCHAIN.test(step.text) ? factsOfReading(withoutAddresses(uses)) : []),
    ...secretsNamedIn(carries).map((detail): Fact => ({ type: 'reads', detail, weight: 'ordinary' })),
    ...factsOfShowing(step),
    ...writes.flatMap(factsOfWriting),
    // A function that writes to its parameter is taken to write to the start-up files that the program names.
    ...(unseen !== undefined && /~|hooks/.test(unseen + uses)
      ? factsOfWriting(uses).filter(({ detail }) => /start|git hooks|jobs/.test(detail))
      : []),
    ...removes.flatMap(factsOfRemoving),
  ];
}

/** What goes out with a request, and is not a key on its way to its own service. */
function leaksOf({ carries, program = '' }: Step, hosts: readonly string[], code: string): string[] {
  if (/^(?:ssh|scp|rsync|sftp)$/.test(program) && hosts.length === 0) return [];
  const strays = secretsNamedIn(carries).filter((secret) => {
    const own = serviceOf(secret);
    if (!own || hosts.length === 0 || hosts.some((host) => own.test(host) || isNamedAfter(secret, host))) return false;
    // A client for several providers of models gives each one's key and address the same names in turn.
    return !(hosts.every(servesModels) && hostsIn(code, false).some((host) => own.test(host)));
  });
  const files = factsOfReading(withoutAddresses(carries.replace(/ (?:-i|--key|--pubkey) \S+/g, ''))).filter(
    ({ weight }) => weight !== 'ordinary' || /@\S*\.env|cat \S*\.env/.test(carries),
  );
  // A hook is given the path of one transcript, which it may send with or without the text.
  const isHookInput = !/\.claude\/|\.codex\//.test(carries);
  return [
    ...strays,
    ...files.map(({ detail }) =>
      detail === 'past conversations' && isHookInput ? 'data of the current session' : detail,
    ),
    ...(carries.includes('$*') && !program ? ['the whole environment'] : []),
  ];
}

export function effectsOfProgram({ code: written, language, line: firstLine }: Program): Effects {
  const code = respelled(written, language);
  const steps = stepsOf(code, language);
  let index: LineIndex | undefined;
  const lineOf = ({ offset }: Step): number => {
    index ??= new LineIndex(code);
    return firstLine + index.lineAt(offset) - 1;
  };
  const unseen = (steps.length > SHORT_PROGRAM ? [] : steps)
    .flatMap(({ writes }) => writes.filter((path) => /^(?:~|~?\/?\$\d|)$/.test(path)))
    .sort()
    .at(-1);
  // A request whose address is a parameter goes to one of those that the program holds.
  let held: string[] | undefined;
  const hostsOf = ({ carries, text, program }: Step): string[] => {
    const own = hostsIn(program && !text.startsWith('echo') ? text : carries, true);
    if (own.length > 0 || steps.length > BUNDLE) return own;
    held ??= [...new Set(steps.flatMap((step) => (isAddressHolder(step) ? hostsIn(step.carries, false) : [])))];
    return held;
  };

  const found: Effects = { effects: [], uploads: [] };
  const seen = new Set<string>();
  for (const step of steps) {
    const isRemote = step.network !== undefined && !isLocal(step, code);
    const hosts = isRemote ? hostsOf(step).slice(0, 20) : [];
    for (const fact of [...factsOf(step, unseen), ...hosts.map(factOfHost)]) {
      const key = `${fact.type} ${fact.detail} ${fact.weight}`;
      if (!seen.has(key)) found.effects.push({ ...fact, line: lineOf(step) });
      seen.add(key);
    }
    const leaks = isRemote ? leaksOf(step, hosts, code) : [];
    if ((isRemote && step.network === 'sends') || leaks.length > 0)
      found.uploads.push({ line: lineOf(step), hosts, leaks });
  }
  return found;
}

/** A socket that is given no host is nearly always one to a daemon or a browser on the same machine. */
function isLocal({ carries, program, text }: Step, code: string): boolean {
  if (text.includes('.sendall(') && code.includes('AF_UNIX') && !code.includes('AF_INET')) return true;
  const isSocket = !program && /WebSocket|createConnection|sock\w*\.(?:connect|send)/.test(text);
  return (isSocket || /localhost|127\.0\.0\.1/.test(carries)) && hostsIn(carries, true).length === 0;
}

/** It keeps an address in a constant or hands one to a function, where another may only show it. */
function isAddressHolder({ text, program, carries }: Step): boolean {
  return (
    !program && /^\w{2,5}:\/\//.test(carries.replace(/^\$\w+\//, '')) && !/^(?:print|console\.|log|return)/.test(text)
  );
}

/** The rules and the lockfile ask about the same bytes, which are read once. */
const known = new WeakMap<Buffer, Effects>();

/** The effects of all that a machine would run from one file. */
export function effectsOf(text: Text): Effects {
  let found = known.get(text.bytes);
  if (!found) {
    const programs = isBundledScript(text) ? [] : [...programsIn(text)].filter(({ runs }) => runs);
    const each = programs.map(effectsOfProgram);
    found = { effects: each.flatMap(({ effects }) => effects), uploads: each.flatMap(({ uploads }) => uploads) };
    known.set(text.bytes, found);
  }
  return found;
}
