import path from 'node:path';
import { type ToolNames, toAllowlist } from './access.ts';
import { type Agent, markdownFile } from './agents.ts';
import { type Conversion, convertedTarget } from './converted.ts';
import { defuse } from './defuse.ts';
import { AGENTS_FILE } from './instructions.ts';
import type { RenderContext } from './target.ts';

const TOOLS: ToolNames = {
  Read: ['read'],
  Glob: ['glob'],
  Grep: ['grep'],
  Edit: ['edit'],
  Write: ['edit'],
  Bash: ['execute'],
  WebFetch: ['web_fetch'],
  WebSearch: ['web_search'],
  Agent: ['agent'],
  Skill: ['skill'],
  TodoWrite: ['todo'],
  AskUserQuestion: ['ask_user'],
  LSP: ['lsp'],
};

/** It fills these in, and leaves any other `{{word}}` alone. */
const VARIABLES = /\{\{(?:cwd|\w{1,30}ToolName)\}\}/g;

/** It sends `model` as it is, and has no name for "the current Sonnet". */
function convertAgent(agent: Agent): Conversion {
  const { name, description, access, effort } = agent;
  const { tools, losses } = toAllowlist(access, TOOLS, (server, tool) =>
    server === '*' ? undefined : `${server}/${tool}`,
  );
  const prompt = defuse(agent.prompt, VARIABLES);
  return {
    text: markdownFile({ name, description, tools, 'reasoning-effort': effort }, prompt.text),
    losses: [...losses, ...agent.lostBut({ effort }), ...prompt.losses],
  };
}

/** It reads the other clients' files at the top of a project too, and skips one only if all of its text is the same. */
function caveats({ realPath, readText }: RenderContext, files: readonly string[]): string[] {
  const [first = '', ...rest] = files.filter((file) => file.startsWith('@project/'));
  const differing = rest.filter((file) => readText(realPath(file)) !== readText(realPath(first)));
  return differing.map(
    (file) => `context to a second copy in ${path.posix.basename(file)}, until that imports AGENTS.md`,
  );
}

export const copilot = convertedTarget({
  name: 'copilot',
  projectFolder: '.github',
  userFolder: ({ variables, home }) => variables.COPILOT_HOME || path.join(home, '.copilot'),
  agents: { ending: '.agent.md', convert: convertAgent },
  skills: { readsRoot: true, descriptionLimit: 1024, hiddenBy: 'frontmatter' },
  instructions: { file: AGENTS_FILE, imports: true, caveats },
});
