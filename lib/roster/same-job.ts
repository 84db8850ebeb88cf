import { rememberedFor } from '../core/remembered.ts';
import { wordSet } from '../core/word-set.ts';
import { descriptionOf } from '../items/fields.ts';
import type { Item } from '../items/item.ts';
import { tokenize } from './tokenize.ts';

/**
 * A score is high for any two prompts that share a preamble, and in a small roster for any two in one language. So a
 * pair is judged again here, by its own two texts alone, and the answer is the same in a roster of any size.
 */

/** Words that any description may have, whatever the job. */
const STOCK =
  wordSet(`a about after agent agents all also an and any are as ask asked asks assistant at be before but by can claude do
  does e each etc example expert for from g has have help helps how i if in including into invoke is it its like master masters must
  need needed needs not of on or pro proactively s senior should skill skills specialist specialized specializing such that the
  their them then these they this to use used user uses using via want wanted wants what when whenever which who will with you your`);

/** A name has one of these to say which language its edition is for. */
const LANGUAGES = wordSet(
  'js ts py rs go rb java kotlin swift dotnet csharp cpp php python ruby rust golang javascript typescript',
);

/** The share of the shorter description's words that the other must have too. */
const SHARED_WORDS = 0.6;
const SHARED_IN_TRADE = 0.8;
/** The share of a copy's words that its original may lack, and the fewest words that make a body worth comparing. */
const NEW_IN_COPY = 0.03;
const SHORTEST_BODY = 3;
/** How often a prompt must use a word of its name for that to be its theme. */
const THEME = 3;

/** A capital inside a sentence marks a name, such as Go, Ruby or AWS. */
const PROPER_NAME = /(?<=[\p{Ll},] )\p{Lu}[\p{L}\p{N}]*/gu;
/** A name that ends so says what its bearer is, as "reviewer" does, and not what it works on. */
const ROLE = /(?:er|or|ist|ant|ect)$/;
/** A word that tells a copy from its original, and names no task. */
const EDITION = /^(?:v?\d+|new|old|copy|pro|expert|agent|skill|enhanced|improved|advanced)$/;

export const CHECKS = /review|audit|check|verif|validat|inspect|critic|lint|test/;

interface Job {
  /** The words of its name and its description. */
  words: Set<string>;
  described: Set<string>;
  /** What it says that it works on: the words that its description shares with its name, or writes as names. */
  subjects: string[];
  /** The words that its description writes as names. */
  proper: Set<string>;
  /** Those of its name. */
  named: Set<string>;
}

/** Five letters stand for a word, so that "reviews" and "reviewer" are one. */
function stemOf(word: string): string {
  return word.replace(/(?<=...)s$/, '').slice(0, 5);
}

function stemsOf(words: readonly string[]): Set<string> {
  return new Set(words.filter((word) => !STOCK.has(word)).map(stemOf));
}

const jobOf = rememberedFor((item: Item): Job => {
  // Examples follow one stock form in many collections.
  const [description = ''] = descriptionOf(item).split(/<example>/i, 1);
  const described = stemsOf(tokenize(description));
  const name = tokenize(item.name);
  const proper = stemsOf(tokenize(description.match(PROPER_NAME)?.join(' ') ?? ''));
  const candidates = [...stemsOf(name.filter((word) => !ROLE.test(word))), ...proper];
  const subjects = candidates.filter((stem) => described.has(stem));
  return { words: new Set([...stemsOf(name), ...described]), described, subjects, proper, named: stemsOf(name) };
});

/** How often its body has each word. */
const bodyOf = rememberedFor((item: Item): Map<string, number> => {
  const counts = new Map<string, number>();
  for (const word of tokenize(item.document.body)) {
    if (!STOCK.has(word)) counts.set(stemOf(word), (counts.get(stemOf(word)) ?? 0) + 1);
  }
  return counts;
});

type Words = ReadonlySet<string> | ReadonlyMap<string, number>;

/** The share of the fewer words that the other side has too. */
function shareOf(a: Words, b: Words): number {
  const [few, many] = a.size < b.size ? [a, b] : [b, a];
  return [...few.keys()].filter((word) => many.has(word)).length / Math.max(1, few.size);
}

