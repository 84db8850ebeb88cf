import path from 'node:path';
import type { Item } from '../../../items/item.ts';
import { type Page, pagesWith, withoutCodeSpans } from '../../pages.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';

const { join, dirname } = path.posix;

const SIGN = /\]\((?!http|#)|(?:scripts|references?|assets|ref)\/|CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)/;
const LINK = /\]\((?:<([^<>\n]{1,300})>|([^()\s]{1,300}))(?: "[^"\n]{0,200}")?\)/g;
const ANCHORED = /\$\{?CLAUDE_(SKILL_DIR|PLUGIN_ROOT)\}?"?\/([\w./-]{1,200}\.\w{1,8})(?![\w*<{$/-])/g;
const BUNDLED =
  /(?<![\w./}$>-]|\]\()(?:\.\/)?((?:scripts|references?|assets|ref)\/[\w./-]{1,200}\.\w{1,8})(?![\w*<{$/-])/g;
const NOT_A_FILE =
  /^(?:[a-z][\w+.-]*:|[/#~@]|www\.)|[{}<>$*[\]|…]|\.\.\.|path\/to|(?:^|\/)(?:x{1,4}|foo|name|file|example)\.\w+$/i;
/** A line that shows what a path could be, or tells the model to make the file. */
const SUPPOSES =
  /\b(?:e\.g|example|such as|like|creates?|writes?|saves?|generates?|outputs?|if|your|project's|repo's)\b/i;

/** A path as it is written, and the places that it may mean, relative to the item's folder. */
interface Reference {
  written: string;
  places: string[];
  /** It is only mentioned, so it may be a file of another skill that the sentence is about. */
  mentioned?: boolean;
}

function decode(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

function* linksIn(line: string, folder: string): Generator<Reference> {
  for (const [, angled, plain] of withoutCodeSpans(line).matchAll(LINK)) {
    const [written = ''] = (angled ?? plain ?? '').split(/[#?]/, 1);
    if (NOT_A_FILE.test(written) || !/\.\w{1,8}$|^\.\.?\/|\/$/.test(written)) continue;
    yield { written, places: [join(folder, decode(written)), join(decode(written))] };
  }
}

/** A bare `scripts/x.sh` may be the project's own, so it counts only where a page presents it as the item's. */
function* bundledPathsIn(line: string, item: Item, language: string | undefined): Generator<Reference> {
  if (SUPPOSES.test(line)) return;
  for (const { 1: written = '', index } of line.matchAll(BUNDLED)) {
    const [top = ''] = written.split('/', 1);
    if (NOT_A_FILE.test(written) || (item.kind === 'agent' && top !== 'ref')) continue;
    const hasFolder = item.files.some((file) => file.path.startsWith(`${top}/`));
    const isRun =
      /^(?:(?:ba|z)?sh|shell)$/.test(language ?? '') && /^\s*(?:\w{2,8} (?:run )?)?$/.test(line.slice(0, index));
    if (language === undefined || (isRun && (hasFolder || top === 'scripts')))
      yield { written, places: [written], mentioned: !isRun };
  }
}

function* referencesIn({ file, document }: Page, item: Item, pluginRoot?: string): Generator<[number, Reference]> {
  const ownsFolder = item.kind === 'skill' ? item.commandSkill || /(?:^|\/)SKILL\.md$/i.test(item.path) : item.native;
  const isPrompt = file === undefined || file.startsWith('commands/');
  let fence = 0;
  for (let line = document.bodyLine; line <= document.lines.length; line++) {
    const text = document.lines[line - 1] ?? '';
    if (!SIGN.test(text)) continue;
    while ((document.fences[fence]?.endLine ?? line) < line) fence++;
    const language = document.isFenced(line) ? document.fences[fence]?.language : undefined;
    if (language === undefined) for (const link of linksIn(text, dirname(file ?? ''))) yield [line, link];
    if (!isPrompt) continue;
    for (const [written, anchor, rest = ''] of text.matchAll(ANCHORED)) {
      const base = anchor === 'PLUGIN_ROOT' ? pluginRoot : ownsFolder ? '.' : undefined;
      if (base && !NOT_A_FILE.test(rest)) yield [line, { written, places: [join(base, rest)] }];
    }
    if (ownsFolder) for (const bundled of bundledPathsIn(text, item, language)) yield [line, bundled];
  }
}

function namesNear(lines: readonly string[], line: number): string[] {
  const near = lines.slice(Math.max(0, line - 3), line + 1).map((text) => text.slice(0, 400));
  return near.join(' ').match(/[\w-]{3,}/g) ?? [];
}

function* check(item: Item, { originOf, find }: Context): Iterable<Problem> {
  const origin = originOf(item);
  // The gate knows an item's own files and nothing around them.
  if (!origin && item.kind !== 'skill' && !item.native) return;
  const folder = dirname(item.path);
  const own = new Set([path.posix.basename(item.path), ...item.files.map((file) => file.path)]);
  const exists = (place: string): boolean => {
    if (own.has(place)) return true;
    if (!origin) return place.startsWith('..') || !/\.\w+$/.test(place);
    const fromProject = origin.layout === 'scope' && origin.exists(join('..', place));
    return origin.exists(join(folder, place)) || origin.exists(place) || fromProject;
  };
  const isAnothers = (file: string, lines: readonly string[], line: number): boolean =>
    namesNear(lines, line).some((name) => find('skill', name, item)?.files.some((other) => other.path === file));
  const pluginRoot = origin?.layout === 'plugin' ? path.posix.relative(`/${folder}`, '/') || '.' : undefined;
  const isRead = (file: string): boolean => origin !== undefined || file.startsWith('commands/');

  for (const page of pagesWith(SIGN, item, isRead)) {
    const seen = new Set<string | undefined>();
    for (const [line, { written, places, mentioned }] of referencesIn(page, item, pluginRoot)) {
      if (seen.has(places[0])) continue;
      seen.add(places[0]);
      if (places.some(exists) || (mentioned && isAnothers(written, page.document.lines, line))) continue;
      yield { file: page.file, line, issue: `${written} is not there` };
    }
  }
}

export const rule: Rule = {
  id: 'refs/link',
  severity: 'medium',
  category: 'consistency',
  summary: 'A relative link or a script path to a file that is not there.',
  reason: 'The model is sent to read or run something that does not exist, and goes on without it.',
  fix: 'Add the file, or correct or remove the path.',
  appliesTo: ({ kind }) => kind === 'agent' || kind === 'skill' || kind === 'command',
  check,
};

export const examples: Examples = {
  pass: {
    'skills/notes/SKILL.md':
      '---\nname: notes\ndescription: Use when releasing.\n---\n\nFollow [the style](ref/style.md).\n',
    'skills/notes/ref/style.md': 'Lead with what changed.\n',
  },
  fail: {
    'skills/notes/SKILL.md':
      '---\nname: notes\ndescription: Use when releasing.\n---\n\nFollow [the style](ref/style.md).\n',
  },
};
