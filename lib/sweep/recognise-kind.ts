import { wordSet } from '../core/word-set.ts';
import { type FolderRole, isNamedLikeDoc, whyNoAgent } from '../sources/layouts/file-roles.ts';
import type { TreeEntry } from '../sources/tree.ts';
import type { Document } from '../syntax/document.ts';
import { findOpening } from '../syntax/frontmatter/find-block.ts';

/** A generator of websites reads these. A directory of agents may give each one a page, with the agent's fields beside them. */
const SITE_KEYS = ['layout', 'permalink', 'slug', 'sidebar_position', 'nav_order'];
/** An agent has none of these. */
const COMMAND_KEYS = ['allowed-tools', 'argument-hint', 'user-invocable', 'disable-model-invocation'];
const USUAL_KEYS = wordSet('name description version author license category tags skills');

/** Most of its fields are none that an agent has, so it is the record of something, such as an entry of a catalogue. */
function isRecord({ data }: Document): boolean {
  const keys = Object.keys(data);
  return keys.filter((key) => !USUAL_KEYS.has(key)).length * 2 > keys.length;
}

/** Frontmatter with a `name`, even if it is not closed or not YAML. */
function isNamed({ data, frontmatter, text }: Document): boolean {
  if (frontmatter?.language === 'yaml') return 'name' in data;
  return findOpening(text) !== undefined && /^[ \t{"']{0,9}name\b["' ]{0,3}[:=]/m.test(text.slice(0, 1000));
}

function isEquipped({ data }: Document): boolean {
  return ['tools', 'model', 'color'].some((key) => key in data);
}

const TITLED_AS_MATERIAL =
  /^# (?!.*\b(?:agent|you)\b).*\b(?:(?:shared|common) \w+|reference|conventions|guidelines|glossary|checklist)\W*\n/i;

/**
 * Agents read and write pages that have the fields of a document, are named `_like-this.md`, are titled as shared
 * material, or lie in folders beside them. One level down, a page that opens as an agent does may still be meant for one.
 */
function isSupportingPage({ path }: TreeEntry, document: Document): boolean {
  const { text, data } = document;
  if (findOpening(text) !== undefined)
    return !isNamed(document) && !isEquipped(document) && ('title' in data || isRecord(document));
  if (/\/_[^/]+$/.test(path)) return true;
  const opensAsAgent = /^\W*(?:name|description|tools)\W*:|^\W*You(?: are|['’]re) /im.test(text.slice(0, 500));
  if (!/(?<![^/])agents\/.+\//.test(path)) return !opensAsAgent && TITLED_AS_MATERIAL.test(text);
  return !opensAsAgent || /(?<![^/])agents\/.+\/.+\//.test(path);
}

/**
 * What a Markdown file outside any skill is. A file under `agents/` needs no name to be an agent if it `isMeant` for
 * one: it is in a scope, where the client takes every such file, or the person asked for it by its path. A file `isStray` if
 * its collection keeps its agents elsewhere, and then a name alone does not make it one.
 */
export function kindOf(
  file: TreeEntry,
  document: Document,
  role: FolderRole,
  isMeant: boolean,
  isStray: boolean,
): 'agent' | 'skill' | 'command' | undefined {
  const { frontmatter, data } = document;
  const isDoc = !frontmatter && isNamedLikeDoc(file);
  if (role === 'commands') return isDoc ? undefined : 'command';
  if (role === 'skills' && /(?:^|\/)skills\/[^/]+$/.test(file.path)) {
    // Documents and tests about skills are kept in folders of that name too, further down.
    const isAboutSkills = !('name' in data || 'description' in data) && !isMeant && !file.path.startsWith('skills/');
    return isDoc || isAboutSkills ? undefined : 'skill';
  }
  if (role === 'agents') {
    const isCode = frontmatter !== undefined && frontmatter.language !== 'yaml';
    // Authors keep the rules and the lists that their agents read beside those agents.
    const isMaterial = !isEquipped(document) && (whyNoAgent(file.path) !== undefined || isNamedLikeDoc(file));
    return (isMeant && !isDoc && !isSupportingPage(file, document)) || isCode || (isNamed(document) && !isMaterial)
      ? 'agent'
      : undefined;
  }
  if (/\.skill\.md$/i.test(file.name)) return 'skill';
  // Among skills, a page with a name describes a group of them, and other clients give those a colour or a model too.
  if (role === 'skills' && !('tools' in data)) return undefined;
  // `on` starts a workflow of GitHub's, and `applyTo` an instructions file.
  if (!isNamed(document) || 'on' in data || 'applyTo' in data) return undefined;
  // A repository that is cloned to be the `commands` folder has its commands at the top.
  const isCommand = COMMAND_KEYS.some((key) => key in data) && !('tools' in data || 'color' in data);
  if (isCommand && !/agent/i.test(file.path)) return isStray ? undefined : 'command';
  // Many sorts of page have a name. In a subfolder, one that does not say what it is for is taken for such a page.
  const isUndescribed = file.path.includes('/') && !/^description\b/m.test(document.text);
  if (!isMeant && SITE_KEYS.some((key) => key in data)) return undefined;
  const isDoubtful =
    !isMeant && (isStray || isUndescribed || 'date' in data || isNamedLikeDoc(file) || isRecord(document));
  return isEquipped(document) || !(whyNoAgent(file.path) || isDoubtful) ? 'agent' : undefined;
}
