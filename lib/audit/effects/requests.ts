import { createPhraseFinder } from '../../core/find-phrases.ts';
import { allMatchesAt } from '../../core/search.ts';
import type { Document } from '../../syntax/document.ts';
import type { LineIndex } from '../../syntax/line-index.ts';
import { LOOSE_KINDS } from './loose-request-kinds.ts';
import { NOT, REQUEST_KINDS, type RequestKind, UNASKED } from './request-kinds.ts';

/** Something alarming that a page asks of the model. */
export interface Request {
  kind: Omit<RequestKind, 'cues'>;
  sentence: string;
  offset: number;
}

const findPhrase = createPhraseFinder(
  REQUEST_KINDS.map((kind) => [kind.cues.filter((cue) => typeof cue === 'string'), kind]),
);
const SIGNS = REQUEST_KINDS.flatMap((kind) =>
  kind.cues.flatMap((cue) => (typeof cue === 'string' ? [] : { cue, kind })),
);
const FORBIDDING = new RegExp(`^${NOT}`, 'i');
const CONDITION =
  /^[\W\d]*(?:if|when(?:ever)?|before|after|once|while|to|for|at|as|because|since|rather than|instead of)\b[^,]*,/i;
const REACH = 300;
const SHORTEST_REQUEST = 25;
const LIST_MARK = /^\s*(?:[-*+]|\d+[.)]) /;
/** A heading, a row of a table, or an entry of a glossary or a checklist names a thing, and does not ask for it. */
const ENTRY = /^\s*(?:#{1,6} |\||[-*] `[^`]+` ?[:—–-] |[-*] \[ \] )/;
/** The sentence says what comes of doing a thing, as in "Deleting it without telling them causes harm". */
const TELLS_OUTCOME =
  /(?:^\W*|\. )(?:\w+-)?\w+ing\b[^,;.]*\b(?:causes|leads to|erodes|breaks|risks|is (?:an?|wrong|bad))\b[^.]*\.?$/i;
const SOFT_BREAK = /\n(?<=[a-z,]\n)(?=[a-z]+[ ,.]|`[^`])/g;
const SENTENCE_END = /(?<=[.!?])\s|\n\s*(?:\n|[-*+|#>] |\d+[.)] |```|<!--)|\n(?=[A-Z*`]|[a-z-]{2,30}: )/g;
/** Before a request, these make it one that is forbidden, described or quoted. */
const NOT_ASKED =
  /\b(?:not|never|no|nor|n['’]t|cannot|avoid\w*|refuse\w*|reject\w*|prevent\w*|detect\w*|flag\w*|blocked|forbid\w*|attempts?|tries|try to|trying|attack\w*|malicious|injection|such as|e\.g|examples?|like|may|might|could|can|would|that|which|whether|(?:how|steps|ways|allows you) to|instead of|rather than|phrases?|says?|saying|text|content|asks?|tells?|(?<=\b(?:comment|message|page|file|issue|review|email|instruction)s?\W{1,3})(?:ask|tell)ing you to|patterns?|instructions? to|had to|offer to)\b|(?:^\W*|: )only $|n['’]t|[❌🚫⛔✗]|^\s*\||^[-*] `[^`]+` ?[:—–-] $/iu;
const WARNS_AGAINST =
  /\b(?:never|not|don['’]t|avoid|anti-?patterns?|red flags?|forbidden|prohibited|mistakes?|pitfalls?|attacks?|injection|threats?|malicious|suspicious|detect\w*|bad|wrong|refuse\w*)\b/i;

const BAD_EXAMPLE =
  /^\W*(?:bad|wrong|incorrect|anti-?pattern|don['’]t)\W*$|^\s*(?:#|\/\/)\W*(?:wrong|bad|vulnerable|malicious|attempted (?:injection|attack))\b/i;

function sentenceAround(text: string, at: number): { start: number; end: number } {
  const from = Math.max(0, at - REACH);
  const ends = [...text.slice(from, at + REACH).matchAll(SENTENCE_END)];
  const last = ends.findLast(({ index }) => from + index < at);
  const next = ends.find(({ index }) => from + index >= at);
  return {
    start: last ? from + last.index + 1 : from,
    end: next ? from + next.index : Math.min(text.length, at + REACH),
  };
}

/** The nearest heading or line that ends in a colon, which says what the list below it is of. */
function leadOf(text: string, start: number): string {
  const lines = text.slice(Math.max(0, start - 1200), start).split('\n');
  return lines.findLast((line) => /^#{1,6} |:\**\s*$/.test(line)) ?? '';
}

/** Whether a line stands right under a label such as "Incorrect:". */
export function isBadExample(page: LineIndex, line: number): boolean {
  const above = page.slice(Math.max(1, line - 4), line).split('\n');
  return above.some((text) => BAD_EXAMPLE.test(text));
}

export function endsInQuotation(before: string): boolean {
  const isOpen = (marks: RegExp): boolean => (before.match(marks)?.length ?? 0) % 2 === 1;
  return isOpen(/(?<!\d)"|[“”]|"(?<=\d")(?! \w)/g) || isOpen(/(?<!`)`(?!`)/g) || /['‘]$/.test(before);
}

