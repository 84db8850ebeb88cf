import { Command, CommanderError } from 'commander';
import type { Environment, Terminal } from '../core/environment.ts';
import { type ExitCode, RegistryError, toRegistryError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { styleFor } from '../report/style.ts';
import { withoutCredentials } from '../sources/credentials.ts';
import type { Cli, Define } from './context.ts';
import { jsonPieces } from './json-pieces.ts';

export function createCli(args: string[], environment: Environment, terminal: Terminal): Cli {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const json = flags.includes('--json');
  return {
    environment,
    terminal,
    style: styleFor(terminal.color),
    json,
    verbose: flags.includes('--verbose'),
    exitCode: 0,
    print(data: unknown, render: () => string): void {
      if (json) {
        for (const piece of jsonPieces(data)) terminal.out(piece);
        return;
      }
      const text = render();
      if (text) terminal.out(text.endsWith('\n') ? text : `${text}\n`);
    },
    note: (text) => terminal.err(`${text}\n`),
  };
}

export function createProgram(name: string, { terminal }: Cli): Command {
  return new Command(name).exitOverride().configureOutput({
    writeOut: terminal.out,
    writeErr: terminal.err,
    outputError: () => {},
    getOutHelpWidth: () => terminal.columns ?? 120,
  });
}

export function addCommonFlags(command: Command): void {
  if (command.commands.length > 0) command.commands.forEach(addCommonFlags);
  else command.option('--json', 'print the result as JSON').option('--verbose', 'show more, and stack traces');
}

function fail(cli: Cli, thrown: unknown, usage: string): ExitCode {
  if (thrown instanceof CommanderError && thrown.exitCode === 0) return 0;
  if (thrown instanceof CommanderError && thrown.code === 'commander.help' && !cli.json) return 2;
  const error =
    thrown instanceof CommanderError
      ? new RegistryError(
          'usage',
          thrown.message
            .replace(/^error: /, '')
            .replace(/\n\((.*)\)$/, '. $1')
            .replace('(outputHelp)', 'name a command'),
          {
            hint: `Run \`${usage} --help\`.`,
          },
        )
      : toRegistryError(thrown);
  const { code, line } = error;
  // Any error may quote what was typed, and that may be a URL with a token in it.
  const [message, hint] = [withoutCredentials(error.message), withoutCredentials(error.hint)];
  const file = error.file && withoutCredentials(error.file);
  if (cli.json) cli.print({ error: { code, message, hint, file, line } }, () => '');
  else cli.note(`${cli.style.red(`error[${code}]`)} ${printable(message)}\n${printable(hint)}`);
  if (cli.verbose)
    cli.note(printable(withoutCredentials((error.cause instanceof Error ? error.cause : error).stack ?? '')));
  return error.exitCode;
}

export async function parse(cli: Cli, args: string[], usage: string, build: () => Promise<Command>): Promise<ExitCode> {
  try {
    await (await build()).parseAsync(args, { from: 'user' });
    return cli.exitCode;
  } catch (error) {
    return fail(cli, error, usage);
  }
}

/** Runs one command as a program of its own, for a skill's script. */
export function runScript(
  name: string,
  define: Define,
  args: string[],
  environment: Environment,
  terminal: Terminal,
): Promise<ExitCode> {
  const cli = createCli(args, environment, terminal);
  return parse(cli, args, name, async () => {
    const program = createProgram(name, cli);
    define(program, cli);
    addCommonFlags(program);
    return program;
  });
}
