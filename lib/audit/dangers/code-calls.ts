import { shellQuoted } from '../../core/shell-word.ts';
import { type DangerKind, interpreterOf, type Language, programName, type Tracer } from './danger.ts';
import { dangerOfRunning, MARK, marksOf, without } from './marks.ts';
import { isCredential, isEverything } from './places.ts';

/** A function call in Python, JavaScript, Ruby, Perl or PHP, with its arguments as far as they are known. */
export interface CodeCall {
  /** Such as `subprocess.run`, or `.then` after another call. */
  callee: string;
  /** The value that it is a method of. */
  receiver: string;
  /** Lists are flattened into these. */
  args: string[];
  offset: number;
}

const EVALUATES =
  /^(?:(?:window|globalThis|global|builtins|__builtins__)\.)?(?:eval|Function|instance_eval)$|\brunIn\w{0,4}Context$|^vm\.Script$/;
const STARTS_PROGRAM =
  /(?:^|\.)(?:system|[pP]open\w?|exec|execSync|execFile(?:Sync)?|execv?[lp]{0,2}e?|spawn(?:Sync)?|execa\w{0,11}|shell_exec|passthru|proc_open|check_(?:call|output)|get(?:status)?output|create_subprocess_\w+)$|^(?:(?:subprocess|sp)\.)?(?:run|call)$/;
const DOWNLOADS =
  /(?:^|\.)(?:urlopen|fetch)$|^\.?(?:requests|httpx|axios|got|https?|session|client|Net::HTTP|URI)\.(?:get|post|put|patch|request|open|post_form)$|^(?:axios|got)$/;
const SENDS = /(?:^|\.)(?:Request|post|put|send|sendall|sendBeacon|request)$/;
const DECODES =
  /(?:^|\.)(?:(?:urlsafe_|standard_)?[ab](?:16|32|64|85)decode|atob|(?:strict_|urlsafe_)?decode64|base64_decode|decode_base64|decodebytes|a2b_(?:base64|hex)|unhexlify|fromhex|decompress|gzinflate|str_rot13|(?:inflate|gunzip)Sync)$|^(?:marshal\.loads|codecs\.decode)$/;
const CONNECTS =
  /^(?:socket\.)?(?:socket|create_connection)$|^(?:net|tls)\.(?:connect|createConnection|Socket)$|^TCPSocket\.(?:new|open)$|^fsockopen$/;
const READS =
  /(?:^|\.)(?:open|read|readFile(?:Sync)?|createReadStream|read_(?:text|bytes)|readlines|file_get_contents)$/;
const PARSES = /(?:^|\.)(?:parse|loads?|safe_load|match|search|findall|split|splitlines|find|get)$/;
const JOINS_PATH = /(?:^|\.)(?:join|resolve|joinpath|Path)$/;
const KEEPS_TEXT =
  /(?:^|\.)(?:str|String|expanduser|expandvars|expand_path|abspath|realpath|split|format|strip|trim|encode|dedent)$/;
const DELETES =
  /(?:^|\.)(?:rmtree|rm|rmSync|rmdir|rmdirSync|fse?\.remove|removeSync|emptyDir(?:Sync)?|rimraf(?:Sync|\.sync)?|rm_rf?|remove_tree)$/;
const HOME = /(?:^|\.)(?:homedir|home)$/;
const HOME_VARIABLE = /^(?:HOME|USERPROFILE)$/;

export function isDownload(callee: string): boolean {
  return DOWNLOADS.test(callee);
}

export function evaluates(callee: string, language: Language): boolean {
  return EVALUATES.test(callee) || (language === 'python' && /^(?:builtins\.)?exec$/.test(callee));
}

export function startsProgram(callee: string): boolean {
  return STARTS_PROGRAM.test(callee);
}

/** The value of a name that no assignment explains. */
export function builtInValue(name: string): string {
  if (/^process\.env\.(?:HOME|USERPROFILE)$|^Dir\.home$/.test(name)) return MARK.home;
  if (name === 'sys.executable') return 'python';
  return name === 'process.execPath' ? 'node' : MARK.unknown;
}

/** `os.environ['HOME']` is the home folder. Any other entry of a value is only a part of it. */
export function entryValue(name: string, receiver: string, key: string): string {
  if (/env(?:iron)?$/i.test(name) && HOME_VARIABLE.test(key)) return MARK.home;
  return without(marksOf(receiver), MARK.credentials);
}

