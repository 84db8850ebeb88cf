import type { TaskType } from './profile.ts';

export interface TaskClues {
  task?: TaskType | undefined;
  branch?: string | undefined;
  title?: string | undefined;
  /** Of the change's commits, oldest first. */
  subjects?: readonly string[] | undefined;
  /** `upkeep` is a change to no code that ships. `new-names` is one that exports something new. */
  files?: 'upkeep' | 'new-names' | undefined;
}

export interface DetectedTask {
  taskType: TaskType;
  from: 'option' | 'files' | 'branch' | 'title' | 'commits' | 'default';
}

function vocabulary(words: Record<TaskType, string>): Map<string, TaskType> {
  const entries = Object.entries(words) as [TaskType, string][];
  return new Map(entries.flatMap(([type, list]) => list.split(/\s+/).map((word) => [word, type] as const)));
}

const PREFIXES = vocabulary({
  feature: 'feat feature features enh enhancement',
  bugfix: 'fix fixes bug bugs bugfix hotfix security',
  refactor: 'refactor refactoring perf cleanup',
  chore: 'chore doc docs ci build test tests style lint deps release dependabot renovate',
});

const WORDS = vocabulary({
  feature: `add adds added adding feat feature implement implements implemented introduce introduces introduced support
    supports allow allows expose enable deprecate deprecates`,
  bugfix: `fix fixes fixed fixing bug bugs bugfix bugfixes hotfix regression crash crashes repair repairs resolve
    resolves resolved correct corrects corrected prevent prevents prevented avoid avoids handle handles catch
    catches catching stop stops guard restore restores broken incorrect wrong`,
  refactor: `refactor refactors refactored refactoring restructure reorganize reorganise simplify simplified rename extract
    cleanup clean tidy move inline optimize optimise speed faster performance
    modernize modernise modernization modernisation deduplicate unused`,
  chore: 'bump release reformat',
});

/** "Fix the lint errors" mends no bug, and "Add tests" adds no feature. */
const ABOUT_UPKEEP =
  /^(?:add|fix|correct)\w* (?:(?:a|an|the|some|more|missing|failing|flaky|unit|regression) )*(?:tests?|docs|documentation|docstrings?|changelog|readme|lint\w*|eslint|flake8|ruff|mypy|type (?:hints|annotations))(?=$|[.,]| (?:for|to|in|of|on|errors?|warnings?|issues?|entry)\b)/;
/** "Fix #12: Add a flag" closes an issue, of whatever kind. */
const CLOSES_AN_ISSUE = /\b(?:fix(?:e[sd])?|resolve[sd]?) #\d+/g;
/** In `bump_version`, `move()`, "a move" and "fixed-size", the telling word names a thing and says nothing about the change. */
const NAMES_A_THING =
  /`[^`]*`|\b[a-z\d]*_\w+|\b\w+\(\)|\bfixed[ -](?:size|width|length|point)\b|\b(?:an?|the|of|on|for|with) (?:move|inline|extract|rename|release)\b/g;
/** Commits that amend the change, and so say nothing about what it is for. */
const AMENDS = /^(?:fixup|squash|amend)!/;

/** The first word of any part, after a ticket's number: `fix-x`, `sam/fix/x`, `ABC-12-fix-x`. */
function fromBranch(branch: string): TaskType | undefined {
  const words = branch.split('/').map((part) => /^(?:[a-z]+-\d+[-_]|\d+[-_])?([a-z]+)/.exec(part)?.[1] ?? '');
  const types = [/^[a-z]+/.exec(branch)?.[0] ?? '', ...words].flatMap((word) => PREFIXES.get(word) ?? []);
  return types[0];
}

function fromPrefix(title: string): TaskType | undefined {
  return PREFIXES.get(/^\W*(\w+)!?(?:\([^)]*\))?!?[:\]]/.exec(title)?.[1] ?? '');
}

/** The earliest telling word decides, so "Add a fix command" is a feature. */
function fromWords(text: string): TaskType | undefined {
  return WORDS.get(text.split(/[^\p{L}]+/u).find((word) => WORDS.has(word)) ?? '');
}

function fromTitle(title: string): TaskType | undefined {
  const prose = title.replace(NAMES_A_THING, '');
  const byWords = ABOUT_UPKEEP.test(title) ? 'chore' : fromWords(prose.replace(CLOSES_AN_ISSUE, ''));
  return fromPrefix(title) ?? byWords ?? fromWords(prose);
}

/** Fixes that follow a feature are part of it. A fix that follows a refactor is what the refactor was for. */
function fromCommits(all: readonly string[]): TaskType | undefined {
  const subjects = all.map((subject) => subject.toLowerCase()).filter((subject) => !AMENDS.test(subject));
  const types = subjects.flatMap((subject) => fromTitle(subject) ?? []);
  const first = types.find((type) => type === 'feature' || type === 'bugfix');
  if (subjects.some((subject) => fromPrefix(subject) === 'feature')) return 'feature';
  // A commit that says nothing may hold anything, so the others cannot vouch that behaviour is unchanged.
  return first ?? (types.length === subjects.length ? types[0] : undefined);
}

export function detectTaskType({ task, branch = '', title = '', subjects = [], files }: TaskClues): DetectedTask {
  if (task) return { taskType: task, from: 'option' };
  if (files === 'upkeep') return { taskType: 'chore', from: 'files' };
  const clues: [DetectedTask['from'], TaskType | undefined][] = [
    ['branch', fromBranch(branch.toLowerCase())],
    ['title', fromTitle(title.toLowerCase())],
    ['commits', fromCommits(subjects)],
    ['branch', fromWords(branch.toLowerCase())],
  ];
  for (const [from, taskType] of clues) if (taskType && taskType !== 'chore') return { taskType, from };
  if (files === 'new-names') return { taskType: 'feature', from: 'files' };
  // Only its files make a change a chore. One that is called so and edits code claims to leave behaviour alone.
  const [from] = clues.find(([, taskType]) => taskType) ?? [];
  return from ? { taskType: 'refactor', from } : { taskType: 'feature', from: 'default' };
}
