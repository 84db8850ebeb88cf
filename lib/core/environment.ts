/** What the code may know about the machine. Entry points build one and pass it down. */
export interface Environment {
  home: string;
  cwd: string;
  variables: Readonly<Record<string, string | undefined>>;
  platform: string;
  /** The path of the running Node. */
  node: string;
  pid: number;
  /** The folder of this package, which is also the bundled registry. Empty in a skill's script. */
  packageRoot: string;
  now(): Date;
  /** A word that tells this run of a process from a later one with the same id. Nothing once it has ended. */
  identify(pid: number): string | undefined;
  /** A private folder, outside every scope, for shortcuts that may vanish at any time. Without it there are none. */
  cacheFolder?(create: boolean): string | undefined;
}

export interface Terminal {
  out(text: string): void;
  err(text: string): void;
  /** All of standard input. */
  read(): Promise<string>;
  /** From this call on, Ctrl-C and a request to end abort the signal instead of ending the process. */
  catchInterrupts(): AbortSignal;
  /** A person is there to answer a question. */
  interactive: boolean;
  color: boolean;
  /** Unset when the output is not a terminal. */
  columns: number | undefined;
}
