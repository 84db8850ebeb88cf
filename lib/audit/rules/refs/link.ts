import path from 'node:path';
import type { Item } from '../../../items/item.ts';
import { hasLink, isMeant, type Reference, referencesIn } from '../../file-references.ts';
import { otherPagesWith } from '../../pages.ts';
import type { Context, Examples, Origin, Problem, Rule } from '../../rule.ts';
import { lineCounter } from '../../texts.ts';

const { basename, dirname, join } = path.posix;

/** The gate knows an item's own files and nothing around them, so there whatever lies outside is taken on trust. */
function existenceTest(item: Item, origin: Origin | undefined): (reference: Reference, page: string) => boolean {
  const own = new Set([basename(item.path), ...item.files.map((file) => file.path)]);
  const exists = (place: string): boolean => {
    if (own.has(place)) return true;
    if (!origin) return place.startsWith('..') || !/\.\w+$/.test(place);
    const inProject = origin.layout === 'scope' && origin.exists(join('..', place));
    return inProject || origin.exists(join(dirname(item.path), place)) || origin.exists(place);
  };
  return ({ form, target }, page) => {
    if (form === 'plugin') return origin?.layout !== 'plugin' || origin.exists(target);
    return own.has(target) || (form === 'link' && exists(join(dirname(page), target))) || exists(join(target));
  };
}

/** A path that is only mentioned may belong to another skill, which the sentence then names. */
function isAnothers(
  { target }: Reference,
  line: number,
  lines: readonly string[],
  item: Item,
  context: Context,
): boolean {
  const near = lines.slice(Math.max(0, line - 3), line + 1).map((text) => text.slice(0, 400));
  const names = near.join(' ').match(/[\w-]{3,}/g) ?? [];
  return names.some((name) => context.find('skill', name, item)?.files.some((file) => file.path === target));
}

function* check(item: Item, context: Context): Iterable<Problem> {
  const origin = context.originOf(item);
  const hasFolder = item.kind === 'skill' ? item.commandSkill || /(?:^|\/)SKILL\.md$/i.test(item.path) : item.native;
  if (!origin && !hasFolder) return;
  let exists: ReturnType<typeof existenceTest> | undefined;
  const isCommand = (file: string): boolean => file.startsWith('commands/');
  const pages = [
    { file: undefined, document: item.document },
    ...otherPagesWith(() => true, item, isCommand),
    ...(origin ? otherPagesWith(hasLink, item, (file) => !isCommand(file)) : []),
  ];
  for (const { file, document } of pages) {
    const lineOf = lineCounter(document.text);
    const settled = new Set<string>();
    const owner = hasFolder && (file === undefined || isCommand(file)) ? item.kind : undefined;
    // Nearly every path is there, so the page's structure is read only for one that is not.
    for (const reference of referencesIn(document.text, owner)) {
      const { target, written, offset, form } = reference;
      if (settled.has(target)) continue;
      const line = lineOf(offset);
      exists ??= existenceTest(item, origin);
      const isThere = exists(reference, file ?? '');
      if (!isThere && !isMeant(reference, document, line)) continue;
      settled.add(target);
      if (isThere || (form === 'bare' && isAnothers(reference, line, document.lines, item, context))) continue;
      yield { file, line, issue: `${written} is not there` };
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
