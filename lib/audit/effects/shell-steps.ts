import { wordSet } from '../../core/word-set.ts';
import { type Command, parseShell, type Script, type Word } from '../../syntax/shell.ts';
import { interpreterOf, type Language, programName } from '../dangers/danger.ts';
import { unwrap } from '../dangers/shell-wrappers.ts';
import { LONGEST_VALUE, type Step } from './effect.ts';
import { isSecretName } from './services.ts';

/** The steps of a program that another one starts. */
export type Nested = (code: string, language: Language) => Step[];

const HOME_FOLDERS = new Map(
  Object.entries({
    HOME: '~',
    USERPROFILE: '~',
    PROFILE: '~/profile.ps1',
    APPDATA: '~/AppData/Roaming',
    LOCALAPPDATA: '~/AppData/Local',
    XDG_CONFIG_HOME: '~/.config',
    CLAUDE_CONFIG_DIR: '~/.claude',
    HISTFILE: '~/.bash_history',
  }),
);

const ASSIGNMENT = /^([a-z_]\w*)\+?=(.*)$/is;
const DECLARES = wordSet('export local readonly declare typeset');
/** Their arguments are messages, patterns or tests, and no file is opened for them. */
const ONLY_WORDS = wordSet(
  'echo printf write-host write-output test [ [[ case for return exit : which type stat mkdir chmod ssh-keygen ssh-add ssh-copy-id',
);
/** Two plain words in a row, which a script's own function is given to show. */
const MESSAGE = /(?<!\S)[a-z]{1,20}:? [a-z]{1,20}(?!\S)(?<!\$\(.*)/i;
const TAKES_PATTERN = wordSet('grep egrep rg sed awk jq');
const WRITES_ALL = wordSet('tee touch add-content set-content out-file');
const WRITES_LAST = wordSet('cp mv ln install rsync copy-item move-item');
const REMOVES = wordSet('rm shred srm unlink truncate remove-item del');
const FETCHES = wordSet('curl wget http xh invoke-webrequest invoke-restmethod iwr irm dig nslookup host ping');
const SENDS = wordSet('nc ncat netcat socat telnet scp sftp ftp ssh mail mailx sendmail mutt send-mailmessage');
const UPLOAD =
  /\s(?:-[a-zA-Z]{0,4}[dFT](?=[\s@])|--(?:data|form|json|upload-file|post-|body-)|-(?:Body|InFile)\b|(?:-X ?|-Method )?P(?:OST|UT|ost|ut)\b)/;
const COPIES_AWAY =
  /^(?:rsync .* \S+:\S*$|(?:aws s3|gsutil|rclone) (?:cp|sync|copy) .* \w+:\S+|gh gist create|git push .*(?::\/\/|@))/;
/** To write to such a path is to open a connection. A pattern that only names it opens none. */
const SOCKET_PATH = /^\/dev\/(?:tcp|udp)\//;

export function spellVariable(name: string): string {
  return HOME_FOLDERS.get(name) ?? `$${name}`;
}

function networkOf(program: string, text: string, outputs: readonly string[]): Step['network'] {
  if (SENDS.has(program) || COPIES_AWAY.test(text) || outputs.some((path) => SOCKET_PATH.test(path))) return 'sends';
  if (!FETCHES.has(program)) return undefined;
  // A name that is looked up reaches whoever serves its domain.
  return UPLOAD.test(text) || /^(?:dig|nslookup|host|ping) .*\$\S*.*\.[a-z]+\b/.test(text) ? 'sends' : 'fetches';
}

function writtenBy(program: string, args: readonly string[], operands: string[]): string[] {
  if (WRITES_ALL.has(program)) return operands;
  const editsInPlace = /^(?:sed|perl)$/.test(program) && args.some((arg) => /^-\w?i/.test(arg));
  if (WRITES_LAST.has(program) || editsInPlace) return operands.slice(-1);
  if (/^(?:curl|wget)$/.test(program)) return args.filter((_, at) => /^-\w*o$|^--output$/i.test(args[at - 1] ?? ''));
  return program === 'dd' ? args.flatMap((arg) => (arg.startsWith('of=') ? arg.slice(3) : [])) : [];
}

function removedBy(program: string, text: string, operands: string[]): string[] {
  if (REMOVES.has(program)) return operands;
  return program === 'find' && / -delete| -exec (?:rm|shred)/.test(text) ? operands.slice(0, 1) : [];
}

/** The operands after the pattern. `jq --arg NAME TEXT` takes a text, and no file. */
function searchedBy(program: string, args: readonly string[], operands: readonly string[]): string[] {
  const texts = program === 'jq' ? args.filter((arg, at) => args[at - 2] === '--arg' && arg.includes(' ')) : [];
  return operands.slice(1).filter((operand) => !texts.some((text) => operand.endsWith(text)));
}

function usedBy(program: string, args: readonly string[], operands: readonly string[]): readonly string[] {
  if (ONLY_WORDS.has(program) || /^(?:log|warn|info|err|die|fail)/.test(program)) return [];
  if (TAKES_PATTERN.has(program))
    return args.some((arg) => /^-\w*q/.test(arg)) ? [] : searchedBy(program, args, operands);
  // A key that signs a person in is not read out, and what is left out of a copy is not read at all.
  const isAside = (arg: string = ''): boolean => /^(?:-i|--key|--exclude|-x|--kubeconfig)$/.test(arg);
  return args.filter((arg, at) => !isAside(args[at - 1]) && !arg.startsWith('--exclude=') && !MESSAGE.test(arg));
}

class ShellSteps {
  readonly steps: Step[] = [];
  readonly #variables = new Map<string, string>();
  readonly #nested: Nested;
  /** Where the script has moved to, if that is outside the project. */
  #folder = '';

  constructor(nested: Nested) {
    this.#nested = nested;
  }

  /** Gives what the script's output is made from. */
  script(script: Script, isShown: boolean = false): string {
    let output = '';
    for (const pipeline of script) {
      const piped = pipeline.reduce((input, command) => this.#command(command, input).slice(-LONGEST_VALUE), '');
      const last = this.steps.at(-1);
      if (isShown && last?.program && last.offset === pipeline.at(-1)?.offset) last.isShown = true;
      output = `${output} ${piped}`.slice(-LONGEST_VALUE);
    }
    return output.trim();
  }

  #spell(word: Word): string {
    const parts = word.map((part) => {
      if (typeof part === 'string') return part;
      if (!('variable' in part)) return `$(${this.script('output' in part ? part.output : part.pipe)})`;
      const { variable, fallback } = part;
      const unset = fallback && !isSecretName(variable) ? fallback : spellVariable(variable);
      return this.#variables.get(variable) ?? unset;
    });
    return parts.join('');
  }

  #bind(name: string, value: string): void {
    this.#variables.set(name, value.slice(0, LONGEST_VALUE));
  }

  /** Takes the assignments off the front of a command. */
  #assign(words: readonly string[], offset: number): string[] {
    let at = DECLARES.has(words[0] ?? '') ? 1 : 0;
    for (let found = ASSIGNMENT.exec(words[at] ?? ''); found; found = ASSIGNMENT.exec(words[++at] ?? '')) {
      const [text, name = '', value = ''] = found;
      this.#bind(name, value);
      if (!/\s/.test(value)) this.steps.push({ offset, text, uses: '', carries: value, writes: [], removes: [] });
    }
    return words.slice(at);
  }

  /** A remote that the script has added stands for its address. */
  #withRemotes(args: string[]): string[] {
    if (args[0] === 'remote' && args.length > 3) this.#bind(`remote ${args.at(-2)}`, args.at(-1) ?? '');
    return args.includes('push') ? args.map((arg) => this.#variables.get(`remote ${arg}`) ?? arg) : args;
  }

  #command({ offset, words, redirects, group }: Command, input: string): string {
    const spelled = words.map((word) => this.#spell(word));
    const [first = '', ...given] = unwrap(this.#assign(spelled, offset));
    const program = programName(first);
    const args = program === 'git' ? this.#withRemotes(given) : given;
    const targets = (operator: RegExp): string[] =>
      redirects.flatMap((redirect) => (operator.test(redirect.operator) ? this.#spell(redirect.target) : []));
    const [documents, sources, outputs] = [targets(/^<</), targets(/^<>?$/), targets(/^&?>[>|&]?$/)];
    const inner = group ? this.script(group, true) : '';
    if (program === 'cd') this.#folder = /^[~/]/.test(args[0] ?? '') ? `${args[0]}/` : '';
    if (program === 'for') this.#bind(args[0] ?? '', args.slice(2).join(' '));
    if (program === 'read') this.#bind(args.at(-1) ?? '', input);
    if (program === '' && redirects.length === 0) return inner;

    const language = interpreterOf(program);
    const code = language && (args.find((_, at) => /^-(?:\w?[ce]|command)$/i.test(args[at - 1] ?? '')) ?? documents[0]);
    if (language && code) for (const step of this.#nested(code, language)) this.steps.push({ ...step, offset });

    const text = [program, ...(code ? [] : args)].join(' ').slice(0, 2 * LONGEST_VALUE);
    const placed = (arg: string): string => (/^[\w.*]/.test(arg) ? this.#folder + arg : arg);
    const operands = args.filter((arg) => !arg.startsWith('-')).map(placed);
    const writes = [...outputs.map(placed), ...writtenBy(program, args, operands)];
    const removes = removedBy(program, text, operands);
    const used = code ? [] : usedBy(program, args, operands);
    const uses = [...used.filter((arg) => !writes.includes(arg) && !removes.includes(arg)), ...sources].join(' ');
    const network = networkOf(program, text, [...writes, ...targets(/^<>$/)]);
    // Where a download is saved is not sent with the request.
    const said = FETCHES.has(program) ? text.replace(/ (?:-\w*o|--output) \S+/, '') : text;
    const carries = [input, inner, said, ...sources, ...documents, ...(network ? outputs : [])].join(' ').trim();
    this.steps.push({ offset, text, program, uses, carries, writes, removes, network });
    // What a server answers is not what it was sent.
    return network ? '' : carries;
  }
}

export function shellSteps(code: string, nested: Nested): Step[] {
  const reader = new ShellSteps(nested);
  reader.script(parseShell(code), true);
  return reader.steps;
}

/** A pattern that a condition compares a variable with names nothing that the script uses. */
const COMPARED_PATTERN = /^([ \t}]*(?:else)?if \(\$\w+ -(?:not)?(?:match|like) )'[^'\n]*'/gim;

/** PowerShell's commands and pipes read as the shell's do, once its paths and variables are spelled alike. */
function asShell(powerShell: string): string {
  return powerShell
    .replaceAll('\\', '/')
    .replaceAll('`\n', '\\\n')
    .replace(COMPARED_PATTERN, "$1''")
    .replace(/\$env:|%(?=[A-Z_]+%)/gi, '$')
    .replace(
      /^[ \t]*\$(\w+) ?= ?(.*)$/gm,
      (_, name, value) => `${name}=${/^["']/.test(value) ? value : `$(${value})`}`,
    );
}

/** A program as its reader wants it, with every line where it was. */
export function respelled(code: string, language: Language): string {
  if (language === 'powershell') return asShell(code);
  // The parser takes a variable's default only where that holds no other variable.
  return language === 'shell' ? code.replace(/:-\$(?:HOME\b|\{HOME\})/g, ':-~') : code;
}
