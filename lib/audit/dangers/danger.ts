/** What each danger is called in a finding. */
export const DANGERS = {
  download: 'Runs a download as code',
  decoded: 'Decodes hidden text and runs it',
  'reverse-shell': 'Gives a shell to a remote host',
  credentials: 'Sends credentials to another machine',
  deletion: 'Deletes the root or the home folder',
} as const;

export type DangerKind = keyof typeof DANGERS;

export interface Danger {
  kind: DangerKind;
  offset: number;
}

export type Language = 'shell' | 'powershell' | 'python' | 'javascript' | 'ruby' | 'perl' | 'php';

/** What a program and the programs that it starts have on disk. */
export interface Files {
  /** What was written to a path, or the mark of what is known to be there. */
  read(path: string): string;
  write(path: string, content: string): void;
  /** A download that a checksum or a signature has covered may be run. */
  verify(paths: readonly string[] | 'all'): void;
}

/** What an analysis needs from whoever started it, since a program may hand a program to another language. */
export interface Tracer {
  files: Files;
  report(kind: DangerKind, offset: number): void;
  /** Follows a program that is run from `offset`, and gives what it would print. */
  run(language: Language, program: string, offset: number, input?: string): string;
  /** Follows a program that is only supposed, and reports nothing. */
  isDangerous(language: Language, program: string): boolean;
  /** A remembered value; or only its marks, once a program has repeated more text than its length can justify. */
  recall(value: string): string;
}

const INTERPRETERS: [RegExp, Language][] = [
  [/^(?:(?:ba|z|da|k|a|c|tc|fi|mk)?sh|su|\$shell)$/, 'shell'],
  [/^(?:pwsh|powershell|iex|invoke-expression|cmd)$/, 'powershell'],
  [/^(?:python|pypy|py)[\d.]{0,6}$/, 'python'],
  [/^(?:node|nodejs|deno|bun|tsx|zx)$/, 'javascript'],
  [/^ruby$/, 'ruby'],
  [/^perl$/, 'perl'],
  [/^php$/, 'php'],
];

/** `bash` for `/bin/bash` or `Bash.exe`. */
export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).toLowerCase();
  return name.endsWith('.exe') ? name.slice(0, -4) : name;
}

export function interpreterOf(program: string): Language | undefined {
  return INTERPRETERS.find(([names]) => names.test(program))?.[1];
}
