import { type Command, Option } from 'commander';
import { collect } from '../context.ts';

export function withScopeFlags(command: Command): Command {
  return command
    .option('--user', 'act on the user scope')
    .option('--project', 'act on the project')
    .option('--dir <dir>', "the project's folder; implies --project");
}

export interface KindFlags {
  agent?: string[];
  skill?: string[];
  command?: string[];
}

export function withKindFlags(command: Command): Command {
  return command
    .option('--agent <name>', 'an agent; may be repeated', collect)
    .option('--skill <name>', 'a skill; may be repeated', collect)
    .option('--command <name>', 'a slash command; may be repeated', collect);
}

export function selectionOf(
  names: string[],
  { agent, skill, command }: KindFlags,
): Record<'names' | 'agents' | 'skills' | 'commands', string[] | undefined> {
  return { names, agents: agent, skills: skill, commands: command };
}

export function withOfflineFlag(command: Command): Command {
  return command.option('--offline', 'use only what has been fetched before');
}

export function withFromFlag(command: Command): Command {
  return command.option('--from <source>', 'a named source, a folder, a git URL, owner/repo or npm:package');
}

export interface GateFlags {
  ours?: boolean;
  theirs?: boolean;
}

export function withScreeningFlags(command: Command): Command {
  return command
    .option('--strict', 'gate on the strict rules too')
    .option('--allow <rule>', "let a rule's failures through, for this content only; may be repeated", collect)
    .option('--skip-blocked', 'leave out what is blocked, and do the rest');
}

export function withGateFlags(command: Command): Command {
  return withScreeningFlags(command)
    .option('--force', 'replace edits and files in the way; the history keeps copies')
    .addOption(new Option('--ours', 'in a conflict, keep your file').conflicts('theirs'))
    .option('--theirs', "in a conflict, take the upstream's file; the history keeps yours");
}
