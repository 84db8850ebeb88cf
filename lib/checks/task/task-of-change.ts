import type { TaskType } from '../../resolve/profile.ts';
import { type DetectedTask, detectTaskType, type TaskClues } from '../../resolve/task-type.ts';
import type { Change } from '../change.ts';
import { hasFixPrefix, type Message, messagesOf } from '../commit-messages.ts';
import { comparePublicNames } from '../public-names/compare-public-names.ts';
import type { Repository } from '../repository.ts';
import { evidenceIn } from './edit-shape.ts';
import { hintedTask } from './hinting-phrases.ts';
import { keepsAllButHints, keepsAllButTypes, keepsItsCode } from './kept-code.ts';
import { overrulingTask } from './overruling-phrases.ts';
import { isRefactorInReleaseNotes, taskInReleaseNotes } from './release-notes.ts';
import { mayTellOfAFault } from './topics.ts';

export interface TaskOfChange extends DetectedTask {
  /** It comes from a hint, and not from the author's word for it. */
  isInferred?: boolean;
}

/** The subjects, each with the task that `taskOf` finds for it as its prefix. */
function labelled(messages: Message[], taskOf: (message: Message) => TaskType | undefined): string[] {
  return messages.map((message) => [taskOf(message) ?? [], message.subject].flat().join(': '));
}

/** The task that the author gives, in a name, a title, a commit or the release notes, or by adding a public name. */
async function namedTask(stated: TaskClues, subjects: string[], change: Change): Promise<DetectedTask> {
  const { added } = await comparePublicNames(change);
  const named = detectTaskType({ ...stated, subjects, files: added.length > 0 ? 'new-names' : undefined });
  const noted = named.from === 'default' && taskInReleaseNotes(change);
  return noted ? { taskType: noted, from: 'files' } : named;
}

/** The task that was `stated`, or else the one that the change's files and commits point to. */
export async function taskOfChange(stated: TaskClues, repository: Repository, change: Change): Promise<TaskOfChange> {
  if (stated.task) return detectTaskType(stated);
  if (await keepsItsCode(change)) return detectTaskType({ files: 'upkeep' });
  if (await keepsAllButHints(change)) return { taskType: 'refactor', from: 'files' };

  const messages = messagesOf(change, repository);
  const evidence = evidenceIn(change);
  // Some projects write `fix:` on all that they mean to release, and say what it really is in the notes.
  const isNotedRefactor = !evidence.testsMore && isRefactorInReleaseNotes(change);
  const overruled = (message: Message): TaskType | undefined =>
    overrulingTask(message, evidence) ??
    (isNotedRefactor && hasFixPrefix(message) && !mayTellOfAFault(message.subject) ? 'refactor' : undefined);
  const named = await namedTask(stated, labelled(messages, overruled), change);
  const isOverruledFix = named.from === 'commits' && named.taskType === 'refactor' && messages.some(hasFixPrefix);
  if (named.from !== 'default') return isOverruledFix ? { ...named, isInferred: true } : named;
  // A change of types alters nothing that runs, and the API gate can judge all of it.
  if (await keepsAllButTypes(change)) return { taskType: 'refactor', from: 'files', isInferred: true };
  const subjects = labelled(messages, (message) => overrulingTask(message, evidence) ?? hintedTask(message, evidence));
  return { ...detectTaskType({ subjects }), isInferred: true };
}
