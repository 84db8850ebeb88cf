import { compareText } from '../core/text.ts';
import { listField, textField } from '../items/fields.ts';
import type { Item } from '../items/item.ts';

export const TASK_TYPES = ['feature', 'bugfix', 'refactor'] as const;
export type TaskType = (typeof TASK_TYPES)[number];

/** Given as the profile, this leaves the repository's criteria out. */
export const NO_PROFILE = 'none';

export interface DetectedProfile {
  profile: Item | undefined;
  /** The other profiles that matched with the same priority, and lost by name. */
  tied: string[];
}

function priorityOf(profile: Item): number {
  return Number(textField(profile, 'detect-priority')) || 0;
}

/** `hasFile` answers for the repository's root. Of several profiles with one name, only the first counts. */
export function detectProfile(profiles: Item[], hasFile: (name: string) => boolean): DetectedProfile {
  const [profile, ...others] = profiles
    .filter((candidate, index) => profiles.findIndex(({ name }) => name === candidate.name) === index)
    .filter((candidate) => {
      const files = listField(candidate, 'detect-files');
      return files.length > 0 && files.every((file) => hasFile(file));
    })
    .sort((a, b) => priorityOf(b) - priorityOf(a) || compareText(a.name, b.name));
  const tied = others.filter((other) => profile && priorityOf(other) === priorityOf(profile));
  return { profile, tied: tied.map(({ name }) => name) };
}

export function criteriaByTask(profile: Item): Record<TaskType, string[]> {
  return {
    feature: listField(profile, 'criteria-feature'),
    bugfix: listField(profile, 'criteria-bugfix'),
    refactor: listField(profile, 'criteria-refactor'),
  };
}

/** Bare names replace the list. Then each `+name` adds to it and each `-name` takes from it. */
export function overrideCriteria(listed: readonly string[], overrides: readonly string[]): string[] {
  const bare = overrides.filter((entry) => !/^[+-]/.test(entry));
  const names = new Set(bare.length > 0 ? bare : listed);
  for (const entry of overrides) {
    if (entry.startsWith('+')) names.add(entry.slice(1));
    if (entry.startsWith('-')) names.delete(entry.slice(1));
  }
  return [...names];
}
