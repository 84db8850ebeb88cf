import { isInside } from '../core/paths.ts';
import type { Item } from '../items/item.ts';
import { encloses } from './context.ts';
import { isInOtherClientsFolder } from './other-clients.ts';
import { foldersAbove, ITEM_FOLDER, rootOf } from './placement.ts';
import type { Context } from './rule.ts';

/** Agents are copied by the folder, whatever it is called. Skills outside a `skills` folder are copied one by one. */
function areShelvedApart(a: Item, b: Item): boolean {
  return ![a, b].every(({ path }) => ITEM_FOLDER.test(path)) && foldersAbove(a) !== foldersAbove(b);
}

/** Such as `agents/en/x.md` and `agents/ko/x.md`, of which a person installs one. */
function areTranslations(a: Item, b: Item): boolean {
  const language = /(?<![^/])(?:en|de|es|fr|it|ja|jp|ko|kr|pt|ru|tr|vi|zh|cn)(?:[-_][A-Za-z]{2,4})?\//;
  return a.path.replace(language, '') === b.path.replace(language, '');
}

/** Such as `agents/rust/tester.md` and `agents/python/tester.md`, of which a project takes one. */
function areEditions(a: Item, b: Item): boolean {
  const category = /(?<=(?:^|\/)agents\/)[^/]+\//;
  const isSamePlace =
    [a, b].every(({ path }) => category.test(path)) && a.path.replace(category, '') === b.path.replace(category, '');
  return isSamePlace && a.document.body !== b.document.body;
}

/** Where a collection has a folder for its items, one in here is a document or a draft. */
const ASIDE = /^(?:docs?|work|drafts?|notes|reports?|outputs?)\//;

/** One of them is a copy among a collection's documents or drafts, or in a folder for another kind of item. */
function isMisfiled(a: Item, b: Item): boolean {
  const [first, second] = [a, b].map(({ path }) => ITEM_FOLDER.exec(path)?.[0]);
  return first !== second && (Boolean(first && second) || [a, b].some(({ path }) => ASIDE.test(path)));
}

/** Whether the client would load both of two items at once, or only if a person picked both out of a collection. */
export function loadTogether(a: Item, b: Item, { originOf }: Context): boolean {
  const isForAnother = (item: Item): boolean => isInOtherClientsFolder(item.path) && originOf(item)?.layout !== 'scope';
  if (isForAnother(a) || isForAnother(b)) return false;
  const [first, second] = [originOf(a), originOf(b)];
  if (first?.folder === second?.folder) {
    const isChoice =
      areShelvedApart(a, b) ||
      areTranslations(a, b) ||
      (first?.layout === 'folder' && (areEditions(a, b) || isMisfiled(a, b)));
    return first?.layout === 'scope' || (rootOf(a) === rootOf(b) && !isChoice);
  }
  if (first?.scope === 'project' && second?.scope === 'project')
    return encloses(first, second) || encloses(second, first);
  return [first, second].some((origin) => origin?.plugin) || [first, second].every((origin) => origin?.scope);
}

/** They lie in two folders that were each given to the audit. A person who names two folders means to use both. */
export function areBothAskedFor(a: Item, b: Item, { origins, originOf }: Context): boolean {
  const isNamed = (folder: string = ''): boolean =>
    !origins.some((outer) => outer.folder !== folder && isInside(outer.folder, folder));
  const [first, second] = [originOf(a), originOf(b)];
  return first !== second && isNamed(first?.folder) && isNamed(second?.folder);
}
