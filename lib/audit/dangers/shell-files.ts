import { wordSet } from '../../core/word-set.ts';
import { MARK } from './marks.ts';

/** One program about to run, with its words expanded. */
export interface Call {
  program: string;
  args: string[];
  input: string;
  /** What the script has written to a path, or the mark of what is known to be there. */
  read(path: string): string;
}

const STANDARD_OUTPUT = /^(?:-|\/dev\/stdout|\/dev\/fd\/1|\/proc\/self\/fd\/1)$/;
/** What follows one of these is left out, matched against or signed with. It does not reach the output. */
const NOT_CONTENT = /^(?:--exclude(?:-dir|-from)?|--glob|--regexp|-sign|-inkey|-key)$/;
const TAKES_PATTERN = wordSet('grep egrep rg sed awk jq yq');
const BRACES = /\/\{([^{}\s]{1,200})\}/;

/** In a run of short options, the first letter that takes a value has the rest of the word, as in `-sXPOST`. */
const CURL_OUTPUT = /^(?:-[^-AbcCdDeEFHKmoPQrtTuUwxXyYz]{0,12}o|--output(?:=|$))(.*)/s;
const CURL_REMOTE_NAME = /^(?:-[^-AbcCdDeEFHKmoPQrtTuUwxXyYz]{0,12}O|--remote-name(?:-all)?$)/;
const WGET_OUTPUT = /^(?:-[^-aABDeiIloOPQRtTUwX]{0,12}O|--output-document(?:=|$))(.*)/s;

const CHECKSUM = /^(?:sha\d{1,3}sum|shasum|b[23]sum)$/;
const SIGNATURE = /^(?:gpg[v2]?|cosign|minisign)$/;

export function operands(args: readonly string[]): string[] {
  return args.filter((arg) => !arg.startsWith('-'));
}

/** `a/b` and `a/c` for `a/{b,c}`. */
export function alternatives(path: string): string[] {
  const [braces, choices] = (path.length < 400 && BRACES.exec(path)) || [];
  if (!braces || !choices?.includes(',')) return [path];
  return choices.split(',').map((choice) => path.replace(braces, () => `/${choice}`));
}

/** The files whose content a reader or a filter passes on. */
export function filesRead({ program, args }: Call): string[] {
  const hasPattern = TAKES_PATTERN.has(program);
  const paths: string[] = [];
  let option = '';
  for (const arg of args) {
    if (arg.startsWith('-')) option = arg;
    // Everything between zip's -x and its next option is left out.
    else if (program !== 'zip' || !/^(?:-x|--exclude)/.test(option)) {
      if (!NOT_CONTENT.test(option) && !(hasPattern && option === '-e')) paths.push(arg);
      option = '';
    }
  }
  const startsWithPattern = hasPattern && !args.some((arg) => arg === '-e' || arg === '--regexp');
  return paths.slice(startsWithPattern ? 1 : 0).flatMap(alternatives);
}

/** The values of an option, whose pattern captures a value that is joined to it. */
function valuesOf(args: readonly string[], option: RegExp): string[] {
  return args.flatMap((arg, at) => {
    const [found, joined] = option.exec(arg) ?? [];
    return found ? joined || (args[at + 1] ?? []) : [];
  });
}

function remoteNames(args: readonly string[]): string[] {
  return args.filter((arg) => arg.includes('://')).map((url) => url.split('/').at(-1) ?? '');
}

function destinations({ program, args }: Call): string[] {
  if (program === 'tee') return operands(args);
  if (program === 'cp') return operands(args).slice(-1);
  if (program === 'zip') return args.includes('-') ? [] : operands(args).slice(0, 1);
  if (program === 'tar') return /^-?[a-z]{0,4}c/.test(args[0] ?? '') ? valuesOf(args, /^-?[a-z]{0,5}f$/) : [];
  if (program === 'curl')
    return args.some((arg) => CURL_REMOTE_NAME.test(arg)) ? remoteNames(args) : valuesOf(args, CURL_OUTPUT);
  if (program !== 'wget') return [];
  const named = valuesOf(args, WGET_OUTPUT);
  return named.length > 0 ? named : remoteNames(args);
}

/** The files that a program writes its output to, by its own arguments. */
export function filesWritten(call: Call): string[] {
  return destinations(call).filter((path) => !STANDARD_OUTPUT.test(path));
}

export function verifies({ program, args }: Call): boolean {
  return CHECKSUM.test(program) || SIGNATURE.test(program) || (program === 'openssl' && args[0] === 'dgst');
}

/** The files that a checksum or signature covers: `all` where they are named in a list that cannot be seen. */
export function filesVerified({ program, args, input, read }: Call): string[] | 'all' {
  const named = operands(args);
  if (CHECKSUM.test(program) && args.some((arg) => /^(?:-[a-z]{0,3}c[a-z]{0,3}|--check)$/.test(arg))) {
    const list = [input, ...named.map(read)].join('\n');
    const listed = Array.from(list.matchAll(/\S {1,2}\*?(\S+)$/gm), ([, path = '']) => path);
    return listed.length > 0 && !list.includes(`\n${MARK.download}`) ? listed : 'all';
  }
  return input.includes(MARK.download) ? 'all' : named.map((path) => path.replace(/\.(?:asc|sig|minisig)$/, ''));
}
