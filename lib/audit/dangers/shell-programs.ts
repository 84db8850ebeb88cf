import { wordSet } from '../../core/word-set.ts';
import { programName } from './danger.ts';
import { MARK, marksOf, without } from './marks.ts';
import { isCredential, isEverything, isPersonalCredential } from './places.ts';
import { unescapeAnsi } from './shell-syntax.ts';

/** One program about to run, with its words expanded. */
export interface Call {
  program: string;
  args: string[];
  input: string;
  /** What the script has written to a path, or the mark of what is known to be there. */
  read(path: string): string;
}

const DOWNLOADERS = wordSet('curl wget wget2 fetch aria2c http https xh lwp-request iwr irm invoke-webrequest');
const SOCKETS = wordSet('nc ncat netcat nc.traditional socat telnet');
const MAILERS = wordSet('mail mailx sendmail mutt ssh');
const SELECTORS = wordSet('grep egrep rg sed awk cut jq yq wc sha256sum shasum md5sum');
const READERS = wordSet('cat head tail tar zip gzip bzip2 xz base64 base32 xxd od openssl dd strings sort tee cp');

/** Programs that run their arguments, each with its options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    sudo: /^(?:-[ugphCDRT]|--user|--group)$/,
    doas: /^-[uC]$/,
    env: /^-[uC]$/,
    timeout: /^-[sk]$/,
    nice: /^-n$/,
    xargs: /^-[InPLd]$/,
    exec: /^-a$/,
    ...Object.fromEntries([...wordSet('nohup setsid stdbuf command builtin busybox time')].map((name) => [name, /^$/])),
  }),
);

/** The words left once `sudo -u root`, `env A=b` and their like are taken off the front. */
export function unwrap(words: readonly string[]): string[] {
  let at = 0;
  for (let takesValue = WRAPPERS.get(programName(words[0] ?? '')); takesValue; ) {
    const wrapper = at++;
    while (/^(?:-|\d|\w+=)/.test(words[at] ?? '')) at += takesValue.test(words[at] ?? '') ? 2 : 1;
    if (at >= words.length) return words.slice(wrapper);
    takesValue = WRAPPERS.get(programName(words[at] ?? ''));
  }
  return words.slice(at);
}

function operands(args: readonly string[]): string[] {
  return args.filter((arg) => !arg.startsWith('-'));
}

function isSocket({ program, args }: Call): boolean {
  return SOCKETS.has(program) || (program === 'openssl' && args[0] === 's_client');
}

function decodes({ program, args }: Call): boolean {
  if (/^(?:g?base(?:64|32|nc)|openssl)$/.test(program)) return args.some((arg) => /^(?:-i?[dD]i?|--dec\w*)$/.test(arg));
  if (program === 'xxd') return args.some((arg) => arg.startsWith('-r'));
  if (program === 'tr') return args.some((arg) => /n-za-m/i.test(arg));
  return program === 'rev' || program === 'uudecode';
}

/** What a program that is no interpreter would print. */
export function outputOf(call: Call): string {
  const { program, args, input, read } = call;
  if (program === 'echo' || program === 'printf') {
    const text = args.filter((arg) => !/^(?:-[neE]{1,3}|%[sb](?:\\n)?)$/.test(arg)).join(' ');
    return program === 'printf' || args[0]?.includes('e') ? unescapeAnsi(text) : text;
  }
  if (DOWNLOADERS.has(program)) return MARK.download;
  if (isSocket(call)) return MARK.socket;
  if (/^(?:env|printenv)$/.test(program) && operands(args).length === 0) return MARK.credentials;
  const files = READERS.has(program) || SELECTORS.has(program) ? operands(args).map(read).join('') : '';
  if (program === 'cat' || program === 'tee') return input + files;
  const marks = marksOf(input + files);
  if (decodes(call)) return marks + MARK.decoded;
  return READERS.has(program) ? marks : marks.replace(MARK.credentials, MARK.excerpt);
}

