import type { TreeEntry } from './tree.ts';

/** What the Markdown files under a folder are taken for. Under `loose`, only their frontmatter tells. */
export type Role = 'agents' | 'commands' | 'skills' | 'loose';

const PLAIN_DOC =
  /^(?:(?:README|CHANGELOG|CONTRIBUTING|LICENSE)(?:[._-].*)?|(?:CLAUDE|AGENTS|GEMINI)(?:\.local)?)\.md$/;
const NEVER_ITEM = /^(?:README(?:\.[\w-]+)?|(?:CLAUDE|AGENTS|GEMINI)(?:\.local)?)\.md$/;
const CAPITALS = /^(?!SKILL\.|AGENT\.)[A-Z][A-Z\d_-]*\.md$/;

export function isMarkdown({ name, type }: TreeEntry): boolean {
  return type !== 'folder' && /\.md$/i.test(name);
}

/** `README.md` and its kin, and the client's own memory files. Among agents or commands, `CHANGELOG-writer.md` may be one. */
export function isPlainDoc({ name }: TreeEntry, role: Role = 'loose'): boolean {
  return (role === 'agents' || role === 'commands' ? NEVER_ITEM : PLAIN_DOC).test(name);
}

/** By custom such a name is a document's, so a file that has it and no frontmatter is not worth a report. */
export function isNamedLikeDoc({ name }: TreeEntry): boolean {
  return CAPITALS.test(name) || PLAIN_DOC.test(name) || /^(?:readme|index)\.md$/i.test(name);
}

export function stemOf({ name }: TreeEntry): string {
  return name.replace(/(?:\.agent)?\.md$/i, '');
}

const NOT_ITEMS: Record<string, string> = {
  'output-styles': 'it is an output style, which is not installed',
  rules: 'it is a rule file, which is not installed',
  knowledge: 'it is reference material, not an agent',
  references: 'it is reference material, not an agent',
  memory: 'it is a memory file, not an agent',
  'agent-memory': 'it is a memory file, not an agent',
};

/** Why a file with a name and a description, outside any `agents` folder, is still no agent. */
export function whyNoAgent(path: string): string | undefined {
  const folder = path.split('/').find((step) => Object.hasOwn(NOT_ITEMS, step));
  return folder && NOT_ITEMS[folder];
}

export function isFixture(path: string): boolean {
  return /(?:^|\/)(?:fixtures|__fixtures__|testdata)\//.test(path);
}
