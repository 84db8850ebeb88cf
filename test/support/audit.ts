import { type AuditOptions, audit } from '../../lib/operations/audit.ts';
import { world } from './world.ts';

type Files = Parameters<typeof world>[0] & object;

export function inProject(files: Files) {
  return Object.fromEntries(Object.entries(files).map(([path, entry]) => [`project/${path}`, entry]));
}

/** Audits a tree, given by paths from its root. */
export function auditTree(files: Files, options: AuditOptions = {}) {
  return audit(world(inProject(files)).environment, { paths: ['.'], ...options });
}

/** What one rule finds in a tree, as `severity file:line`. */
export async function found(rule: string, files: Files) {
  const { findings } = await auditTree(files, { rules: [rule] });
  return findings.map(({ severity, location }) => `${severity} ${location.file}:${location.line}`);
}
