import type { Command } from 'commander';
import type { Environment, Terminal } from '../core/environment.ts';
import type { ExitCode } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';
import { COMMANDS } from './commands.ts';
import { type Cli, withExamples } from './context.ts';
import { addCommonFlags, createCli, createProgram, parse } from './program.ts';

/** The `registry` program, with `entries` as its commands. Their modules are loaded only if `defined`. */
export async function registryProgram(cli: Cli, entries = COMMANDS, defined = true): Promise<Command> {
  const program = createProgram('registry', cli)
    .description('A package manager for the agents and skills that coding agents run on.')
    .version(VERSION);
  withExamples(program, 'registry install --agent pr-reviewer', 'registry status', 'registry audit ~/.claude');
  for (const { name, group, summary, load } of entries) {
    const command = program.command(name).description(summary).helpGroup(group);
    if (!defined) continue;
    (await load()).define(command, cli);
    addCommonFlags(command);
  }
  return program;
}

export function runCli(args: string[], environment: Environment, terminal: Terminal): Promise<ExitCode> {
  const cli = createCli(args, environment, terminal);
  const entry = COMMANDS.find(({ name }) => name === args[args[0] === 'help' ? 1 : 0]);
  const usage = entry ? `registry ${entry.name}` : 'registry';
  return parse(cli, args, usage, () => registryProgram(cli, entry ? [entry] : COMMANDS, Boolean(entry)));
}
