import type { Command } from 'commander';
import type { Environment, Terminal } from '../core/environment.ts';
import type { ExitCode } from '../core/errors.ts';
import type { Style } from '../report/style.ts';

/** What a command has to work with. */
export interface Cli {
  environment: Environment;
  terminal: Terminal;
  style: Style;
  json: boolean;
  verbose: boolean;
  exitCode: ExitCode;
  /** Prints the command's result: `data` under `--json`, else what `render` makes of it. */
  print(data: unknown, render: () => string): void;
  /** A line for the person, on stderr. */
  note(text: string): void;
  /** `registry` with every command defined. A skill's script has none. */
  wholeProgram?(): Promise<Command>;
}

/** The `define` export of each module in `commands/`. `--json` and `--verbose` are added for it. */
export type Define = (command: Command, cli: Cli) => void;

export function withExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}

export interface WriteFlags {
  dryRun?: boolean;
  yes?: boolean;
}

export function withWriteFlags(command: Command): Command {
  return command.option('--dry-run', 'show the plan and write nothing').option('-y, --yes', 'never ask; take yes');
}

/** An option parser for a flag that may be repeated, or given a comma-separated list. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').flatMap((part) => part.trim() || [])];
}
