import { basename } from 'node:path/posix';
import type { Item } from '../items/item.ts';
import type { Reference } from '../items/references/find-paths.ts';
import { isManual, type Surroundings, surroundingsOf } from '../items/references/read-surroundings.ts';
import type { Document } from '../syntax/document.ts';

// An install brings along whatever a prompt may need, so the reader of references leans towards "needed". A warning
// must lean the other way. These doubts are kept apart from that reader, since a change there changes what is installed.

/** A path on a page, with the words around it. */
interface Mention extends Reference, Surroundings {
  document: Document;
  line: number;
  item: Item;
}

const SENDS_READER = /\b(?:see|read|follow|consult|refer to|load|run|execute)\b/i;

/** It is only the end of a path that starts on the line above. */
function isWrapped({ form, before, document, line }: Mention): boolean {
  const above = document.index.slice(Math.max(1, line - 1));
  return form === 'bare' && before.trim() === '' && above.trimEnd().endsWith('/');
}

/** It is a version, as in `templates/0.1.0`, a stand-in, as in `scripts/NAME.py`, or the label of a link that leads elsewhere. */
function isNoPath({ form, target, after }: Mention): boolean {
  if (/xxx|\bN{2,}\b|YYYY|[-_][NX]\.\w+$|^[a-z]+-0\d+\.md$|(?<![a-z])foo(?![a-z])/.test(target)) return true;
  return form === 'bare' && (/\.\d+$|\/[A-Z_]+\.(?:py|sh|[jt]s)$/.test(target) || /^`?\]\(/.test(after));
}

const ASKS_FOR_EDIT = /^\W{0,8}(?:edit|update|add to|cross-(?:reference|link)|link to|add (?:a )?links?)\b/i;
const PUTS_THERE =
  /\b(?:configure|define|edit|store|maintain|keep an?|record|put|place|extract(?:ed)?|moved?|cop(?:y|ied))\b[^.;]{0,40}\b(?:in|to|at) \W*$/i;
const WRITES_TO = /\b(?:save|write|output)\b[^.;\n]{0,80}\b(?:to|as) `?([^\s`]{0,200}\.\w{1,10})/gi;
const BUILT = /(?:^|\/)(?:dist|build|out|target|node_modules|\.?venv)\//;

const LISTED_LINK = /^[\s*+-]*\[[^\]]*\]\($/;
const LISTS_OUTPUT = /^\W*(?:files? (?:created|generated|written)|(?:generated|output) files)\b/i;

function isYetToBeMade({ before, target, leadIn }: Mention): boolean {
  const cell = before.slice(before.lastIndexOf('|') + 1);
  return (
    ASKS_FOR_EDIT.test(cell) ||
    (LISTED_LINK.test(before) && LISTS_OUTPUT.test(leadIn)) ||
    PUTS_THERE.test(before) ||
    BUILT.test(target)
  );
}

/** A script of the skill that sets up projects, or that fetches pages, names it and so may write it. */
function isGenerated({ form, target, item }: Mention): boolean {
  const generators = item.files.filter(({ path }) =>
    /(?:scaffold|init|setup|bootstrap|generat|sync|fetch|download)[^/]*\.(?:py|sh|[jt]s)$/.test(path),
  );
  return form === 'bare' && generators.some(({ read }) => read().includes(basename(target)));
}

/** The skill brings a model of the file, for each person to fill in. */
function hasModel({ target, item }: Mention): boolean {
  return item.files.some(
    ({ path }) => path !== target && path.replace(/\.(?:example|sample|template)(?=\.|$)/, '') === target,
  );
}

/** The words that lead up to it, which may be on the line above. */
function leadUpTo({ before, document, line }: Mention): string {
  return (/^\W*$/.test(before) && line > 1 ? document.index.slice(line - 1) + before : before).slice(-80);
}

const OF_THE_PAST =
  /\b(?:previously|formerly|packaged|used to|no longer|replace[sd]|was|the old|original|a new file)\b[^.;:]{0,20}$/i;
const WENT_ELSEWHERE = /^[^.;]{0,60}\b(?:consolidated|folded|merged|inlined|relocated|removed|deleted|omitted)\b/i;

function isSaidToBeGone(mention: Mention): boolean {
  return OF_THE_PAST.test(leadUpTo(mention)) || WENT_ELSEWHERE.test(mention.after);
}

const MAY_BE_ABSENT =
  /\bif (?:[\w-]+ ){0,3}(?:exists?|available|present)\b|\boptional|\bdo not (?:rely|use|run)|\bplanned|(?:^\W*|\(\W{0,8})future\b|\bcoming soon|\bTODO\b|\bupstream|\bnot (?:bundled|included|shipped)/i;

function isSaidToBeOptional({ leadIn, heading, before, after }: Mention): boolean {
  return (
    MAY_BE_ABSENT.test(`${leadIn} ${heading} ${after}`) ||
    /\((?:future|planned|optional)\)|\bcheck (?:if|whether)\b/i.test(before)
  );
}

/** The fence that it stands in is introduced as the wrong way. */
function isShownAsWrong({ leadIn, language }: Mention): boolean {
  return language !== undefined && /^\W*(?:wrong|bad|incorrect)\b/i.test(leadIn);
}

function namesWritten({ text }: Document): Set<string> {
  return new Set(Array.from(text.matchAll(WRITES_TO), ([, file = '']) => basename(file)));
}

/** Another line has the model write a file of that name. */
function isWrittenElsewhere({ target, document }: Mention): boolean {
  return document.derived(namesWritten).has(basename(target));
}

/** A heading that is only a path, and the first line of a script in a fence just below it. */
const HEADS_SCRIPT = /^#{2,6} `?([^\s`]{1,200})`?\n(?:.*\n){0,3}?```\w*\n#!/gm;

function scriptsSpelledOut({ text }: Document): Set<string> {
  return new Set(Array.from(text.matchAll(HEADS_SCRIPT), ([, file = '']) => file));
}

/** The page holds the whole script, for the model to write out. */
function isSpelledOut({ target, document }: Mention): boolean {
  return document.derived(scriptsSpelledOut).has(target);
}

const FORBIDS =
  /\b(?:do not|don['’]t|never|no) (?:(?:need|have) to )?(?:use|run|call|read|edit|modify)\b[^.;:,]{0,20}$/i;

function isForbidden({ before }: Mention): boolean {
  return FORBIDS.test(before);
}

/** It says where the page's knowledge came from. */
function isCited({ heading, before }: Mention): boolean {
  return (
    /^\W*(?:sources?(?: (?:references?|files?|code))?|provenance|origin|evidence|change ?log|history)\W*$/i.test(
      heading,
    ) && !SENDS_READER.test(before)
  );
}

const USES_FILE =
  /\b(?:see|read|follow|consult|refer|load|open|run|execute|use|using|check|copy|apply|call|per|in|at|from|with|python3?|node|(?:ba)?sh)\b[^.;]*$|[见見参阅读照載载]/i;

/** The title of the table's column that it stands in. */
function columnOf({ before, document, line }: Mention): string {
  const above = document.lines.slice(Math.max(0, line - 50), line);
  const head = above[above.findLastIndex((text) => /^\s*\|[ :]*-/.test(text)) - 1] ?? '';
  return head.split('|')[before.split('|').length - 1] ?? '';
}

/** It starts its line only because a sentence was wrapped there. */
function runsOn({ before, document, line }: Mention): boolean {
  return /^\s*`?$/.test(before) && /[a-z,]$/.test(document.index.slice(Math.max(1, line - 1)).trimEnd());
}

/** It is neither what its line is about nor what the model is sent to, but only comes up in a sentence or a table. */
function isOnlyMentioned(mention: Mention): boolean {
  const { form, before, language } = mention;
  if (form !== 'bare' || language !== undefined) return false;
  if (before.trimStart().startsWith('|')) return /\bexamples?\b/i.test(columnOf(mention));
  const isLabelled = /(?:^|[:：→—–(-])[\s\d.)*_`@'"[]*$/.test(before) && !runsOn(mention);
  return !isLabelled && !USES_FILE.test(leadUpTo(mention));
}

/** It heads a fence that holds the file's text. */
function isCaption({ before, after, document, line }: Mention): boolean {
  return /^\W*$/.test(before) && /^\W*:\W*$/.test(after) && [1, 2].some((below) => document.isFenced(line + below));
}

/** It is a thing to tick off once the work is done. */
function isResult({ before }: Mention): boolean {
  return /^\W*[✓✔]|\bensure\b/i.test(before) || (/^\s*[-*] \[[ x]\]/.test(before) && !SENDS_READER.test(before));
}

/** It is part of something that a person, a report or another prompt says. */
function isQuoted({ before, language }: Mention): boolean {
  const isOpen = (marks: RegExp): boolean => (before.match(marks)?.length ?? 0) % 2 === 1;
  return language === undefined && (isOpen(/["“”]/g) || (isOpen(/`/g) && /`(?:See|Read) $/.test(before)));
}

/** The commands above it have left the skill's folder, or it is run from the project that a template is copied to. */
function isRunElsewhere({ form, target, document, line, item }: Mention): boolean {
  const above = document.index.slice(document.fenceAt(line)?.startLine ?? line, line);
  const [, folder] = [...above.matchAll(/\bcd (\S+)/g)].at(-1) ?? [];
  const hasLeft = folder !== undefined && !/skill_?dir/i.test(folder) && !folder.split(/[/"']/).includes(item.name);
  const isTemplate = item.files.some(({ path }) => path === target.replace(/^scripts\//, 'templates/'));
  return form === 'bare' && (hasLeft || isTemplate);
}

/** A name such as `plugin:skill`, or a hyphenated one in backticks, stands right before the path. */
const FOLLOWS_NAME = /`[\w-]+:[\w-]+`[^.;]{0,20}$|`\w+-[\w-]+` `?$/;
const NAMES_ANOTHER = /\bits `? |(?<!\b(?:this|the|each|a|of)) (?:skill|plugin|repo|repository|package)(?:['’]s)?\b/i;

function isAnotherSkills(mention: Mention): boolean {
  const { form, before, after, heading, leadIn } = mention;
  if (`${heading} ${leadIn}`.includes('skills/')) return true;
  return (
    form === 'bare' && (FOLLOWS_NAME.test(before) || NAMES_ANOTHER.test(`${leadUpTo(mention)} ${after.slice(0, 40)}`))
  );
}

const IN_SKILLS_FOLDER = /^(?:\.\/)?(?:references?|resources|scripts|assets|templates|examples|rules|workflows)\//;

const SIBLING = /^\.\.\/[^/]+\/SKILL\.md$/;

/** A link in passing that leads to none of a skill's usual folders often means a page of the reader's project. */
function isInPassing({ form, target, before }: Mention): boolean {
  // "See" with another skill only tells the reader that there is one.
  if (SENDS_READER.test(SIBLING.test(target) ? before.replace(/\bsee\b/gi, '') : before)) return false;
  return target.startsWith('../') || (form === 'link' && !IN_SKILLS_FOLDER.test(target) && !LISTED_LINK.test(before));
}

function isOnSkills({ name }: Item): boolean {
  return /\bskill/i.test(name);
}

/** A page on writing skills says where another skill's text is to go. */
function isDestination({ form, before, item }: Mention): boolean {
  return form === 'bare' && /(?:→|->) ?`?$/.test(before) && isOnSkills(item);
}

/** Data and pictures in a folder that the skill does not have are most likely a project's. */
function isProjectsData({ form, target, item }: Mention): boolean {
  const [folder] = /^(?:assets|resources)\/(?=.*\.(?:json|ya?ml|png|svg|bin)$)/.exec(target) ?? [];
  return form === 'bare' && folder !== undefined && !item.files.some(({ path }) => path.startsWith(folder));
}

const ANY_PROJECTS = /^scripts\/(?:train|evaluate|deploy|build|test|main|app|start|migrate|seed|health_?check)\.\w+$/;
/** Tools keep their state in such folders, and a skill ships none. */
const IN_HIDDEN_FOLDER = /(?<![^/])\.\w[^/]*\//;
const OWN_FILES = /^\W*(?:\w+ )?(?:scripts|tools|resources|utilities|files|references?)\b|\bbundled\b/i;

/** A manual shows the scripts of the program that it is about, and the assets of the site that it helps to build. */
function isAnotherProjects({ form, target, heading, before, language, item }: Mention): boolean {
  if (ANY_PROJECTS.test(target) && language !== undefined) return true;
  if (form !== 'plugin' && IN_HIDDEN_FOLDER.test(target)) return true;
  if (form === 'bare' && /\.(?:css|js)$/.test(target) && /\b(?:loads|links)\b/.test(before)) return true;
  const [folder] = /^scripts\/|^assets\/(?=.*\.(?:s?css|js|png|svg|jpe?g|ico)$)/.exec(target) ?? [];
  if (form !== 'bare' || folder === undefined || item.files.some(({ path }) => path.startsWith(folder))) return false;
  return folder === 'assets/' || !(OWN_FILES.test(heading) || /^\W*(?:run|execute) \W*$/i.test(before));
}

/** The link's label is where the file will be in the reader's project, and the model goes by that. */
function isLabelledByProjectsPath({ form, before }: Mention): boolean {
  return form === 'link' && /\[`?(?:~\/)?\.claude\/[^\]]{0,200}\]\($/.test(before);
}

/** It leads to another page of the website that this one was copied from. */
function isWebPage({ form, target }: Mention): boolean {
  return form === 'link' && /\.html?$/.test(target) && !IN_SKILLS_FOLDER.test(target);
}

/** An agent or a command has no folder of its own, so a file beside it that is no page is the reader's. */
function isBesideReadersPage({ form, target, item }: Mention): boolean {
  return form === 'link' && item.kind !== 'skill' && !item.native && !/\/|\.md$/.test(target);
}

const OF_REPOSITORY = /\]\((?:README|CHANGELOG|CONTRIBUTING)\.md\)/;

/** It is one of the pages in capitals that a repository has for people, in a list with its README or the like. */
function isOfCopiedReadme({ form, target, before, document, line }: Mention): boolean {
  if (form !== 'link' || !LISTED_LINK.test(before) || !/^[A-Z_-]+\.md$/.test(target)) return false;
  return OF_REPOSITORY.test(document.lines.slice(Math.max(0, line - 4), line + 3).join('\n'));
}

const KEPT_IN_A_CLONE =
  /\b(?:scripts|files)\b[^.\n]{0,60}\b(?:live|are) in (?:an?|the|your) (?:\w+ )?(?:clone|checkout)\b/i;

function keepsFilesInAClone({ text }: Document): boolean {
  return KEPT_IN_A_CLONE.test(text);
}

/** A skill with no files of its own says that those it names are in a repository which the person clones. */
function isInAClone({ form, document, item }: Mention): boolean {
  return form === 'bare' && item.files.length === 0 && document.derived(keepsFilesInAClone);
}

/** It is put in a variable, and the commands below test whether the file is there. */
function isTestedFor({ before, document, line }: Mention): boolean {
  const [, name] = /^\s*(\w+)=["']?$/.exec(before) ?? [];
  if (name === undefined) return false;
  const below = document.lines.slice(line, line + 5).join('\n');
  return new RegExp(`-[efrx] "?\\$\\{?${name}\\b`).test(below);
}

/** It is part of the story of a worked example, or of a skill that a page on writing skills imagines. */
function isInExample({ form, heading, before, language, item }: Mention): boolean {
  const isExample = /^\W*example\b/i.test(heading) || (/\bpattern|\bskill\W*$/i.test(heading) && isOnSkills(item));
  return form === 'bare' && language === undefined && isExample && !SENDS_READER.test(before);
}

const ON_ANY_PAGE = [
  isWrapped,
  isNoPath,
  isYetToBeMade,
  isGenerated,
  hasModel,
  isSaidToBeOptional,
  isSaidToBeGone,
  isForbidden,
  isShownAsWrong,
  isWrittenElsewhere,
  isSpelledOut,
  isWebPage,
  isInAClone,
  isTestedFor,
  isRunElsewhere,
];
const IN_A_MANUAL = [
  ...ON_ANY_PAGE,
  isCaption,
  isCited,
  isOnlyMentioned,
  isResult,
  isQuoted,
  isAnotherSkills,
  isInPassing,
  isLabelledByProjectsPath,
  isAnotherProjects,
  isProjectsData,
  isDestination,
  isInExample,
  isBesideReadersPage,
  isOfCopiedReadme,
];

/** Whether there is reason to doubt that a page expects a missing file to be in its item. */
export function isDoubtful(reference: Reference, document: Document, line: number, item: Item): boolean {
  const mention = { ...reference, ...surroundingsOf(reference, document, line), document, line, item };
  return (isManual(document) ? IN_A_MANUAL : ON_ANY_PAGE).some((doubt) => doubt(mention));
}
