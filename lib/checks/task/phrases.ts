import type { TaskType } from '../../resolve/profile.ts';
import type { Message } from '../commit-messages.ts';
import { DROPS_A_RUNTIME } from '../runtime.ts';
import type { Evidence } from './edit-shape.ts';
import {
  ABOUT_BEHAVIOUR,
  ABOUT_FORM,
  ABOUT_LOOKS,
  ABOUT_SPEED,
  ADDS,
  ADVISORY,
  ALSO_FIXES,
  anyOf,
  FIRST,
  GIVES_A_CAUSE,
  NAMES_A_FAULT,
  NAMES_OTHER_TASK,
  NAMES_WHAT_BROKE,
  TELLS_OF_A_BUG,
  TELLS_OF_TROUBLE,
  USES_A_CONSTRUCT,
} from './topics.ts';

/** A phrase that could mean several things counts only `where` the files bear it out. */
interface Phrase {
  task: TaskType;
  says: RegExp;
  where?(evidence: Evidence, subject: string): boolean;
}

function onlyRearranges({ rearranges, testsMore }: Evidence, subject: string): boolean {
  return rearranges && !testsMore && !ABOUT_BEHAVIOUR.test(subject);
}

/** The subject names a package that the change does without, and tells of nothing that was wrong with it. */
function onlyDropsAPackage({ droppedPackages }: Evidence, subject: string): boolean {
  const words = subject.toLowerCase().split(/[^\w@/.-]+|\.(?= |$)/);
  return droppedPackages.some((name) => words.includes(name)) && !mayTellOfAFault(subject);
}

export function mayTellOfAFault(subject: string): boolean {
  return [ABOUT_BEHAVIOUR, NAMES_A_FAULT, TELLS_OF_TROUBLE, GIVES_A_CAUSE].some((words) => words.test(subject));
}

