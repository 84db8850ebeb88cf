import type { Command } from 'commander';
import { hostEnvironment, hostTerminal } from '../bin/host.ts';
import { createCli } from '../lib/cli/program.ts';
import { registryProgram } from '../lib/cli/run.ts';

function leavesOf(command: Command, words: string[]): [name: string, command: Command][] {
  if (command.commands.length === 0) return [[words.join(' '), command]];
  return command.commands.flatMap((child) => leavesOf(child, [...words, child.name()]));
}

/** Every command that can be run, by what is typed for it: `install`, `source add`. */
export async function everyCommand(): Promise<Map<string, Command>> {
  return new Map(leavesOf(await registryProgram(createCli([], hostEnvironment(), hostTerminal())), []));
}