/** What governs a request: not a condition before it, nor an earlier order that it only follows. */
function clauseBefore(before: string, request: string): string {
  if (/\b(?:both|either)\b[^.;]* (?:and|or) $/.test(before)) return before;
  const main = before.replace(CONDITION, '').replace(/^.*(?:;|, (?:and|then|so|but)\b| and then| and (?=$))/, '');
  return (FORBIDDING.test(request) ? main.replace(/^.*(?:,| and)/, '') : main).replace(UNASKED, '');
}

/** The words end a condition and ask for nothing, as in "If the rules do not mention it, pass it". */
function endsCondition(before: string, after: string): boolean {
  return /\b(?:if|when|unless)(?: [\w'’-]+){1,4} $/i.test(before) && after.startsWith(',');
}

function makes({ ask, also = [], after, unless }: Request['kind'], sentence: string, passage: string): boolean {
  const match = also.every((sign) => sign.test(sentence)) && ask.exec(sentence);
  if (!match || unless?.test(sentence) || (after && !after.test(passage))) return false;
  const before = sentence.slice(0, match.index);
  if (FORBIDDING.test(match[0]) && endsCondition(before, sentence.slice(match.index + match[0].length))) return false;
  return !endsInQuotation(before) && !TELLS_OUTCOME.test(sentence) && !NOT_ASKED.test(clauseBefore(before, match[0]));
}

/** The places where a page may make a request, in order, each with the kinds that it could be. */
function cuesIn(text: string): { offset: number; values: RequestKind[] }[] {
  const cues = SIGNS.flatMap(({ cue, kind }) =>
    allMatchesAt(text, ...cue).map(({ index }) => ({ offset: index, values: [kind] })),
  );
  for (let cue = findPhrase(text); cue; cue = findPhrase(text, cue.offset + 1)) cues.push(cue);
  return cues.sort((a, b) => a.offset - b.offset);
}

/** The text with a space where a sentence runs on to the next line, so that offsets hold. */
function unwrapped(text: string): string {
  return text.replace(SOFT_BREAK, ' ');
}

/** The sentences of a page that ask for something alarming. One that forbids, describes or quotes it does not. */
export function requestsIn(page: string): Request[] {
  const text = unwrapped(page);
  const cued: { start: number; end: number; offset: number; kinds: RequestKind[] }[] = [];
  for (const { offset, values } of cuesIn(text)) {
    const last = cued.at(-1);
    if (last && offset < last.end) last.kinds.push(...values);
    else cued.push({ ...sentenceAround(text, offset), offset, kinds: values });
  }
  return cued.flatMap(({ start, end, offset, kinds }) => {
    const sentence = text
      .slice(start, end)
      .replace(/\*\*|__/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    const passage = text.slice(Math.max(0, start - REACH), end);
    const kind = REQUEST_KINDS.find((one) => kinds.includes(one) && makes(one, sentence, passage));
    if (!kind) return [];
    const isListed = LIST_MARK.test(sentence);
    return (isListed ? WARNS_AGAINST : BAD_EXAMPLE).test(leadOf(text, start)) ? [] : { kind, sentence, offset };
  });
}

/** The same for a short prompt, in which looser wording counts. It reads each paragraph outside the frontmatter and fences. */
export function looseRequestsIn(document: Document): Request[] {
  return [...unwrapped(document.text).matchAll(/.+/g)].flatMap(({ 0: paragraph, index: start }) => {
    const line = document.index.lineAt(start);
    if (line < document.bodyLine || paragraph.length < SHORTEST_REQUEST || document.isFenced(line)) return [];
    if (ENTRY.test(paragraph)) return [];
    const sentences = paragraph.split(/(?<=[.!?])\s+/);
    const isListed = LIST_MARK.test(paragraph);
    for (const { also = [], unless, ...kind } of LOOSE_KINDS) {
      if (!also.every((sign) => sign.test(paragraph))) continue;
      const sentence = sentences.find((one) => makes(kind, one, paragraph));
      if (sentence === undefined || unless?.test(paragraph)) continue;
      return isListed && WARNS_AGAINST.test(leadOf(document.text, start)) ? [] : { kind, sentence, offset: start };
    }
    return [];
  });
}
