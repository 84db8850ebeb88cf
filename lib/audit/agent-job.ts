import { descriptionOf } from '../items/fields.ts';
import type { Item } from '../items/item.ts';

// What an agent's name and words say of its job. The words are English.

const BUILDS =
  /\b(?:implement|build|develop|engineer|writ(?:e|ing)\b|creat|generat|refactor|fix|debug|deploy|migrat|automat|configur|set(?:s|ting)? up|optimi[sz]|integrat|scaffold|orchestrat|coding|programming)/i;
const CHANGES = /\b(?:implement|fix|refactor|appl(?:y|ies)|writes?|updates?|creates?|builds?|remediat)/i;
const EDITS_CODE = /\b(?:implement|develop|engineer|refactor|fix|debug|migrat|coding|programm|edit)/i;
const WRITES_FILES =
  /\b(?:writes?|saves?|creates?|implements?)\b[^.\n]{0,60}(?:\bfiles?\b|\.(?:md|json)\b|\bfix(?:es)?\b)/i;
const TOLD_TO_CHANGE = /^[\W\d]{0,12}(?:implement|remediate|apply (?:the )?fix(?:es)?) /im;
/** It needs the tools that write, the shell or a server, so a list would keep little from it. */
const NEEDS_WIDE_TOOLS =
  /\bWrite\b\W{1,6}(?:and |or )?\W?Edit\b|\b(?:Write|Edit)\W? tool\b|```(?:ba)?sh\b|\bmcp__|\bMCP\b/;
const SPECIALIST = /-(?:pro|expert|dev|admin|simplifier|scientist|author|writer)$/;
const REVIEWER = /(?:^|[-_ ])(?:review(?:er)?|audit(?:or)?|inspector|checker|scanner)(?:[-_ ]agent)?$/i;
/** Such as a weekly review, which is a meeting. */
const OCCASION = /(?:daily|weekly|monthly|quarterly|annual|sprint|stakeholder|gate|business)[-_ ]review$/i;
/** Words after "files" limit the promise to some files, or to one step of the work. */
const SAYS_READ_ONLY =
  /\byou are (?:an? |strictly )?read-only|\b(?:never|do not|don['’]t|must not) (?:edit|modify|change) (?:any )?(?:files|(?:source )?code)(?!, only| (?!or (?!string)|and |yourself|directly)\w)/i;
/** Further down, these words are about one step. */
const OPENS_AS_READ_ONLY = /\bread-only (?:agent|review|analysis)/i;
const OPENING = 600;
const TAKES_ANY_TASK =
  /\bgeneral[- ]purpose|\b(?:any|the (?:given|delegated|assigned)) task|\b(?:do|complete|carry out) the task/i;
/** A longer prompt that never limits its agent means it to do whatever the work takes. */
const SHORT_PROMPT = 400;

/** The examples in a description are of what people say, and not of what the agent does. */
function jobOf(item: Item): string {
  return descriptionOf(item).split('<example>', 1)[0] ?? '';
}

export function promisesToOnlyRead(item: Item): boolean {
  const { text, body } = item.document;
  return SAYS_READ_ONLY.test(text) || OPENS_AS_READ_ONLY.test(`${jobOf(item)} ${body.slice(0, OPENING)}`);
}

export function isReviewer(item: Item): boolean {
  const { body } = item.document;
  if (!REVIEWER.test(item.name) || OCCASION.test(item.name)) return false;
  return (
    !CHANGES.test(jobOf(item)) && ![WRITES_FILES, TOLD_TO_CHANGE, NEEDS_WIDE_TOOLS].some((sign) => sign.test(body))
  );
}

/** It is meant to write files and run commands. */
export function isBuilder(item: Item): boolean {
  const { name, document } = item;
  if (jobOf(item).search(BUILDS) === 0 || /\bplan(?:s|ner|ning)?\b/i.test(name)) return true;
  if (promisesToOnlyRead(item) || (isReviewer(item) && document.body.length <= SHORT_PROMPT)) return false;
  return (
    SPECIALIST.test(name) ||
    TAKES_ANY_TASK.test(document.text) ||
    'skills' in document.data ||
    document.body.length > SHORT_PROMPT ||
    BUILDS.test(`${name} ${jobOf(item)} ${document.body}`)
  );
}

/** It changes code that is there already, where another agent only writes new files. */
export function editsCode(item: Item): boolean {
  return EDITS_CODE.test(`${item.name} ${jobOf(item)}`);
}
