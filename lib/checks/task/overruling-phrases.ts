import type { TaskType } from '../../resolve/profile.ts';
import type { Message } from '../commit-messages.ts';
import { DROPS_A_RUNTIME } from '../runtime.ts';
import type { Evidence } from './edit-shape.ts';
import { firstFitting, type Phrase } from './phrase.ts';
import {
  ABOUT_BEHAVIOUR,
  ABOUT_FORM,
  ADDS,
  ADVISORY,
  ALSO_FIXES,
  anyOf,
  FIRST,
  mayTellOfAFault,
  NAMES_A_FAULT,
  NAMES_OTHER_TASK,
  NAMES_WHAT_BROKE,
  TELLS_OF_A_BUG,
} from './topics.ts';

function onlyRearranges({ rearranges, testsMore }: Evidence, subject: string): boolean {
  return rearranges && !testsMore && !ABOUT_BEHAVIOUR.test(subject);
}

/** The subject names a package that the change does without, and tells of nothing that was wrong with it. */
function onlyDropsAPackage({ droppedPackages }: Evidence, subject: string): boolean {
  const words = subject.toLowerCase().split(/[^\w@/.-]+|\.(?= |$)/);
  return droppedPackages.some((name) => words.includes(name)) && !mayTellOfAFault(subject);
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
