import type { Document } from '../../items/document.ts';
import { findOpening } from '../../items/frontmatter-block.ts';
import { isNamedLikeDoc, type Role, whyNoAgent } from '../file-roles.ts';
import type { TreeEntry } from '../tree.ts';

/** Frontmatter with a `name`, even if it is not closed or not YAML. */
function isNamed({ data, frontmatter, text }: Document): boolean {
  if (frontmatter?.language === 'yaml') return 'name' in data;
  return findOpening(text) !== undefined && /^[ \t{"']{0,9}name\b["' ]{0,3}[:=]/m.test(text.slice(0, 1000));
}

/**
 * What a Markdown file outside any skill is. A file under `agents/` needs no name to be an agent if it `isMeant` for
 * one: it is in a scope, where the client takes every such file, or the person asked for it by its path.
 */
export function kindOf(
  file: TreeEntry,
  document: Document,
  role: Role,
  isMeant: boolean,
): 'agent' | 'skill' | 'command' | undefined {
  const { frontmatter, data } = document;
  const isDoc = !frontmatter && isNamedLikeDoc(file);
  if (role === 'commands') return isDoc ? undefined : 'command';
  if (role === 'skills' && /(?:^|\/)skills\/[^/]+$/.test(file.path)) return isDoc ? undefined : 'skill';
  if (role === 'agents') {
    const isCode = frontmatter !== undefined && frontmatter.language !== 'yaml';
    return (isMeant && !isDoc) || isCode || isNamed(document) ? 'agent' : undefined;
  }
  const equipped = 'tools' in data || 'model' in data;
  return isNamed(document) && (equipped || !whyNoAgent(file.path)) ? 'agent' : undefined;
}