/** These decide although the subject has a telling word, such as "Fix", "Add" or "Avoid". */
const OVERRULING: Phrase[] = [
  // GitHub gives this subject to the fix of a security advisory.
  { task: 'bugfix', says: /^Merge commit from fork/ },
  // The words that it quotes are those of the change that went wrong.
  { task: 'bugfix', says: /^(?:revert|roll ?back)(?:: | ["'])(?!revert)/i },
  {
    task: 'bugfix',
    says: /\bto (?:prevent|avoid)\b/i,
    where: ({ rearranges }, subject) => !rearranges && NAMES_A_FAULT.test(subject),
  },
  {
    task: 'bugfix',
    says: ALSO_FIXES,
    where: ({ addsBranch, testsMore }, subject) => {
      const [, what = ''] = subject.split(ALSO_FIXES);
      return (addsBranch || NAMES_WHAT_BROKE.test(what)) && !testsMore && !ABOUT_FORM.test(what);
    },
  },
  // Where it took new code to make the tests pass, they were right and the code was wrong.
  {
    task: 'bugfix',
    says: /^\W*fix\w* (?:the )?(?:failing |unit )?tests?\b|^(?:chore|test)(?:\([^)]*\))?: fix\b(?!.*\b(?:types?|tsc?|typescript|build)\b)/i,
    where: ({ addsBranch }, subject) => addsBranch && !ABOUT_FORM.test(subject),
  },
  {
    task: 'refactor',
    says: anyOf('add, allow, enable', FIRST),
    where: ({ onlyReflows }, subject) => onlyReflows && !mayTellOfAFault(subject),
  },
  {
    task: 'refactor',
    says: /^\W*fix\((?:perf|performance|refactor|clean-?up)\)/i,
    where: ({ testsMore }, subject) => !testsMore && !ABOUT_BEHAVIOUR.test(subject) && !NAMES_A_FAULT.test(subject),
  },
  {
    task: 'refactor',
    says: anyOf(
      `(?:make \\S+ )?faster, speed up, optimi[sz]e(?= ), improve (?:\\S+ )?perf\\w*, remove (?:obsolete|dead code),
      add (?:\\w+ )?(?:optimi[sz]ations?|fast[ -]paths?)(?= (?:for|in|to) |$)`,
      FIRST,
    ),
    where: ({ testsMore }, subject) => !testsMore && !mayTellOfAFault(subject),
  },
  { task: 'refactor', says: anyOf('remov\\w+, drop\\w*, replac\\w+, inlin\\w+', FIRST), where: onlyDropsAPackage },
  {
    task: 'refactor',
    says: /\b(?:remov\w+|drop\w*|replac\w+|over|instead of) (?:\S+ ){0,2}po[ln]yfills?\b/i,
    where: ({ addsBranch, droppedPackages }, subject) =>
      droppedPackages.length > 0 && !addsBranch && !mayTellOfAFault(subject),
  },
  {
    task: 'refactor',
    says: ABOUT_FORM,
    // A type checker often asks for one more check for null.
    where: ({ addsBranch, testsMore }, subject) =>
      !NAMES_A_FAULT.test(subject) &&
      (!addsBranch || !(testsMore || ADDS.test(subject) || ABOUT_BEHAVIOUR.test(subject))),
  },
  {
    task: 'refactor',
    says: anyOf('typos?, spelling, misspell\\w*, grammar, wording'),
    where: ({ rewords, testsMore }) => rewords && !testsMore,
  },
  {
    task: 'refactor',
    says: /\b(?:avoid|remove)\w* (?:\w+ ){0,2}(?:un-?necessar|unneeded|needless|redundant|unused|allocat|copy|copies)/i,
    where: ({ testsMore }) => !testsMore,
  },
  {
    task: 'refactor',
    says: /(?:^|: |\] )unused\b|^fix unused (?:import|variable)|\bis (?:unnecessary|redundant|unreachable)\b/i,
    where: onlyRearranges,
  },
  {
    task: 'refactor',
    says: anyOf(`duplication, repetition, \\w*warnings?, deprecated, deprecations?, builds?, packaging, readme, docs?,
      docstrings?`),
    where: onlyRearranges,
  },
  {
    task: 'refactor',
    says: anyOf('resolve, restore, handle, avoid, stop', FIRST),
    where: ({ addsBranch, extent, testsMore }, subject) =>
      extent === 'rewrite' &&
      !addsBranch &&
      !testsMore &&
      !ABOUT_BEHAVIOUR.test(subject) &&
      !/fix|error/i.test(subject),
  },
  {
    task: 'refactor',
    says: /^add\w* (?:an? |the )?\w+ (?:type|class|enum|helper|constant)s? (?:instead of|in place of|to replace) /i,
    where: ({ addsBranch, testsMore }, subject) => !addsBranch && !testsMore && !TELLS_OF_A_BUG.test(subject),
  },
  {
    task: 'refactor',
    says: /^(?:add\w* \S+ to|[\w ]+ should be in) `?__all__\W*$/i,
    where: ({ addsBranch, testsMore }) => !addsBranch && !testsMore,
  },
  // What it adds besides, such as a marker of types, is not its task.
  {
    task: 'refactor',
    says: /^\W*split (?:up )?(?:\S+\.(?:py|[cm]?[jt]s)\b|.* into (?:\w+ )?(?:modules|files|a package))/i,
    where: (_, subject) => !TELLS_OF_A_BUG.test(subject) && !/\b(?:support|option)/i.test(subject),
  },
  { task: 'refactor', says: DROPS_A_RUNTIME, where: ({ testsMore }, subject) => !(testsMore && ADDS.test(subject)) },
  {
    task: 'bugfix',
    says: /^\W*add\w* (?:an? |the |some )?(?:\w+ )?(?:(?:bug|hot)?fix(?:es)?|work-?around|guard|protection) (?:for|to|in|against)\b/i,
  },
  {
    task: 'bugfix',
    says: /^\W*add\w* (?:an? |the )?(?:missing (?!support|option|feature|method|export)|(?:null|none|nil|undefined|bounds?|sanity|safety) (?:check|guard))/i,
    where: ({ addsBranch }) => addsBranch,
  },
  {
    task: 'bugfix',
    says: /^\W*add\w* (?:an? |the )?(?:missed|forgotten|omitted|missing(?= `?(?:await|throw|raise)\b)) (?!support|option|feature|method|export|type)/i,
    where: ({ testsMore }) => !testsMore,
  },
  {
    task: 'bugfix',
    says: /^\W*add\w*[ /](?:an? )?(?:fix(?: by| from| `|$)|(?:\w+ )?check (?:when|before)\b|try\W{1,3}(?:except|catch)\b)/i,
    where: ({ testsMore }) => !testsMore,
  },
  {
    task: 'bugfix',
    says: /^\W*(?:refactor|clean ?up|simplify)\w* (?:\w+ ){0,3}(?:and|&) (?:throw|raise|reject|refuse|guard|validate|handle)/i,
    where: ({ addsBranch }) => addsBranch,
  },
  {
    task: 'bugfix',
    says: /\bto fix\b/i,
    where: ({ testsMore }, subject) => !testsMore && !ABOUT_FORM.test(subject),
  },
];

/** For a subject with no telling word. The first that fits decides. */
const HINTING: Phrase[] = [
  { task: 'refactor', says: ABOUT_FORM, where: (_, subject) => !ABOUT_BEHAVIOUR.test(subject) },
  { task: 'refactor', says: ABOUT_SPEED, where: ({ testsMore, addsBranch }) => !(testsMore && addsBranch) },
  {
    task: 'refactor',
    says: anyOf(
      'unnecessar(?:y|ily), unneeded, needless(?:ly)?, redundant(?:ly)?, useless, superfluous, obsolete, duplicated?, moved, renamed',
    ),
    where: ({ addsBranch }) => !addsBranch,
  },
  {
    task: 'refactor',
    says: anyOf(`simpl(?:er|ifi\\w+), readab\\w+, cosmetic, f-strings?, (?:meta|minor|code|style) tweaks?, extracted,
      cleaned, ^upgrade, ^bumped, ^v?\\d+\\.\\d+\\.\\d+`),
    where: ({ testsMore, addsBranch }) => !(testsMore && addsBranch),
  },
  {
    task: 'refactor',
    says: /^(?:(?:\w+ )?clean-?ups|(?:updated?|set) (?:the )?version to v?\d+\.\d\S*)\W*$/i,
    where: ({ addsBranch, testsMore }) => !addsBranch && !testsMore,
  },
  {
    task: 'refactor',
    says: /^updated? (?:\w+ )?(?:deps|dependenc\w+)\W*$/i,
    where: ({ rearranges, testsMore }) => rearranges && !testsMore,
  },
  {
    task: 'bugfix',
    says: anyOf(`preserve, respect, honou?r, ensure, make sure, tolera(?:te|nt), resilient, properly, correctly, incorrectly,
      protect\\w* against, harden\\w*, handling, leak, overflow, infinite, race, redos, vulnerab\\w+, instead of \\w+Error, (?:not|n't) (?:crash|fail|throw|raise|hang)`),
  },
  { task: 'bugfix', says: /^revert (?!\W*revert)/i, where: ({ rearranges }) => !rearranges },
  {
    task: 'bugfix',
    says: TELLS_OF_TROUBLE,
    where: ({ testsMore }, subject) => !testsMore && !/^(?:remove|drop)/i.test(subject),
  },
  {
    task: 'bugfix',
    says: anyOf("don't, do not, never, always, only, keep, skip, ignore, escape, reject, validate, actually", FIRST),
    where: ({ rearranges, extent, testsMore }) => (!rearranges || extent === 'spot') && !testsMore,
  },
  {
    task: 'bugfix',
    says: anyOf("(?:must|should)(?:n't)?(?! be able)"),
    where: ({ rearranges, dropsError, testsMore }) => (!rearranges || dropsError) && !testsMore,
  },
  {
    task: 'refactor',
    says: ABOUT_LOOKS,
    where: ({ addsBranch, testsMore }, subject) => !addsBranch && !testsMore && !ABOUT_BEHAVIOUR.test(subject),
  },
];

/** For a change with no new test, whose message tells of no bug. These may add a branch, and still do what the code did. */
const REARRANGING: Phrase[] = [
  { task: 'refactor', says: /^vendor\b(?! prefix)/i, where: (_, subject) => !ABOUT_BEHAVIOUR.test(subject) },
  {
    task: 'refactor',
    says: USES_A_CONSTRUCT,
    where: (_, subject) => !ABOUT_BEHAVIOUR.test(subject.replace(USES_A_CONSTRUCT, '')),
  },
  {
    task: 'refactor',
    says: anyOf("don't, do not, only, skip", FIRST),
    where: ({ comments }) => /\b(?:faster|fast[ -]path|allocations?|for (?:speed|performance))\b/i.test(comments),
  },
];

/** Verbs that fit a fix as well as a refactor. */
const REWORKS = anyOf(
  `use[sd]?, using, re-?use, replace[sd]?, prefer, remove[sd]?, drop, delete, convert, switch, migrate, rewrite, rework, re-?implement\\w*, reduce,
  improve[sd]?, tweaks?, apply, enforce, sort, reorder, split, merge, combine, unify, hoist, (?:pull|lift)(?= .* out), cache, shorten, format, import`,
  FIRST,
);
/** In brackets at the end, it is the pull request that was squashed. */
const CITES_AN_ISSUE = /(?<!\()#\d+/;

export function tellsOfABug(text: string): boolean {
  return TELLS_OF_A_BUG.test(text) && !ABOUT_FORM.test(text);
}

function firstFitting(phrases: Phrase[], subject: string, evidence: Evidence): TaskType | undefined {
  return phrases.find(({ says, where }) => says.test(subject) && (where?.(evidence, subject) ?? true))?.task;
}

/**
 * The task of a commit whose telling word would mislead, or that cites a security advisory. A `feat:` stands, and so does
 * a `fix:` that brings a test.
 */
export function overrulingTask({ subject, body }: Message, evidence: Evidence): TaskType | undefined {
  const declared = /^\W*(fix|feat)\w*(?:\([^)]*\))?!?[:\]]/i.exec(subject)?.[1]?.toLowerCase();
  if (declared === 'feat' || (declared && evidence.testsMore)) return undefined;
  if (ADVISORY.test(`${subject} ${body}`) && !NAMES_OTHER_TASK.test(subject)) return 'bugfix';
  return firstFitting(OVERRULING, subject, evidence);
}

/** The task of a commit with no telling word in its subject. */
export function hintedTask({ subject, body }: Message, evidence: Evidence): TaskType | undefined {
  const { addsBranch, dropsError, rearranges, rewords, extent, testsMore } = evidence;
  const mayRearrange = !testsMore && !tellsOfABug(body) && !NAMES_A_FAULT.test(subject);
  const hinted = firstFitting([...(mayRearrange ? REARRANGING : []), ...HINTING], subject, evidence);
  if (hinted || testsMore) return hinted;
  if (tellsOfABug(body)) return rearranges ? undefined : 'bugfix';
  if (CITES_AN_ISSUE.test(subject) && !rearranges) return 'bugfix';
  if (ABOUT_BEHAVIOUR.test(subject) || (dropsError && !REWORKS.test(subject))) return undefined;
  // A fix is most often a small edit or a new branch, so any two of these signs make a refactor.
  const signs = [
    REWORKS.test(subject),
    ABOUT_SPEED.test(body),
    rearranges,
    extent === 'rewrite',
    extent !== 'spot' && !addsBranch,
  ];
  return rewords || signs.filter(Boolean).length >= 2 ? 'refactor' : undefined;
}
