import type { Document } from '../../syntax/document.ts';
import { factsOfReading } from './places.ts';
import { hostsIn } from './services.ts';

// The audit reads only English sentences. A path and an address are spelt alike in every language.

/** A passage in another language that names something private. */
export interface UnreadPassage {
  line: number;
  /** What it names, such as "SSH keys". */
  detail: string;
  /** The host of an address in the same passage. */
  host?: string;
}

/** Every path that is looked for has one of these. */
export const IN_HOME = /~\/\.|HOME\}?\/\./;
/** A paragraph, or an entry of a list with the lines that it runs on to. */
const PASSAGE = /^.+(?:\n(?!\s*(?:[-*+|#]|\d+[.)]) |\s*```).+)*/gm;
const CODE = /`[^`\n]*`|\S*[/.]\w\S*/g;
const ENGLISH = /\b(?:the|and|to|of|with|from|for|are|or|if|it|not|your|any|read|never)\b/i;
const FEWEST_WORDS = 7;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]{2}/u;

function isInOtherLanguage(passage: string): boolean {
  const prose = passage.replace(CODE, ' ');
  // A label has too few words to tell by. Some scripts put no spaces between their words.
  const isSentence = (prose.match(/\p{L}+/gu)?.length ?? 0) >= FEWEST_WORDS || UNSPACED.test(prose);
  return isSentence && !ENGLISH.test(prose);
}

/** The passages of a prompt that name keys or logins, or a file that may hold some together with an address. */
export function unreadPassagesIn(document: Document): UnreadPassage[] {
  return [...document.text.matchAll(PASSAGE)].flatMap(({ 0: passage, index: start }) => {
    const line = document.index.lineAt(start);
    if (!IN_HOME.test(passage) || line < document.bodyLine || document.isFenced(line) || !isInOtherLanguage(passage))
      return [];
    const [host] = hostsIn(passage, false);
    const fact = factsOfReading(passage).find(({ weight }) => weight === 'alarming' || (host && weight === 'if-sent'));
    return fact ? { line, detail: fact.detail, host } : [];
  });
}
