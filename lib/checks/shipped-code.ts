import type { Change, ChangedFile } from './change.ts';
import { isShipped } from './file-roles.ts';
import { isTooling } from './tooling.ts';

/** Whether a file reaches the project's users, by its path and by what the package publishes. */
export function ships(file: string, change: Change): boolean {
  return isShipped(file) && !isTooling(file, change);
}

export function shippedCodeOf(change: Change): ChangedFile[] {
  return change.files.filter(({ role, path }) => role === 'source' && ships(path, change));
}

/** Whether the change touches source that was there on the base, and that ships. */
export function editsShippedCode(change: Change): boolean {
  return change.files.some(({ role, base }) => role === 'source' && base && ships(base.path, change));
}
