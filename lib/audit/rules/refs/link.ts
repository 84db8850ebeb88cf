import path from 'node:path';
import type { Item } from '../../../items/item.ts';
import { PLUGIN_MANIFEST } from '../../../items/plugin/find-parts.ts';
import { hasLink, type Reference, referencesIn } from '../../../items/references/find-paths.ts';
import { useOf } from '../../../items/references/judge-path.ts';
import { isManual } from '../../../items/references/read-surroundings.ts';
import type { Document } from '../../../syntax/document.ts';
import { SAMPLE_FOLDER } from '../../dangers/samples.ts';
import { isDoubtful } from '../../doubt-path.ts';
import { type ItemPage, otherPagesWith } from '../../pages.ts';
import type { Context, Examples, Origin, Problem, Rule } from '../../rule.ts';
import { lineCounter } from '../../texts.ts';

const { basename, dirname, join } = path.posix;

/** Projects have such folders too, and deeper ones than a skill has. So a bare path into one is the skill's only if it has the folder. */
const COMMON_FOLDER = /^(?:templates|examples|workflows)\/|^(?:assets|resources|scripts)\/(?=.*\/)/;
/** A reference page with more dead links than this was copied from a manual, and they lead to the rest of that. */
const FEW = 2;
/** A page that is about another skill names it within so many characters. */
const OPENING = 2000;
const OUTSIDE_PLUGIN = 'The variable is set only in a plugin. Run `registry update`, or install the whole plugin.';

/** The folders from which a path in a prompt may be meant: the item's own, and each above it up to the repository's. */
function basesOf(item: Item, origin: Origin): string[] {
  const [first = '', ...rest] = dirname(item.path).split('/');
  // A scope's `agents` is often a link to the collection's, and a path that climbs starts from there.
  const steps = [origin.linkAt(first)?.replace(/^\/.*/, first) ?? first, ...rest];
  const { folder, top = folder, layout } = origin;
  const depth = path.relative(top, folder).split(path.sep).filter(Boolean).length;
  const above = Array.from(
    { length: Math.max(depth, Number(layout === 'scope')) + 1 },
    (_, up) => `./${'../'.repeat(up)}`,
  );
  return [...steps.map((_, at) => steps.slice(0, steps.length - at).join('/')), ...above];
}

/** The gate knows an item's own files and nothing around them, so there whatever lies outside is taken on trust. */
function existenceTest(item: Item, origin: Origin | undefined): (reference: Reference, page: string) => boolean {
  const own = new Set([basename(item.path), ...item.files.map((file) => file.path)]);
  let bases: string[] | undefined;
  const exists = (place: string): boolean => {
    if (own.has(place)) return true;
    if (!origin) return place.startsWith('..') || !/\.\w+$/.test(place);
    bases ??= basesOf(item, origin);
    return bases.slice(0, place.startsWith('..') ? 1 : undefined).some((base) => origin.exists(join(base, place)));
  };
  // Outside a plugin the client fills the variable in only for a skill's own hooks, which stand in its frontmatter.
  // A project that is a plugin too may offer its own scope's items, and a page may give the file's place in the scope too.
  const isUnfilled = ({ offset, target }: Reference): boolean =>
    origin?.layout === 'scope' &&
    !origin.exists(`../${PLUGIN_MANIFEST}`) &&
    !(origin.exists(target) && item.document.text.includes(`.claude/${target}`)) &&
    offset >= (item.document.frontmatter?.bodyOffset ?? 0);
  return (reference, page) => {
    const { form, target } = reference;
    if (form === 'plugin') return origin?.layout === 'plugin' ? origin.exists(target) : !isUnfilled(reference);
    if (form === 'skill') return own.has(join(target)) || origin?.exists(join(dirname(item.path), target)) === true;
    return own.has(target) || exists(join(dirname(page), target)) || exists(join(target));
  };
}

/** A word that has a hyphen, stands in backticks or comes before "skill" is no ordinary word, wherever it is. */
function skillsNamedIn({ text }: Document): string[] {
  return wordsIn(text)
    .filter((word) => word.includes('-'))
    .concat(text.match(/(?<=`)\w{3,60}(?=`)|\b\w{3,60}(?=\W{0,2} skill)/g) ?? []);
}

