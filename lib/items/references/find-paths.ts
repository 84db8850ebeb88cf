import { allMatchesAt, matchesAt } from '../../core/search.ts';
import { wordSet } from '../../core/word-set.ts';
import type { Kind } from '../item.ts';

/** A place where a page names a file. */
export interface Reference {
  /**
   * A Markdown `link`; a path under `${CLAUDE_SKILL_DIR}` (`skill`), `${CLAUDE_PLUGIN_ROOT}` (`plugin`) or `.claude`
   * (`installed`); one that starts with `../` (`parent`); or a `bare` one such as `scripts/x.py`.
   */
  form: 'link' | 'skill' | 'plugin' | 'installed' | 'parent' | 'bare';
  written: string;
  /** The relative path that it means. */
  target: string;
  /** Where `written` starts in the text. */
  offset: number;
  /** It is a folder, or the start of a pattern such as `templates/*.md`. */
  isOpen?: true;
}

const LINK = /\]\((?!http|#)(?:<([^<>\n]{1,300})>|([^()\s]{1,300}))(?: "[^"\n]{0,200}")?\)/y;
const ANCHORED = /\$(?:\{CLAUDE_(SKILL_DIR|PLUGIN_ROOT)\}|CLAUDE_(SKILL_DIR|PLUGIN_ROOT)\b)"?(?:\/([\w./-]{0,200}))?/y;
const INSTALLED =
  /\.claude\/(?<=(?<![\w./~}-])((?:~|\.|\$\{?(?:HOME|CLAUDE_PROJECT_DIR)\}?)\/)?\.claude\/)((?:skills|scripts|templates|references?|resources|assets)\/[\w./-]{1,200})/y;
const PARENT = /(?<![\w./}$>"-]|\]\(<?)(\.\.\/[\w./-]{1,200})|(?<=[\s=(]")(\.\.\/[\w./-]{1,200})/y;
const BARE = /\/(?<=(?<![\w./}$>-]|\]\()(\.\/)?([\w-]{2,30})\/)[\w./-]{1,200}\.\w{1,8}(?![\w*<{$/-])/y;

/** The folders in which a skill keeps its files by custom. */
const SKILL_FOLDERS = wordSet('scripts reference references resources assets ref templates examples workflows');
const AGENT_FOLDERS = wordSet('ref');
const STARTS_PATTERN = /[*<{$[]/;

const NOT_A_FILE =
  /^(?:[a-z][\w+.-]*:|[/#~@]|www\.)|[{}<>$*[\]|…]|\.\.\.|path\/to|(?:^|\/)(?:x{1,4}|foo|bar|name|file|example|(?:file|script)[_-]?name|(?:my|your|some)[_-][\w-]+)\.\w+$/i;

export function hasLink(text: string): boolean {
  return matchesAt(text, '](', LINK);
}

function decode(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

function linksIn(text: string): Reference[] {
  return allMatchesAt(text, '](', LINK).flatMap(({ 1: angled, 2: plain, index }): Reference[] => {
    const written = (angled ?? plain ?? '').replace(/[#?].*/s, '');
    const isPath = /\.\w{1,8}$|^\.\.?\/|\/$/.test(written) && !/^(?:[a-z][\w+.-]*:|[/~$])/i.test(written);
    return isPath ? [{ form: 'link', written, target: decode(written), offset: index + (angled ? 3 : 2) }] : [];
  });
}

/** A path without the full stop after it, and of a pattern only the folders that come first. */
function pathAt(text: string, form: Reference['form'], offset: number, whole: string, path: string): Reference {
  const isPattern = STARTS_PATTERN.test(text[offset + whole.length] ?? '') && !/\.\w+$/.test(path);
  const target = isPattern ? path.replace(/[^/]*$/, '') : path.replace(/(?<=[\w/])\.{1,3}$/, '');
  const written = whole.slice(0, whole.length - path.length + target.length);
  return { form, written, target, offset, ...(!/[^./]\.\w{1,8}$/.test(target) && { isOpen: true }) };
}

/** Every path of a page, in the order written. A bare one counts if it starts with one of `folders`. */
export function findPaths(text: string, folders: ReadonlySet<string>): Reference[] {
  const paths = linksIn(text);
  for (const { 0: whole, 1: braced, 2: plain, 3: path = '', index } of allMatchesAt(text, '$', ANCHORED)) {
    paths.push(pathAt(text, (braced ?? plain) === 'SKILL_DIR' ? 'skill' : 'plugin', index, whole, path));
  }
  for (const { 0: rest, 1: home = '', 2: path = '', index } of allMatchesAt(text, '.claude/', INSTALLED)) {
    paths.push(pathAt(text, 'installed', index - home.length, home + rest, path));
  }
  for (const { 0: path, index } of allMatchesAt(text, '../', PARENT)) {
    paths.push(pathAt(text, 'parent', index, path, path));
  }
  for (const { 0: rest, 1: here = '', 2: folder = '', index } of folders.size ? allMatchesAt(text, '/', BARE) : []) {
    const written = here + folder + rest;
    const offset = index + rest.length - written.length;
    if (folders.has(folder)) paths.push({ form: 'bare', written, target: folder + rest, offset });
  }
  return paths.sort((a, b) => a.offset - b.offset);
}

/** Whether a path is one file, and no stand-in such as `path/to/file.md`. */
export function namesOneFile({ target, isOpen }: Reference): boolean {
  return !isOpen && !NOT_A_FILE.test(target);
}

/** `findPaths` stops at the first extension of a path in bold, such as `**assets/a.test.ts**`, and locked bytes depend on that. */
function inFull(path: Reference, text: string): Reference {
  const end = path.offset + path.written.length;
  const [rest = ''] = (path.form === 'bare' && /^\.\w{1,8}(?=\*\*)/.exec(text.slice(end, end + 11))) || [];
  return { ...path, written: path.written + rest, target: path.target + rest };
}

/** The files that a page expects in its item or its plugin. `owner` is the kind of its item, if that has a folder of its own. */
export function referencesIn(text: string, owner: Kind | undefined): Reference[] {
  const folders = owner === 'skill' ? SKILL_FOLDERS : AGENT_FOLDERS;
  const forms = ['link', 'plugin', 'bare', ...(owner === 'skill' ? ['skill'] : [])];
  const paths = findPaths(text, owner ? folders : new Set());
  return paths.filter((path) => forms.includes(path.form) && namesOneFile(path)).map((path) => inFull(path, text));
}
