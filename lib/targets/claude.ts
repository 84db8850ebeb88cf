import path from 'node:path';
import type { Composed } from '../compose/compose.ts';
import { escapeForCommand } from '../compose/escape-command.ts';
import { upwards } from '../core/paths.ts';
import { writeFrontmatter } from '../items/write-frontmatter.ts';
import { AGENTS_FILE, blockOutputs } from './instructions.ts';
import { copyOf, lost, refOutputs } from './outputs.ts';
import { withFolder } from './portable-skill.ts';
import { DEFAULT_TARGET } from './root.ts';
import { procedureSkill, ROOT_SKILLS, skillPlaces } from './skills.ts';
import type { Output, RenderContext, Rendering, Target } from './target.ts';

const INSTRUCTIONS = 'CLAUDE.md';
const IMPORT = `${INSTRUCTIONS}#import`;

/** `disable-model-invocation` keeps it out of the listing that every turn carries. It can still be typed. */
function slashCommand({ name, document, refFolder }: Composed): Output {
  const frontmatter = writeFrontmatter({ description: document.data.description, 'disable-model-invocation': true });
  const prompt = escapeForCommand(document.body.trim());
  const bytes = Buffer.from(`${frontmatter}\n${prompt}\n\n## Request\n\n$ARGUMENTS\n`);
  return { path: `commands/${name}.md`, bytes, fills: refFolder, loadsAs: 'command' };
}

function agent(composed: Composed): Output[] {
  const { name, bytes, refFolder, item } = composed;
  const subagent: Output = { path: `agents/${name}.md`, bytes, fills: refFolder, loadsAs: 'agent' };
  return item.native ? [subagent, slashCommand(composed), ...refOutputs(composed)] : [subagent];
}

/** The client leaves `${CLAUDE_SKILL_DIR}` alone in a command, and makes a command of every Markdown file there. */
function commandSkill({ name, item }: Composed): Rendering {
  const folder = `commands/${name}`;
  const pages = item.files.filter(({ path }) => path.endsWith('.md') && !/^(?:commands|ref)\//.test(path));
  const losses = pages.map(({ path }) => lost(`${path}, which would become a command`));
  const outputs = item.files.flatMap((file): Output | Output[] => {
    const command = /^commands\/(.+)/.exec(file.path)?.[1];
    if (!command?.endsWith('.md')) {
      const left = file.path.startsWith('ref/') || file.path.endsWith('.md');
      return left ? [] : copyOf(file, `${folder}/${command ?? file.path}`);
    }
    const text = withFolder(file.read().toString(), folder);
    return { path: `${folder}/${command}`, bytes: Buffer.from(text), fills: folder, loadsAs: 'command' };
  });
  return { outputs, losses };
}

/** The client reads `AGENTS.md` only while it finds no `CLAUDE.md`. */
function readsAgentsFile({ scope, readText }: RenderContext): boolean {
  const own = [INSTRUCTIONS, 'CLAUDE.local.md', `.claude/${INSTRUCTIONS}`].map((name) => path.join(scope.base, name));
  const above = [...upwards(path.dirname(scope.base))].map((folder) => path.join(folder, INSTRUCTIONS));
  const hasText = (file: string): boolean => Boolean(readText(file)?.trim());
  return hasText(path.join(scope.base, 'AGENTS.md')) && ![...own, ...above].some(hasText);
}

function importsAgentsFile(context: RenderContext): boolean {
  return context.isLocked(IMPORT) || (!context.reproducing && readsAgentsFile(context));
}

function block(composed: Composed, context: RenderContext): Output[] {
  const imports = importsAgentsFile(context) ? [{ path: IMPORT, bytes: Buffer.from('@../AGENTS.md\n') }] : [];
  return [...imports, ...blockOutputs(composed, context)];
}

export const claude: Target = {
  name: DEFAULT_TARGET,
  anchors: () => ({}),
  places: (kind, name) =>
    ({
      agent: [`agents/${name}.md`, `commands/${name}.md`, `ref/${name}/`],
      skill: [...skillPlaces(name), `commands/${name}/`],
      command: [`commands/${name}.md`],
      block: [`${INSTRUCTIONS}#agent:${name}`, IMPORT, `ref/${name}/`],
    })[kind],
  skills: { folder: () => ROOT_SKILLS, original: true, hiddenBy: 'frontmatter' },
  instructions: {
    file: INSTRUCTIONS,
    alsoReads: (context) => [`@project/${INSTRUCTIONS}`, ...(importsAgentsFile(context) ? [AGENTS_FILE] : [])],
    imports: true,
  },
  render(composed: Composed, context: RenderContext): Rendering {
    const { kind, name, bytes, item } = composed;
    if (kind === 'agent') return { outputs: agent(composed) };
    if (kind === 'block') return { outputs: block(composed, context) };
    if (kind === 'command') return { outputs: [{ path: `commands/${name}.md`, bytes, loadsAs: 'command' }] };
    return item.commandSkill ? commandSkill(composed) : procedureSkill(composed, claude, context);
  },
};