function wordsIn(text: string): string[] {
  return [...new Set(text.match(/[\w-]{3,}/g))];
}

function oneHas(target: string, skills: readonly string[], item: Item, context: Context): boolean {
  return skills.some((name) => context.find('skill', name, item)?.files.some((file) => file.path === target));
}

/** A bare path may belong to another skill, which the text around it then names. */
function isAnothers({ form, target }: Reference, around: string, item: Item, context: Context): boolean {
  return form === 'bare' && oneHas(target, wordsIn(around), item, context);
}

/** So may a link too, where the page names that skill anywhere. */
function isOfNamedSkill({ form, target }: Reference, document: Document, item: Item, context: Context): boolean {
  return (form === 'bare' || form === 'link') && oneHas(target, document.derived(skillsNamedIn), item, context);
}

/** For each `PLUGIN:NAME` on a page, the plugins that stand before that name. */
function prefixesByName({ text }: Document): Map<string, Set<string>> {
  const prefixes = new Map<string, Set<string>>();
  for (const [, plugin = '', name = ''] of text.matchAll(/(?<![\w-])([\w-]{1,64}):([\w-]{1,64})/g))
    prefixes.set(name, (prefixes.get(name) ?? new Set<string>()).add(plugin));
  return prefixes;
}

/** A skill that hands its work to its namesake in a plugin beside its own gives paths from that one's folder. */
function isOfNamesake({ target }: Reference, { name, document }: Item, origin: Origin | undefined): boolean {
  const plugins = [...(document.derived(prefixesByName).get(name) ?? [])].slice(0, FEW);
  return plugins.some((plugin) => origin?.exists(`../${plugin}/skills/${name}/${target}`));
}

/** A command or an agent that works with a skill of its plugin gives paths from that skill's folder. */
function isInSkillBeside({ form, target }: Reference, { kind }: Item, origin: Origin | undefined): boolean {
  const mayBe = kind !== 'skill' && (form === 'bare' || form === 'link') && origin?.layout === 'plugin';
  return (
    mayBe &&
    [...(origin.loaded ?? [])].some((file) => file.endsWith('/SKILL.md') && origin.exists(join(dirname(file), target)))
  );
}

function linesAround({ lines }: Document, line: number): string {
  return lines
    .slice(Math.max(0, line - 3), line + 1)
    .map((text) => text.slice(0, 400))
    .join(' ');
}

