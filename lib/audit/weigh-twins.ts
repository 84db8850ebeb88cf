import { descriptionOf, textField } from '../items/fields.ts';
import type { Item } from '../items/item.ts';
import { encloses } from './context.ts';
import { shownPath } from './finding.ts';
import { areBothAskedFor, loadTogether } from './load-together.ts';
import { isPort, isShowpiece } from './placement.ts';
import type { Context, Problem } from './rule.ts';

/** An old name is kept so that it still leads somewhere. */
const REDIRECT = /^\W*(?:redirect|deprecated|moved|alias)\b/i;
const MODEL = /(?:^|[-_])(?:haiku|sonnet|opus|fable|codex|gemini|gpt)$/;
const TIER = /[-_](?:low|medium|high|x?high|max|fast|lite|quick|deep)$/;

/** One prompt is offered for several versions of a product, or several models, so that a caller can choose. */
function isVariant(a: Item, b: Item): boolean {
  if (
    a.name !== b.name &&
    a.name.replace(/\d+/g, '0') === b.name.replace(/\d+/g, '0') &&
    a.document.body !== b.document.body
  )
    return true;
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
    isVariant(item, twin) ||
    (item.name !== twin.name && [item, twin].some((one) => REDIRECT.test(descriptionOf(one)))) ||
    serveOwnProducts(item, twin);
  return {
    cause: `twin of ${shownPath(twin, context)}`,
    severity:
      isPackaging || [item, twin].some((one) => isShowpiece(one, context) || isPort(one, context)) ? 'info' : undefined,
  };
}
