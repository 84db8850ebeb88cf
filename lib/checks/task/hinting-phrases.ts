import type { TaskType } from '../../resolve/profile.ts';
import type { Message } from '../commit-messages.ts';
import type { Evidence } from './edit-shape.ts';
import { firstFitting, type Phrase } from './phrase.ts';
import {
  ABOUT_BEHAVIOUR,
  ABOUT_FORM,
  ABOUT_LOOKS,
  ABOUT_SPEED,
  anyOf,
  FIRST,
  NAMES_A_FAULT,
  TELLS_OF_TROUBLE,
  tellsOfABug,
  USES_A_CONSTRUCT,
} from './topics.ts';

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
      cleaned, ^upgrade[sd]?, ^bumped, ^v?\\d+\\.\\d+\\.\\d+`),
    where: ({ testsMore, addsBranch }) => !(testsMore && addsBranch),
  },
  {
    task: 'refactor',
    says: /^(?:(?:\w+ )?clean-?ups|(?:updated?|set) (?:the )?version to v?\d+\.\d\S*)\W*$/i,
    where: ({ addsBranch, testsMore }) => !addsBranch && !testsMore,
  },
  {
    task: 'refactor',
    says: /^(?:prepare (?:the )?(?:next )?)?version v?\d+\.\d[\w.-]*(?: \(.*\))?$/i,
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