/** A script that a skill or its collection keeps among its templates is run in the project that is made from them. */
function isScaffolded(target: string, { files }: Item, origin: Origin | undefined): boolean {
  if (!target.startsWith('scripts/')) return false;
  return (
    origin?.exists(`templates/${target}`) === true ||
    files.some((file) => /^(?:assets|templates)\//.test(file.path) && file.path.endsWith(`/${target}`))
  );
}

/** Its author has the file, and a step of setting up gives it to others. */
function isLeftOut({ form, target }: Reference, page: string, item: Item, origin: Origin | undefined): boolean {
  const folder = form === 'plugin' ? '' : join(dirname(item.path), form === 'link' ? dirname(page) : '');
  return origin?.leftOut(join(folder, target)) !== undefined;
}

function isSample(file: string): boolean {
  return SAMPLE_FOLDER.test(file) || /^(?:example|sample)[-_.]/i.test(basename(file));
}

function isCommand(file: string): boolean {
  return file.startsWith('commands/');
}

const COMMENTED_OUT = /^\s*<!--(?!.*-->\s*\S)/;

interface DeadReference {
  reference: Reference;
  line: number;
  needed: boolean;
}

/** The references of a page to files that are not there, one for each file, but none that the page makes or only shows. */
function deadReferences(
  { document }: ItemPage,
  references: readonly Reference[],
  isThere: (reference: Reference) => boolean,
): DeadReference[] {
  const lineOf = lineCounter(document.text);
  const settled = new Set<string>();
  const dead = new Map<string, DeadReference>();
  for (const reference of references) {
    const { target, offset } = reference;
    if (settled.has(target)) continue;
    // Nearly every path is there, so the page's structure is read only for one that is not.
    const line = lineOf(offset);
    const use = !dead.has(target) && isThere(reference) ? 'made' : useOf(reference, document, line);
    if (use === 'made') settled.add(target);
    else if (use !== 'shown' && !dead.get(target)?.needed)
      dead.set(target, { reference, line, needed: use === 'needed' });
  }
  return [...dead.values()].filter(({ reference }) => !settled.has(reference.target));
}

/** The files that one folder lacks are one cause, and so is one path that was pasted into many skills. */
function causeOf({ form, target }: Reference, dead: readonly DeadReference[], item: Item, origin?: Origin): string {
  const folderOf = (file: string): string => dirname(join(file)).split('/', 1)[0] ?? '';
  const folder = folderOf(target);
  if (form === 'plugin') return `${folder} of the plugin ${origin?.shownAs}`;
  // Skills that were copied out of a collection all miss the folder that they shared there.
  const [shared] = /^(?:\.\.\/){2,}[^/]+\//.exec(target) ?? [];
  if (shared) return shared;
  const isAlone = dead.every(({ reference }) => reference.target === target || folderOf(reference.target) !== folder);
  return isAlone ? target : `${folder} of ${item.name}`;
}

function* check(item: Item, context: Context): Iterable<Problem> {
  const origin = context.originOf(item);
  const hasFolder = item.kind === 'skill' ? item.commandSkill || /(?:^|\/)SKILL\.md$/i.test(item.path) : item.native;
  if (!origin && !hasFolder) return;
  const pages = [
    { file: undefined, document: item.document },
    ...otherPagesWith(() => true, item, isCommand),
    ...(origin ? otherPagesWith(hasLink, item, (file) => !isCommand(file)) : []),
  ];
  const exists = existenceTest(item, origin);
  const isProjects = ({ form, target }: Reference): boolean => {
    if (form === 'bare' && isScaffolded(target, item, origin)) return true;
    const [folder] = (form === 'bare' && COMMON_FOLDER.exec(target)) || [];
    return folder !== undefined && !item.files.some((file) => file.path.startsWith(folder));
  };
  for (const page of pages) {
    const { file, document } = page;
    const isPrompt = file === undefined || isCommand(file);
    const references = referencesIn(document.text, hasFolder && isPrompt ? item.kind : undefined);
    const isThere = (reference: Reference): boolean => exists(reference, file ?? '') || isProjects(reference);
    const dead = deadReferences(page, references, isThere);
    for (const { reference, line, needed } of dead) {
      const { form, target, written } = reference;
      if (isAnothers(reference, linesAround(document, line), item, context)) continue;
      const name = basename(target).toLowerCase();
      const moved = /^(?:readme|index|skill)\./.test(name)
        ? undefined
        : item.files.find((own) => own.path !== file && basename(own.path).toLowerCase() === name);
      const isRead =
        isPrompt || (item.document.text.includes(basename(file)) && !isManual(document) && !isSample(file));
      const matters =
        needed &&
        isRead &&
        !COMMENTED_OUT.test(document.index.slice(line)) &&
        (isPrompt || moved || (dead.length <= FEW && !target.startsWith('../'))) &&
        !isDoubtful(reference, document, line, item) &&
        (dead.length > FEW || !isOfNamedSkill(reference, document, item, context)) &&
        !isAnothers(reference, document.text.slice(0, OPENING), item, context) &&
        !isOfNamesake(reference, item, origin) &&
        !isInSkillBeside(reference, item, origin) &&
        !isLeftOut(reference, file ?? '', item, origin);
      yield {
        file,
        line,
        issue: `${written} is not there${moved ? `, but ${moved.path} is` : ''}`,
        fix: form === 'plugin' && origin?.layout === 'scope' ? OUTSIDE_PLUGIN : moved && 'Correct the path.',
        severity: matters ? undefined : 'info',
        cause: `missing ${causeOf(reference, dead, item, origin)}`,
      };
    }
  }
}

export const rule: Rule = {
  id: 'refs/link',
  severity: 'medium',
  category: 'consistency',
  summary:
    'A file that a prompt sends the model to read or run, and that is not there. ' +
    'Info: a dead link to further reading or an image, or in a copied manual.',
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
