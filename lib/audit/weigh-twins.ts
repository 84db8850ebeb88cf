import { descriptionOf, textField } from '../items/fields.ts';
import type { Item } from '../items/item.ts';
import { encloses } from './context.ts';
import { shownPath } from './finding.ts';
import { areBothAskedFor, loadTogether } from './load-together.ts';
import { COPILOTS } from './other-clients.ts';
import { isMisplaced, isPort, isShowpiece, TOP_SKILL } from './placement.ts';
import type { Context, Problem } from './rule.ts';

/** An old name is kept so that it still leads somewhere. */
const REDIRECT = /^\W*(?:redirect|deprecated|moved|merged into|replaced by|superseded|alias)\b/i;
const MODEL = /(?:^|[-_])(?:haiku|sonnet|opus|fable|codex|gemini|gpt)$/;
const VERSION = /\d+(?:[-.](?:\d+|alpha|beta|rc))*/g;
const TIER = /[-_](?:low|medium|high|x?high|max|fast|lite|quick|deep)$/;

/** One prompt is offered for several versions of a product, or several models, so that a caller can choose. */
function isVariant(a: Item, b: Item): boolean {
  const [own, other] = [a, b].map(({ name }) => name.replace(VERSION, '0'));
  if (a.name !== b.name && own === other && a.document.body !== b.document.body) return true;
  const [first, second] = [textField(a, 'model'), textField(b, 'model')];
  return [a, b].some(({ name }) => MODEL.test(name) || (first !== second && TIER.test(name)));
}

/** One description is filled in with the names of different products. */
function serveOwnProducts(a: Item, b: Item): boolean {
  const [first, second] = [a, b].map(descriptionOf) as [string, string];
  const withoutNames = (text: string): string =>
    text.replace(/(?<=\S )\(?\p{Lu}\S*(?: (?:(?:for|of) )?\(?\p{Lu}\S*)*/gu, '');
  return first !== second && withoutNames(first) === withoutNames(second) && a.document.body !== b.document.body;
}

/** The same text in two scopes is what installing it in both gives, and the client keeps one. */
function isInstalledTwice(a: Item, b: Item, { originOf }: Context): boolean {
  const [first, second] = [originOf(a), originOf(b)];
  return (
    first !== second &&
    [first, second].every((origin) => origin?.scope) &&
    a.name === b.name &&
    a.document.text === b.document.text
  );
}

/** A subfolder with a `.claude` that nobody manages is most often a project of its own, set up by the same tool. */
export function isOwnProject(a: Item, b: Item, { originOf }: Context): boolean {
  const [first, second] = [originOf(a), originOf(b)];
  const isNested = encloses(first, second) || encloses(second, first);
  return isNested && ![first, second].some((origin) => origin?.exists('registry.json'));
}

/** It can be nobody's rival. Where it only lies in the wrong place in a scope, `load/frontmatter` says so. */
function isNeverLoaded(item: Item, context: Context): boolean {
  return isMisplaced(item, context) || isShowpiece(item, context) || isPort(item, context);
}

/** File managers and services that sync folders name a copy so, as in `tester 2.md` or `tester copy/SKILL.md`. */
const COPY_MARK = / (?:\d|\(\d\)|copy(?: \d)?)(?=\.md$|\/)/i;

/** A translation, or an edition for Copilot, beside the original: `tester.ko.md` or `tester.agent.md`. */
const EDITION_MARK = /\.(?:[a-z]{2}(?:[-_][A-Za-z]{2,4})?|agent)(?=\.md$)/;

/** Where one item's path is the other's with more folders in it, a whole folder has most likely been copied there. */
function copiedFolder(a: Item, b: Item, context: Context): string | undefined {
  const [short = [], long = []] = [a, b]
    .map((item) => shownPath(item, context).split('/'))
    .sort((first, second) => first.length - second.length);
  const shared = short.findIndex((step, at) => step !== long[at]);
  const added = long.length - short.length;
  const isCopy = added > 0 && short.slice(shared).every((step, at) => step === long[shared + added + at]);
  return isCopy ? long.slice(0, shared + added).join('/') : undefined;
}

/** A copy of a skill that lies deeper than the client looks, or as a bare page beside its folder, does no harm. */
function isSpareCopy(a: Item, b: Item, context: Context): boolean {
  const [first, second] = [a, b].map(({ path }) => path.replace(/(?:\/SKILL)?\.md$/, ''));
  const isUnseen = copiedFolder(a, b, context) !== undefined || (a.path !== b.path && first === second);
  return [a, b].some(({ path }) => TOP_SKILL.test(path)) && isUnseen && a.document.text === b.document.text;
}

/** One is a link to the other, which gives its file a second name. */
function isLinked(a: Item, b: Item, { originOf }: Context): boolean {
  return a.document.text === b.document.text && [a, b].some((item) => originOf(item)?.linkAt(item.path) !== undefined);
}

/** Copilot wants `x.agent.md`, so a collection for both clients keeps that beside `x.md`, often as a link. */
function isCopilotsEdition(a: Item, b: Item): boolean {
  return (
    a.path.replace(COPILOTS, '.md') === b.path.replace(COPILOTS, '.md') &&
    a.path !== b.path &&
    a.document.text === b.document.text
  );
}

function isMarkedCopy(copy: Item, original: Item): boolean {
  return copy.path !== original.path && copy.path.replace(COPY_MARK, '') === original.path;
}

function causeOf(item: Item, twin: Item, context: Context): string {
  if (isMarkedCopy(item, twin) || isMarkedCopy(twin, item))
    return `numbered copies in ${context.originOf(item)?.shownAs}`;
  if (item.path !== twin.path && item.path.replace(EDITION_MARK, '') === twin.path.replace(EDITION_MARK, ''))
    return `editions in ${context.originOf(item)?.shownAs}`;
  // Equal files under one name are left over from sorting a collection into folders, which is one thing to tidy.
  if (item.name === twin.name && item.document.text === twin.document.text)
    return `equal copies in ${context.originOf(item)?.shownAs}`;
  return `twin of ${copiedFolder(item, twin, context) ?? shownPath(twin, context)}`;
}

/**
 * What the rules that compare two items share. All that is said of the copies of one item has one cause. A collection
 * that offers an item, or its like, in several packs, languages or clients' folders, or for several models, means to, so that is only a note.
 */
export function weighTwins(item: Item, twin: Item, context: Context): Pick<Problem, 'cause' | 'severity'> {
  const isApart =
    !loadTogether(item, twin, context) && (item.name === twin.name || !areBothAskedFor(item, twin, context));
  const isPackaging =
    isApart ||
    isOwnProject(item, twin, context) ||
    isInstalledTwice(item, twin, context) ||
    isSpareCopy(item, twin, context) ||
    isCopilotsEdition(item, twin) ||
    (item.kind === 'agent' && isLinked(item, twin, context)) ||
    isVariant(item, twin) ||
    (item.name !== twin.name && [item, twin].some((one) => REDIRECT.test(descriptionOf(one)))) ||
    serveOwnProducts(item, twin);
  return {
    cause: causeOf(item, twin, context),
    severity: isPackaging || [item, twin].some((one) => isNeverLoaded(one, context)) ? 'info' : undefined,
  };
}
