import { shellQuoted } from '../../core/shell-word.ts';
import { Definitions } from './code-definitions.ts';
import { type CodeCall, isDownload, resultOf } from './code-values.ts';
import { type DangerKind, interpreterOf, type Language, programName, type Tracer } from './danger.ts';
import { dangerOfRunning, isOnlyMarks, MARK, marksOf } from './marks.ts';
import { isEverything } from './places.ts';

const EVALUATES =
  /^(?:(?:window|globalThis|global|builtins|__builtins__)\.)?(?:eval|Function|instance_eval)$|\brunIn\w{0,4}Context$|^vm\.Script$/;
const STARTS_PROGRAM =
  /(?:^|\.)(?:system|[pP]open\w?|exec|execSync|execFile(?:Sync)?|execv?[lp]{0,2}e?|spawn(?:Sync)?|execa\w{0,11}|shell_exec|passthru|proc_open|check_(?:call|output)|get(?:status)?output|create_subprocess_\w+)$|^(?:(?:subprocess|sp)\.)?(?:run|call)$/;
const SENDS = /(?:^|\.)(?:Request|post|put|patch|send|sendall|sendBeacon|request)$/;
const READS_ANSWER = /\.(?:filter|map|find|some|every|includes|replace(?:All)?|split|match|(?:starts|ends)[wW]ith)$/;
const DELETES =
  /(?:^|\.)(?:rmtree|rm|rmSync|rmdir|rmdirSync|fse?\.remove|removeSync|emptyDir(?:Sync)?|rimraf(?:Sync|\.sync)?|rm_rf?|remove_tree)$/;
const VERIFIES = /\bhashlib\b|\bcreateHash\b|sha-?(?:256|384|512)|checksum/i;

export function evaluates(callee: string, language: Language): boolean {
  return EVALUATES.test(callee) || (language === 'python' && /^(?:builtins\.)?exec$/.test(callee));
}

export function startsProgram(callee: string): boolean {
  return STARTS_PROGRAM.test(callee);
}

/** Judges the calls of one program. */
export class Calls {
  readonly #text: string;
  readonly #language: Language;
  readonly #tracer: Tracer;
  readonly #definitions: Definitions;
  #verifies: boolean | undefined;

  constructor(text: string, language: Language, tracer: Tracer) {
    this.#text = text;
    this.#language = language;
    this.#tracer = tracer;
    this.#definitions = new Definitions(text, language, tracer);
  }

  /** Reports what is dangerous in a call, and gives its result. */
  trace(call: CodeCall): string {
    const { callee, args, offset } = call;
    if (evaluates(callee, this.#language))
      this.#tracer.run(this.#language, (callee.endsWith('Function') ? args.at(-1) : args[0]) ?? '', offset);
    else if (startsProgram(callee) && !isPatternMatch(call, this.#language) && !this.#definitions.isHarmless(callee))
      return traceProgram(call, this.#tracer);
    const danger = dangerOf(call);
    if (danger) this.#tracer.report(danger, offset);
    this.#save(downloadPath(call));
    return resultOf(call);
  }

  /** A checksum may be taken before or after saving, in any function, so one anywhere in the program will do. */
  #save(path: string | undefined): void {
    if (!path || !/(?:^|\/)[\w.-]{1,80}$/.test(path)) return;
    this.#verifies ??= VERIFIES.test(this.#text);
    if (!this.#verifies) this.#tracer.files.write(path, MARK.download);
  }
}

/** Where a call saves a download, if it does. */
function downloadPath({ callee, receiver, args: [first = '', second = ''] }: CodeCall): string | undefined {
  if (callee.endsWith('urlretrieve')) return second;
  if (second === MARK.download && /(?:writeFile(?:Sync)?|file_put_contents)$/.test(callee)) return first;
  return first === MARK.download && /\.write(?:_text|_bytes)?$/.test(callee) ? receiver : undefined;
}

/** In JavaScript `exec` is nearly always a regular expression's. */
function isPatternMatch({ callee, receiver }: CodeCall, language: Language): boolean {
  if (language !== 'javascript' || !callee.endsWith('.exec')) return false;
  return receiver !== 'child_process' && !/^(?:cp|child|proc|shell)/i.test(callee);
}

/** Python's tests replace a dotted name with `patch`, which is also the name of an HTTP method. */
function isMock({ callee, args: [target = ''] }: CodeCall): boolean {
  return /^(?:(?:unittest\.)?mock(?:er)?\.)?patch$/.test(callee) && /^[\w.]+$/.test(target);
}

function traceProgram({ args, startsWithWords, offset }: CodeCall, tracer: Tracer): string {
  const [first = '', ...rest] = args;
  const isAlone = rest.every(isOnlyMarks);
  if (/\s/.test(first) || (isAlone && dangerOfRunning(first))) return marksOf(tracer.run('shell', first, offset));
  if (dangerOfRunning(first)) return MARK.unknown;
  // An interpreter that is given a script takes what it is fed as data.
  const hasScript = startsWithWords && rest[0] === MARK.unknown;
  const fed = interpreterOf(programName(first)) && !hasScript ? rest.find(dangerOfRunning) : undefined;
  // Options such as `check=True` come after the words of the command, and are not among them.
  const isWord = (arg: string): boolean =>
    !isOnlyMarks(arg) || arg.includes(MARK.home) || arg.includes(MARK.credentials);
  const words = args.slice(0, args.findLastIndex(isWord) + 1);
  return marksOf(tracer.run('shell', words.map(shellQuoted).join(' '), offset, fed));
}

function dangerOf(call: CodeCall): DangerKind | undefined {
  const { callee, receiver, args } = call;
  const given = args.join('');
  if (DELETES.test(callee) && isEverything(args[0] ?? '')) return 'deletion';
  const joinsStreams = /(?:^|\.)pipe$/.test(callee) && (receiver + given).includes(MARK.session);
  if (joinsStreams && (receiver + given).includes(MARK.socket)) return 'reverse-shell';
  if (!given.includes(MARK.credentials) || isMock(call)) return undefined;
  // A request and its answer have one mark, so the methods that only go through an answer are left out.
  const isRequest = receiver.includes(MARK.download) && !READS_ANSWER.test(callee);
  const isConnection = callee.includes('.') && (isRequest || receiver.includes(MARK.socket));
  return isConnection || isDownload(call) || SENDS.test(callee) ? 'credentials' : undefined;
}
