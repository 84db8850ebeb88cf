import path from 'node:path';
import { isReadOnly, lostLimits } from './access.ts';
import type { Agent } from './agents.ts';
import { type Conversion, convertedTarget } from './converted.ts';
import { AGENTS_FILE } from './instructions.ts';
import { lost } from './outputs.ts';
import type { RenderContext } from './target.ts';
import { tomlFile } from './toml.ts';

const INSTRUCTIONS_LIMIT = 32 * 1024;

/**
 * Codex has no list of tools. It accepts `sandbox_mode` in an agent, yet starts that agent in the sandbox of the
 * session. So the key says what the author meant, and the limit still counts as lost.
 */
function convertAgent(agent: Agent): Conversion {
  const { name, description, access, effort } = agent;
  const fields = {
    name,
    description,
    model_reasoning_effort: effort,
    sandbox_mode: isReadOnly(access) ? 'read-only' : undefined,
  };
  const nesting =
    access.allowed && access.has('Agent') ? [lost('the tool Agent, unless agents.max_depth is raised')] : [];
  return {
    text: tomlFile(fields, 'developer_instructions', agent.prompt),
    losses: [...lostLimits(access), ...nesting, ...agent.lostBut({ effort })],
  };
}

function caveats({ scope, readText }: RenderContext, _: readonly string[], size: number): string[] {
  const textOf = (name: string): string => readText(path.join(scope.base, name)) ?? '';
  if (textOf('AGENTS.override.md').trim()) return ['the block, while AGENTS.override.md takes the place of AGENTS.md'];
  const tooLong = Buffer.byteLength(textOf('AGENTS.md')) + size > INSTRUCTIONS_LIMIT;
  return tooLong ? ['what lies past 32 KiB of AGENTS.md, unless project_doc_max_bytes is raised'] : [];
}

export const codex = convertedTarget({
  name: 'codex',
  projectFolder: '.codex',
  userFolder: ({ variables, home }) => variables.CODEX_HOME || path.join(home, '.codex'),
  agents: { ending: '.toml', convert: convertAgent },
  skills: { hiddenBy: { path: 'agents/openai.yaml', text: 'policy:\n  allow_implicit_invocation: false\n' } },
  instructions: { file: AGENTS_FILE, caveats },
});
