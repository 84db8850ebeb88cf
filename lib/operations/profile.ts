import { branchOf, findRepository } from '../checks/repository.ts';
import { type SelectionOptions, selectCriteria } from '../checks/selection.ts';
import type { Environment } from '../core/environment.ts';
import type { ProfileOutput } from '../generated/output/profile.ts';
import { projectScope } from '../state/scope.ts';

export interface ProfileOptions extends SelectionOptions {
  /** The project's folder, if it is not the one around the working folder. */
  dir?: string;
}

/** A project's profile, the task type of its branch, and the criteria that follow from the two. */
export async function profile(environment: Environment, options: ProfileOptions = {}): Promise<ProfileOutput> {
  const project = projectScope(environment, options.dir);
  const branch = options.branch ?? branchOf(findRepository(project.base, environment.variables), environment.variables);
  const selection = await selectCriteria(environment, project, { ...options, branch });
  return {
    profile: selection.profile?.name ?? null,
    tied: selection.tied,
    taskType: selection.taskType,
    taskTypeFrom: selection.from,
    criteria: selection.criteria.map(({ name, gate }) => ({ name, gate })),
    notes: selection.notes,
  };
}
