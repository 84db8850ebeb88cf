import { isMap } from '../core/is-map.ts';
import type { Item } from '../items/item.ts';
import { correctCase, splitTools } from '../items/tools.ts';

/** Copilot's agents are told by their files' names, and may lie among Claude Code's. */
export const COPILOTS = /\.(?:agent|chatmode|prompt)\.md$/;
const CLIENT =
  '(?:agy|amp|antigravity|cline|codex|copilot|cursor|droid|factory|gemini|hermes|kimi|kiro|openclaw|opencode|pi|qwen|roo|trae|windsurf)';
/** Another client's own folder, or the folder in which a collection keeps its edition for that client. */
export const PORT = new RegExp(
  `(?<![^/])(?:\\.github/(?:agents|chatmodes|prompts)|\\.agents/agents|(?:\\.|dot[-_]?)${CLIENT}(?:-\\w+)?|opencode|${CLIENT}[-_](?:agents|skills))/|` +
    `(?<![^/]|(?:plugins|skills)/)${CLIENT}(?:-(?:cli|plugin))?/(?:agents|skills|commands)/|(?<![^/])(?:platforms|targets)/${CLIENT}/`,
);

/** Where a collection has `agents/claude`, these are its editions for other clients. It captures the folder above. */
export const EDITION = new RegExp(`^(.*agents)/${CLIENT}/`);

/** Such as `.codex` or `.gemini`, where a collection keeps links to its items for another client. */
export function isInOtherClientsFolder(path: string): boolean {
  return /(?:^|\/)\.(?!claude(?:-plugin)?\/)[^/.][^/]*\//.test(path);
}

/** Pi and the clients that are made from it read these. */
const PI_KEYS = ['systemPromptMode', 'inheritProjectContext', 'inheritSkills', 'spawns', 'thinking-level'];
const OTHER_TOOL = /^(?:find|(?!mcp_)[a-z]+(?:_[a-z]+)+)$/;

/** Most other clients spell their tools in lower case, and have one such as `web_search` or `find`. A slip of case has only the first. */
function hasOtherTools(tools: readonly string[]): boolean {
  return (
    tools.every((tool) => /^[a-z]/.test(tool)) && tools.some(correctCase) && tools.some((tool) => OTHER_TOOL.test(tool))
  );
}

/** Its frontmatter is that of an agent for OpenCode, Pi or another such client. */
export function hasOtherClientsFields({ kind, document: { data } }: Item): boolean {
  if (kind !== 'agent') return false;
  const isOpenCodes = /^(?:subagent|primary)$/.test(String(data.mode)) || isMap(data.tools) || isMap(data.permission);
  return isOpenCodes || PI_KEYS.some((key) => key in data) || hasOtherTools(splitTools(data.tools));
}
