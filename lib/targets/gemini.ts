import path from 'node:path';
import type { Composed } from '../compose/compose.ts';
import { type ToolNames, toAllowlist } from './access.ts';
import { type Agent, markdownFile } from './agents.ts';
import type { Command } from './commands.ts';
import { type Conversion, convertedTarget } from './converted.ts';
import { defuse } from './defuse.ts';
import { lost } from './outputs.ts';
import { INLINE_COMMAND, lostAttachments } from './portable-skill.ts';
import { isLockedIn } from './skills.ts';
import type { RenderContext } from './target.ts';
import { tomlFile } from './toml.ts';

const OWN_SKILLS = '@gemini/skills';

/** `Agent` has no match: a subagent of Gemini's cannot start another. */
const TOOLS: ToolNames = {
  Read: ['read_file'],
  Glob: ['glob', 'list_directory'],
  Grep: ['grep_search'],
  Edit: ['replace'],
  Write: ['write_file'],
  Bash: ['run_shell_command'],
  WebFetch: ['web_fetch'],
  WebSearch: ['google_web_search'],
  Skill: ['activate_skill'],
  TodoWrite: ['write_todos'],
  AskUserQuestion: ['ask_user'],
  ListMcpResourcesTool: ['list_mcp_resources'],
  ReadMcpResourceTool: ['read_mcp_resource'],
};

const MODELS: Record<string, string> = { fable: 'pro', opus: 'pro', sonnet: 'flash', haiku: 'flash-lite' };

/** It refuses the whole agent over a name that it cannot parse, and it ends a server's name at the first `_`. */
function mcpName(server: string, tool: string): string | undefined {
  if (server === '*') return tool === '*' ? 'mcp_*' : undefined;
  const isValid = /^[\w.:-]+$/.test(server) && !server.startsWith('_') && /^[a-z0-9][\w.:-]*$/i.test(tool);
  return isValid || (tool === '*' && /^[a-z0-9.:-]+$/i.test(server)) ? `mcp_${server}_${tool}` : undefined;
}

/** It refuses an agent with a key that it does not know, and fails to start one whose prompt has `${word}`. */
function convertAgent(agent: Agent): Conversion {
  const { name, description, maxTurns } = agent;
  const { tools, losses } = toAllowlist(agent.access, TOOLS, mcpName);
  const model = MODELS[/fable|opus|sonnet|haiku/.exec(agent.text('model'))?.[0] ?? ''];
  const prompt = defuse(agent.prompt, /\$\{\w+\}/g);
  return {
    text: markdownFile({ name: name.toLowerCase(), description, tools, model, max_turns: maxTurns }, prompt.text),
    losses: [...losses, ...agent.lostBut({ model, maxTurns }), ...prompt.losses],
  };
}

/** It passes over a file whose name starts with `_`. No other agent can have this name, since it has a dot. */
function agentStem(name: string): string {
  return name.startsWith('_') ? `agent.${name}` : name;
}

/** It ends a shell command at the brace that balances the first. */
function isBalanced(command: string): boolean {
  return !/[{}]/.test(command.replace(/\{[^{}]*\}/g, ''));
}

function convertCommand({ description, prompt }: Command): Conversion {
  const { text, losses } = defuse(prompt, /[!@]\{|\{\{args\}\}/g);
  const converted = text
    .replace(INLINE_COMMAND, (whole, inline?: string, block?: string) => {
      // It quotes the arguments in a shell command itself.
      const command = (inline ?? block ?? '').replace(/(["'])\$ARGUMENTS\1/g, '$$ARGUMENTS');
      if (isBalanced(command)) return `!{${command}}`;
      losses.push(lost('the running of a command with unbalanced braces, which stays as text'));
      return whole;
    })
    // Straight after `@` or `!`, a brace would open a file or a shell command.
    .replace(/(?<=[@!])(?=\$ARGUMENTS)/g, ' ')
    .replace(/(?<!\\)\$ARGUMENTS(?!\[)/g, '{{args}}');
  if (/(?<!\\)\$(?:\d|ARGUMENTS\[)/.test(converted)) losses.push(lost('the filling in of numbered arguments'));
  const unescaped = converted.replace(/\\(?=\$(?:\d|ARGUMENTS))/g, '');
  return { text: tomlFile({ description }, 'prompt', unescaped), losses: [...losses, ...lostAttachments(prompt)] };
}

/** With `GEMINI_CLI_HOME` it looks for `.agents` there, where no other client does. */
function ownSkills(skill: Composed, context: RenderContext): string | undefined {
  const { scope, realPath, reproducing } = context;
  const isMoved = (): boolean => realPath('@gemini') !== realPath(path.join(scope.base, '.gemini'));
  return (reproducing ? isLockedIn(OWN_SKILLS, skill, context) : isMoved()) ? OWN_SKILLS : undefined;
}

export const gemini = convertedTarget({
  name: 'gemini',
  projectFolder: '.gemini',
  userFolder: ({ variables, home }) => path.join(variables.GEMINI_CLI_HOME || home, '.gemini'),
  agents: { ending: '.md', convert: convertAgent, stem: agentStem },
  commands: { ending: '.toml', convert: convertCommand },
  skills: { folder: ownSkills },
  instructions: { file: '@project/GEMINI.md', imports: true },
});
