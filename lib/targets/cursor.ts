import path from 'node:path';
import { isReadOnly, lostLimits } from './access.ts';
import { type Agent, markdownFile } from './agents.ts';
import type { Command } from './commands.ts';
import { type Conversion, convertedTarget } from './converted.ts';
import { AGENTS_FILE } from './instructions.ts';
import { lostExpansion } from './portable-skill.ts';

// All of this follows Cursor's docs. None of it has been tried in Cursor.

/** `readonly` is its only limit: no edits, and no command that changes anything. */
function convertAgent(agent: Agent): Conversion {
  const { name, description, access, background } = agent;
  const readonly = isReadOnly(access) || undefined;
  const fields = { name: name.toLowerCase(), description, model: 'inherit', readonly, is_background: background };
  return {
    text: markdownFile(fields, agent.prompt),
    losses: [
      ...lostLimits(access, readonly ? ['edit files', 'run any command'] : []),
      ...agent.lostBut({ background }),
    ],
  };
}

/** A command there is plain Markdown, and what is typed after its name follows it. */
function convertCommand({ prompt, document }: Command): Conversion {
  return { text: `${prompt}\n`, losses: lostExpansion(document) };
}

export const cursor = convertedTarget({
  name: 'cursor',
  projectFolder: '.cursor',
  userFolder: ({ home }) => path.join(home, '.cursor'),
  agents: { ending: '.md', convert: convertAgent },
  commands: { ending: '.md', convert: convertCommand },
  skills: { readsRoot: true, hiddenBy: 'frontmatter' },
  instructions: { file: AGENTS_FILE },
});
