import path from 'node:path';
import type { Composed } from '../compose/compose.ts';
import type { Environment } from '../core/environment.ts';
import { Agent } from './agents.ts';
import { type Command, commandSkill, commandsOf } from './commands.ts';
import { blockFiles, blockOutputs } from './instructions.ts';
import { lost, refOutputs } from './outputs.ts';
import { lostSettings } from './portable-skill.ts';
import { procedureSkill, skillFolder, skillPlaces } from './skills.ts';
import type { Loss, RenderContext, Rendering, Target } from './target.ts';

export interface Conversion {
  text: string;
  losses: Loss[];
}

/** Files named `NAME` + `ending`, in the client's `agents` or `commands` folder. */
interface Format<From> {
  ending: string;
  convert(from: From): Conversion;
}

/** A client that items are converted for. Its folder is the anchor of its own name. */
export interface Client extends Pick<Target, 'name' | 'skills' | 'instructions'> {
  /** Relative to a project. */
  projectFolder: string;
  /** Absolute, or relative to the working folder. */
  userFolder(environment: Environment): string;
  /** `stem` gives a file another name than its agent's. */
  agents: Format<Agent> & { stem?(name: string): string };
  commands?: Format<Command>;
}

function agentFile({ name: anchor, agents }: Client, name: string): string {
  return `@${anchor}/agents/${agents.stem?.(name) ?? name}${agents.ending}`;
}

function renderAgent(client: Client, composed: Composed): Rendering {
  const { text, losses } = client.agents.convert(new Agent(composed));
  const file = agentFile(client, composed.name);
  return {
    outputs: [{ path: file, bytes: Buffer.from(text), fills: composed.refFolder }, ...refOutputs(composed)],
    losses,
  };
}

function renderCommands({ name, commands: format }: Client, commands: Command[]): Rendering {
  if (!format)
    return { outputs: [], losses: commands.map((one) => lost(`the command /${one.name.replace('/', ':')}`)) };
  return joined(
    commands.map((command) => {
      const { text, losses } = format.convert(command);
      const file = `@${name}/commands/${command.name}${format.ending}`;
      const outputs = [{ path: file, bytes: Buffer.from(text), fills: command.fills }];
      return { outputs, losses: [...lostSettings(command.document), ...losses] };
    }),
  );
}

function renderBlock({ instructions }: Client, composed: Composed, context: RenderContext): Rendering {
  const size = Buffer.byteLength(composed.document.body);
  const caveats = instructions.caveats?.(context, blockFiles(composed, context), size);
  return { outputs: blockOutputs(composed, context), losses: caveats?.map(lost) };
}

function joined(renderings: Rendering[]): Rendering {
  return {
    outputs: renderings.flatMap(({ outputs }) => outputs),
    losses: renderings.flatMap(({ losses = [] }) => losses),
  };
}

export function convertedTarget(client: Client): Target {
  const { name: anchor, skills, instructions, commands } = client;
  const target: Target = {
    name: anchor,
    skills,
    instructions,
    anchors: ({ name, base }, environment) => ({
      [anchor]:
        name === 'user'
          ? path.resolve(environment.cwd, client.userFolder(environment))
          : path.join(base, client.projectFolder),
    }),
    places: (kind, name) =>
      ({
        agent: [agentFile(client, name), `ref/${name}/`],
        skill: [...skillPlaces(name), `@${anchor}/skills/${name}/`, `@${anchor}/commands/${name}/`],
        command: commands ? [`@${anchor}/commands/${name}${commands.ending}`] : [],
        block: [`${instructions.file}#agent:${name}`, `ref/${name}/`],
      })[kind],
    render(composed: Composed, context: RenderContext): Rendering {
      if (composed.kind === 'agent') return renderAgent(client, composed);
      if (composed.kind === 'block') return renderBlock(client, composed, context);
      if (composed.kind === 'command') return renderCommands(client, commandsOf(composed));
      if (!composed.item.commandSkill) return procedureSkill(composed, target, context);
      const typed = commandsOf(composed, skillFolder(composed, target, context));
      return joined([commandSkill(composed, target, context), renderCommands(client, typed)]);
    },
  };
  return target;
}
