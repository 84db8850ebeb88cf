import type { TaskType } from '../../resolve/profile.ts';
import type { Evidence } from './edit-shape.ts';

/** A phrase that could mean several things counts only `where` the files bear it out. */
export interface Phrase {
  task: TaskType;
  says: RegExp;
  where?(evidence: Evidence, subject: string): boolean;
}

export function firstFitting(phrases: Phrase[], subject: string, evidence: Evidence): TaskType | undefined {
  return phrases.find(({ says, where }) => says.test(subject) && (where?.(evidence, subject) ?? true))?.task;
}
