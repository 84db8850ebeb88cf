import type { Document } from '../items/document.ts';
import { safeName } from '../items/names.ts';
import { isFixture, isNamedLikeDoc, type Role, stemOf, whyNoAgent } from './file-roles.ts';
import { type EntryFile, readEntryFile } from './read-item.ts';
import type { Shelf } from './shelf.ts';
import type { TreeEntry } from './tree.ts';

/** Folder names that say nothing about the skill inside. */
const GENERIC_FOLDER = /^(?:skills?|src|\.claude)$/i;

function writtenName({ data }: Document): string | undefined {
  return typeof data.name === 'string' ? data.name.trim() : undefined;
}

function offer(
  shelf: Shelf,
  kind: 'agent' | 'skill' | 'command',
  name: string,
  entry: EntryFile,
  folder?: TreeEntry,
): void {
  if (isFixture(entry.path)) shelf.skip(entry.path, 'it is a test fixture', { kind, name });
  else shelf.add({ kind, name, native: false, ...entry }, folder);
}

/** The client knows a skill by its folder. A source's own folder is named by chance, so there the frontmatter decides. */
export function addSkill(shelf: Shelf, folder: TreeEntry, file: TreeEntry): void {
  shelf.attempt({ path: file.path, kind: 'skill', name: safeName(folder.name) }, () => {
    const entry = readEntryFile(shelf.tree, file);
    const names = [folder.name, writtenName(entry.document)];
    if (folder.path === '' || GENERIC_FOLDER.test(folder.name)) names.reverse();
    offer(shelf, 'skill', safeName(...names), entry, folder);
  });
}

/** `words` is its path under the commands folder. */
export function addCommand(shelf: Shelf, file: TreeEntry, words: readonly string[]): void {
  const name = safeName([...words, stemOf(file)].join('-'));
  shelf.attempt({ path: file.path, kind: 'command', name }, () => {
    const entry = readEntryFile(shelf.tree, file);
    if (entry.document.text.trim() === '') shelf.skip(file.path, 'it is empty', { kind: 'command', name });
    else if (entry.document.frontmatter || !isNamedLikeDoc(file)) offer(shelf, 'command', name, entry);
    else shelf.skip(file.path, 'it has no frontmatter, and is named like a document', { kind: 'command', name });
  });
}

function hasAny({ data }: Document, ...keys: string[]): boolean {
  return keys.some((key) => key in data);
}

/** Frontmatter that we could not read as such: never closed, or below other text. */
function hasLostFrontmatter({ text, frontmatter }: Document): boolean {
  const top = text.slice(0, 400).split('\n', 6).join('\n');
  return !frontmatter && /^name: /m.test(top) && /^description:/m.test(top);
}

/** True for an agent, false for a plain document, or why something in between is not offered. */
function judge(file: TreeEntry, document: Document, role: Role): boolean | string {
  const { frontmatter } = document;
  if (hasLostFrontmatter(document)) return 'its frontmatter is not between two --- lines at the top of the file';
  if (!frontmatter) {
    if (role === 'agents') return !isNamedLikeDoc(file) && 'it has no frontmatter, so the client would not load it';
    return false;
  }
  if (frontmatter.language !== 'yaml')
    return role === 'agents' || /\bname\b/.test(document.text.slice(0, frontmatter.bodyOffset));
  const [named, described] = [hasAny(document, 'name'), hasAny(document, 'description')];
  if (role === 'skills' && !hasAny(document, 'tools'))
    return (named || described) && 'a skill is a folder with a SKILL.md, and this is a loose file';
  const equipped = hasAny(document, 'tools', 'model', 'color');
  if (role === 'agents')
    return named || equipped || (described && !hasAny(document, 'title')) || 'it has no name and no description';
  if (named && described) return (!equipped && whyNoAgent(file.path)) || true;
  if (described && hasAny(document, 'tools')) return true;
  if (described && hasAny(document, 'allowed-tools', 'argument-hint'))
    return 'it looks like a slash command, but lies in no commands folder';
  return named && 'it has a name but no description';
}

/** Adds a Markdown file as an agent, if it is one. */
export function addAgent(shelf: Shelf, folder: TreeEntry, file: TreeEntry, role: Role): void {
  const stem = /^agent\.md$/i.test(file.name) ? folder.name : stemOf(file);
  const what = { path: file.path, kind: 'agent', name: safeName(stem) } as const;
  // Outside an agents folder, a file that cannot be read may be any document.
  shelf.attempt(role === 'agents' ? what : { path: file.path, broken: false }, () => {
    const entry = readEntryFile(shelf.tree, file);
    const verdict = judge(file, entry.document, role);
    if (verdict === true) offer(shelf, 'agent', safeName(writtenName(entry.document), stem), entry);
    else if (verdict) shelf.skip(file.path, verdict, role === 'skills' ? { ...what, kind: 'skill' } : what);
  });
}