/** It names something to work on that the other does not, or dwells on a word of its name that the other hardly uses. */
function hasOwnSubject(item: Item, other: Item): boolean {
  const [own, others] = [jobOf(item), jobOf(other)];
  if (own.subjects.some((subject) => !others.words.has(subject))) return true;
  return [...own.named].some((word) => {
    const count = bodyOf(item).get(word) ?? 0;
    return !others.named.has(word) && count >= THEME && count >= 2 * (bodyOf(other).get(word) ?? 0);
  });
}

/** Its description sends the model to the other for the other's cases. */
function defersTo(item: Item, other: Item): boolean {
  const isPlainName = other.name.includes('-') && !item.name.includes(other.name);
  return isPlainName && descriptionOf(item).includes(other.name);
}

/** Its name is the other's with a task added, as `mail-reply` is to `mail`, and its description is about that task. */
function narrows(item: Item, other: Item): boolean {
  const added = item.name.startsWith(`${other.name}-`) ? tokenize(item.name.slice(other.name.length)) : [];
  const description = tokenize(descriptionOf(item)).map(stemOf);
  return added.some((word) => !ROLE.test(word) && !EDITION.test(word) && description.includes(stemOf(word)));
}

/** Two of one family, as their names show, of which one checks and the other makes, or each serves its own product. */
function areSiblings(a: Item, b: Item): boolean {
  const [first, second] = [a, b].map(({ name }) => tokenize(name)) as [string[], string[]];
  const [ofFirst, ofSecond] = [
    first.filter((word) => !second.includes(word)),
    second.filter((word) => !first.includes(word)),
  ];
  if (narrows(a, b) || narrows(b, a)) return true;
  if (ofFirst.length === 0 || ofSecond.length === 0 || ofFirst.length === first.length) return false;
  const namesProduct = (words: string[], item: Item): boolean =>
    words.some((word) => LANGUAGES.has(word) || jobOf(item).proper.has(stemOf(word)));
  return CHECKS.test(a.name) !== CHECKS.test(b.name) || namesProduct(ofFirst, a) || namesProduct(ofSecond, b);
}

/** Each description gives a slash command that the other lacks, so a person's words pick between them. */
function nameOwnCommands(a: Item, b: Item): boolean {
  const [first, second] = [a, b].map((item) => /(?<![\w/])\/[a-z][\w:-]+/.exec(descriptionOf(item))?.[0]);
  return first !== undefined && second !== undefined && first !== second;
}

/** Such as `csv-to-json` and `json-to-csv`. */
function areInverses(a: Item, b: Item): boolean {
  return a.name !== b.name && a.name.split('-to-').reverse().join('-to-') === b.name;
}

/** One text was filled in for both: each body has a word of its own name that the other's lacks. */
function shareTemplate(a: Item, b: Item): boolean {
  const namesItself = (item: Item, other: Item): boolean =>
    [...jobOf(item).named].some((word) => bodyOf(item).has(word) && !bodyOf(other).has(word));
  return namesItself(a, b) && namesItself(b, a);
}

function isCopy(a: Item, b: Item): boolean {
  const [first, second] = [bodyOf(a), bodyOf(b)];
  const [fewer, more] = [Math.min(first.size, second.size), Math.max(first.size, second.size)];
  return fewer >= SHORTEST_BODY && 2 * fewer >= more && shareOf(first, second) >= 1 - NEW_IN_COPY;
}

/**
 * Whether two items that score high claim one job: their descriptions agree and neither has a subject of its own, or
 * one's body is a copy of the other's.
 */
export function doSameJob(a: Item, b: Item): boolean {
  const [first, second] = [descriptionOf(a), descriptionOf(b)];
  // With no description to go by, only an exact copy is evidence.
  if (first === '' || second === '') return a.document.body.trim() === b.document.body.trim();
  if (first === second) return true;
  if (defersTo(a, b) || defersTo(b, a) || areInverses(a, b) || nameOwnCommands(a, b)) return false;
  // Two of one trade, such as a data architect and an integration architect, are often written from one template.
  const isOneTrade = a.name !== b.name && tokenize(a.name).at(-1) === tokenize(b.name).at(-1);
  const agree = shareOf(jobOf(a).described, jobOf(b).described) >= (isOneTrade ? SHARED_IN_TRADE : SHARED_WORDS);
  if (areSiblings(a, b)) return a.document.body === b.document.body && isCopy(a, b);
  if (!agree) return isCopy(a, b) && !shareTemplate(a, b);
  return !(hasOwnSubject(a, b) && hasOwnSubject(b, a));
}
