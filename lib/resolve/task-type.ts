import type { TaskType } from './profile.ts';

export interface TaskClues {
  task?: TaskType | undefined;
  branch?: string | undefined;
  title?: string | undefined;
}

export interface DetectedTask {
  taskType: TaskType;
  from: 'option' | 'branch' | 'title' | 'default';
}

function vocabulary(words: Record<TaskType, string>): Map<string, TaskType> {
  const entries = Object.entries(words) as [TaskType, string][];
  return new Map(entries.flatMap(([type, list]) => list.split(/\s+/).map((word) => [word, type] as const)));
}

const PREFIXES = vocabulary({ feature: 'feat feature', bugfix: 'fix bugfix hotfix', refactor: 'refactor' });

const WORDS = vocabulary({
  feature: 'add adds added feat feature implement implements implemented introduce introduces introduced',
  bugfix: 'fix fixes fixed fixing bug bugs bugfix hotfix regression crash crashes repair repairs resolve resolves',
  refactor: `refactor refactors refactored refactoring restructure reorganize reorganise simplify rename extract
    cleanup clean tidy`,
});

function fromBranch(branch: string): TaskType | undefined {
  return PREFIXES.get(/^(\w+)\//.exec(branch)?.[1] ?? '');
}

/** The earliest telling word decides, so "Add a fix command" is a feature. */
function fromTitle(title: string): TaskType | undefined {
  const conventional = PREFIXES.get(/^\s*(\w+)(?:\([^)]*\))?!?:/.exec(title)?.[1] ?? '');
  return conventional ?? WORDS.get(title.split(/[^\p{L}]+/u).find((word) => WORDS.has(word)) ?? '');
}

export function detectTaskType({ task, branch = '', title = '' }: TaskClues): DetectedTask {
  if (task) return { taskType: task, from: 'option' };
  const byBranch = fromBranch(branch.toLowerCase());
  if (byBranch) return { taskType: byBranch, from: 'branch' };
  const byTitle = fromTitle(title.toLowerCase());
  return byTitle ? { taskType: byTitle, from: 'title' } : { taskType: 'feature', from: 'default' };
}
