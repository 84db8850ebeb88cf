import { allMatchesAt, matchesAt } from '../core/search.ts';
import type { Document } from '../items/document.ts';
import type { Kind } from '../items/item.ts';

/** A place where a page names a file. */
export interface Reference {
  /** A Markdown link, a path under `${CLAUDE_SKILL_DIR}` or `${CLAUDE_PLUGIN_ROOT}`, or one such as `scripts/x.py`. */
  form: 'link' | 'skill' | 'plugin' | 'bare';
  written: string;
  /** The relative path that it means. */
  target: string;
  offset: number;
}

const LINK = /\]\((?!http|#)(?:<([^<>\n]{1,300})>|([^()\s]{1,300}))(?: "[^"\n]{0,200}")?\)/y;
const ANCHORED = /\$\{?CLAUDE_(SKILL_DIR|PLUGIN_ROOT)\}?"?\/([\w./-]{1,200}\.\w{1,8})(?![\w*<{$/-])/y;
const BARE =
  /\/(?<=(?<![\w./}$>-]|\]\()(?:\.\/)?(scripts|references?|assets|ref)\/)[\w./-]{1,200}\.\w{1,8}(?![\w*<{$/-])/y;

const NOT_A_FILE =
  /^(?:[a-z][\w+.-]*:|[/#~@]|www\.)|[{}<>$*[\]|…]|\.\.\.|path\/to|(?:^|\/)(?:x{1,4}|foo|name|file|filename|example)\.\w+$/i;
/** A line that shows what a path could be, or tells the model to make the file. */
const SUPPOSES =
  /\b(?:e\.g|example|such as|like|creates?|writes?|saves?|generates?|outputs?|if|your|project's|repo's)\b/i;
/** The line above a list of files that the reader is to make. */
const LEADS_TO_NEW_FILES = /\b(?:creates?|generates?|produces?|writes?|saves?|e\.g|such as)\b/i;
const IN_LIST = /^(?:\s*(?:[-*+]|\d{1,3}[.)])\s|\s{2}|\s*$)/;
const LONGEST_LIST = 20;
/** How much of a line is read on each side of a reference. */
const REACH = 300;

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

/** In the order written. `owner` is the kind of item whose prompt this is, if that item has a folder of its own. */
export function referencesIn(text: string, owner: Kind | undefined): Reference[] {
  const references: Reference[] = [];
  for (const { 1: angled, 2: plain, index: offset } of allMatchesAt(text, '](', LINK)) {
    const written = (angled ?? plain ?? '').replace(/[#?].*/s, '');
    if (/\.\w{1,8}$|^\.\.?\/|\/$/.test(written))
      references.push({ form: 'link', written, target: decode(written), offset });
  }
  for (const { 0: written, 1: anchor, 2: target = '', index: offset } of allMatchesAt(text, '$', ANCHORED)) {
    const form = anchor === 'SKILL_DIR' ? 'skill' : 'plugin';
    if (form === 'plugin' || owner === 'skill') references.push({ form, written, target, offset });
  }
  for (const { 0: rest, 1: folder = '', index } of owner ? allMatchesAt(text, '/', BARE) : []) {
    const target = folder + rest;
    if (owner === 'skill' || folder === 'ref')
      references.push({ form: 'bare', written: target, target, offset: index - folder.length });
  }
  return references.filter(({ target }) => !NOT_A_FILE.test(target)).sort((a, b) => a.offset - b.offset);
}

/** What introduces the list that a line is in: the line above it that ends in a colon. */
function leadInOf({ lines }: Document, line: number): string {
  const upwards = lines.slice(Math.max(0, line - LONGEST_LIST), line).reverse();
  const leadIn = upwards.find((text) => !IN_LIST.test(text.slice(0, 40)))?.slice(-REACH) ?? '';
  return leadIn !== upwards[0] && /:[*_ ]{0,4}$/.test(leadIn) ? leadIn : '';
}

/**
 * Indexed by line number: 1 in a `markdown` fence as its author meant it. By the standard the first fence inside it
 * ends it, but a model reads on to the mark that matches.
 */
function sampleLines({ lines }: Document): Uint8Array {
  const marked = new Uint8Array(lines.length + 1);
  let start = 0;
  let depth = 0;
  lines.forEach((text, at) => {
    const [fence, language] = /^\s{0,12}```(?!`)(\w*)/.exec(text) ?? [];
    if (!fence || (depth === 0 && !/^(?:markdown|md)$/i.test(language ?? ''))) return;
    if (depth === 0) start = at + 1;
    depth += language ? 1 : -1;
    if (depth === 0) marked.fill(1, start, at + 1);
  });
  return marked;
}

/** Whether the page really sends its reader to the file, as against showing what a link or a path looks like. */
export function isMeant({ form, offset, target }: Reference, document: Document, line: number): boolean {
  if (line < document.bodyLine) return form === 'skill' || form === 'plugin';
  if (form === 'skill' || form === 'plugin') return true;
  if (document.derived(sampleLines)[line]) return false;
  const { text } = document;
  const language = document.fenceAt(line)?.language;
  const before =
    text
      .slice(Math.max(0, offset - REACH), offset)
      .split('\n')
      .at(-1) ?? '';
  if (form === 'link') return language === undefined && before.split(/`+/).length % 2 === 1;
  const [after = ''] = text.slice(offset + target.length, offset + REACH).split('\n', 1);
  if (SUPPOSES.test(`${before} ${after}`) || LEADS_TO_NEW_FILES.test(leadInOf(document, line))) return false;
  // In a fence, `scripts/x.sh` may be the project's own. It counts only as the program that a shell is told to run.
  return (
    language === undefined ||
    (/^(?:(?:ba|z)?sh|shell)$/.test(language) &&
      /^\s*(?:\w{2,8} (?:run )?)?(?:\.\/)?$/.test(before) &&
      target.startsWith('scripts/'))
  );
}