/** The files that a program writes its output to, by its own arguments. */
export function filesWritten({ program, args }: Call): string[] {
  const after = (option: RegExp): string[] => args.filter((_, at) => option.test(args[at - 1] ?? ''));
  const remoteNames = (): string[] =>
    args.filter((arg) => arg.includes('://')).map((url) => url.split('/').at(-1) ?? '');
  if (program === 'tee') return operands(args);
  if (program === 'cp') return operands(args).slice(-1);
  if (program === 'zip') return operands(args).slice(0, 1);
  if (program === 'tar') return /^-?[a-z]{0,4}c/.test(args[0] ?? '') ? after(/^-?[a-z]{0,5}f$/) : [];
  if (program === 'curl') {
    return args.some((arg) => /^-[a-zA-Z]{0,6}O/.test(arg)) ? remoteNames() : after(/^(?:-[a-zA-Z]{0,6}o|--output)$/);
  }
  if (program !== 'wget') return [];
  return args.some((arg) => /^(?:-[a-z]{0,6}O|--output-document)/.test(arg)) ? after(/^-[a-z]{0,6}O$/) : remoteNames();
}

export function servesShell(call: Call): boolean {
  const { program, args, input } = call;
  if (!isSocket(call)) return false;
  if (input.includes(MARK.session)) return true;
  if (program === 'socat') return args.some((arg) => /^(?:exec|system):\S{0,20}sh\b/i.test(arg));
  return args.some((arg, at) => {
    const runs = /^(?:-[a-z]{0,5}[ec]|--(?:sh-)?exec)$/.test(args[at - 1] ?? '') || /^(?:-e|--exec=)./.test(arg);
    return runs && /sh\b|cmd\b/i.test(arg);
  });
}

export function sendsCredentials(call: Call): boolean {
  const { program, args, input, read } = call;
  if (/^(?:scp|rsync|sftp|rclone|aws|gsutil)$/.test(program)) {
    const paths = operands(args.filter((_, at) => !/^(?:-[ieFo]|--exclude)$/.test(args[at - 1] ?? '')));
    const leaves = (path: string): boolean => isPersonalCredential(path) && !path.includes(':');
    return Boolean(paths.at(-1)?.includes(':')) && paths.slice(0, -1).some(leaves);
  }
  if (program === 'gh') return args[0] === 'gist' && args.some(isCredential);
  if (!DOWNLOADERS.has(program) && !MAILERS.has(program) && !isSocket(call)) return false;
  const uploads = args.map((arg, at) => {
    if (/^(?:-[a-zA-Z]{0,6}T|--upload-file|--(?:post|body)-file)$/.test(args[at - 1] ?? '')) return read(arg);
    const [, file] =
      /^(?:--(?:post|body)-file=|(?:-[dF]|--data[\w-]{0,12}=)?[\w[\]-]{0,40}=?[@<])([^;]+)/.exec(arg) ?? [];
    return file ? read(file) : without(arg, MARK.excerpt);
  });
  return [input, ...uploads].some((sent) => sent.includes(MARK.credentials) || sent.includes(MARK.excerpt));
}

/** `folder` is where the script last went with `cd`. */
export function deletesEverything({ program, args }: Call, folder: string): boolean {
  const isAll = (path: string): boolean =>
    isEverything(path) || (/^(?:\.\/?)?\*?$/.test(path || '-') && isEverything(folder));
  if (program === 'rm') return args.some((arg) => /^(?:-[a-zA-Z]{0,5}[rR]|--recursive)/.test(arg)) && args.some(isAll);
  if (program !== 'find' || !isAll(args[0] ?? '')) return false;
  const selects = args.some((arg) =>
    /^-(?:i?name|i?path|i?regex|[acm](?:time|min)|newer|empty|size|user|xtype)$/.test(arg),
  );
  return !selects && args.some((arg) => arg === '-delete' || arg === 'rm');
}