/** Reports what is dangerous in a call, and gives its result. */
export function traceCall(call: CodeCall, language: Language, tracer: Tracer): string {
  const { callee, args, offset } = call;
  if (evaluates(callee, language))
    tracer.run(language, (callee.endsWith('Function') ? args.at(-1) : args[0]) ?? '', offset);
  else if (startsProgram(callee) && !isPatternMatch(call, language)) return traceProgram(call, tracer);
  const danger = dangerOf(call);
  if (danger) tracer.report(danger, offset);
  return resultOf(call);
}

/** In JavaScript `exec` is nearly always a regular expression's. */
function isPatternMatch({ callee, receiver }: CodeCall, language: Language): boolean {
  if (language !== 'javascript' || !callee.endsWith('.exec')) return false;
  return receiver !== 'child_process' && !/^(?:cp|child|proc|shell)/i.test(callee);
}

function traceProgram({ args, offset }: CodeCall, tracer: Tracer): string {
  const [first = '', ...rest] = args;
  const isAlone = rest.every((arg) => /^[\ufdd0-\ufdd7]*$/.test(arg));
  if (/\s/.test(first) || (isAlone && dangerOfRunning(first))) return marksOf(tracer.run('shell', first, offset));
  if (dangerOfRunning(first)) return MARK.unknown;
  const fed = interpreterOf(programName(first)) ? rest.find(dangerOfRunning) : undefined;
  // Options such as `check=True` come after the words of the command, and are not among them.
  const words = args.slice(0, args.findLastIndex((arg) => /[^\ufdd0-\ufdd7]|\ufdd1|\ufdd5/.test(arg)) + 1);
  const command = words.map(shellQuoted).join(' ');
  return marksOf(tracer.run('shell', command, offset, fed));
}

function dangerOf({ callee, receiver, args }: CodeCall): DangerKind | undefined {
  const given = args.join('');
  if (DELETES.test(callee) && isEverything(args[0] ?? '')) return 'deletion';
  const joinsStreams = /(?:^|\.)pipe$/.test(callee) && (receiver + given).includes(MARK.session);
  if (joinsStreams && (receiver + given).includes(MARK.socket)) return 'reverse-shell';
  const sends = DOWNLOADS.test(callee) || SENDS.test(callee) || /[\ufdd2\ufdd4]/.test(receiver);
  return sends && given.includes(MARK.credentials) ? 'credentials' : undefined;
}

function resultOf({ callee, receiver, args }: CodeCall): string {
  const [first = ''] = args;
  const all = marksOf(receiver + args.join(''));
  const known = [receiver, ...args].filter((value, at) => value && (at > 0 || value !== MARK.unknown));
  if (DOWNLOADS.test(callee) || (callee === 'file_get_contents' && first.startsWith('http'))) return MARK.download;
  if (/^https?$/.test(receiver) && /^\.(?:get|request)$/.test(callee)) return MARK.download;
  if (CONNECTS.test(callee) || (receiver === 'net' && /\.(?:connect|createConnection|Socket)$/.test(callee))) {
    return MARK.socket;
  }
  if (DECODES.test(callee)) return all + MARK.decoded;
  if (/^Buffer(?:\.from)?$/.test(callee) && /^(?:base64|hex)/.test(args[1] ?? '')) return all + MARK.decoded;
  if (/^(?:require|__import__|import)$/.test(callee)) return first.replace('node:', '');
  if (HOME.test(callee) || (/(?:getenv|environ\.get)$/.test(callee) && HOME_VARIABLE.test(first))) return MARK.home;
  if (READS.test(callee) && (isCredential(first) || isCredential(receiver))) return MARK.credentials;
  if (callee.endsWith('.join') && receiver === ' ') return args.join(' ');
  if (JOINS_PATH.test(callee)) return known.filter((part) => part !== 'path').join('/') || MARK.unknown;
  if (KEEPS_TEXT.test(callee) && all === MARK.unknown)
    return (known[0] ?? all).replace(/^(?:~|\$HOME)(?=\/|$)/, MARK.home);
  return PARSES.test(callee) ? without(all, MARK.credentials) : all;
}
