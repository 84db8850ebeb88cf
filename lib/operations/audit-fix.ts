import fs from 'node:fs';
import path from 'node:path';
import { shownPath } from '../audit/finding.ts';
import { type FileFix, planFixes } from '../audit/fix.ts';
import type { Origin } from '../audit/rule.ts';
import { realPath, writeAtomically } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import { errorCode } from '../core/errors.ts';
import { isInside } from '../core/paths.ts';
import { CACHE } from '../core/scope.ts';
import type { AuditOutput, Fix } from '../generated/output/audit.ts';
import { unifiedPatch } from '../report/patch.ts';
import { userScope } from '../state/scope.ts';
import { type AuditOptions, type AuditRun, runAudit } from './audit.ts';

export interface FixOptions extends AuditOptions {
  /** Write nothing. The findings are then those of the files as they are, and `diff` shows the edits. */
  dryRun?: boolean;
}

/** Makes the mechanical fixes for what an audit finds, then audits again. */
export async function fix(environment: Environment, options: FixOptions = {}): Promise<AuditOutput> {
  return (await runFixes(environment, options)).output;
}

function whyNotOurs(origin: Origin, file: string, environment: Environment): string | undefined {
  const { root } = userScope(environment);
  const isCached = [CACHE, 'plugins'].some((cache) => isInside(realPath(path.join(root, cache)), file));
  if (origin.readOnly || isCached) return 'it was fetched or belongs to an installed plugin, so fix it at its source';
  // People link their own scopes to their dotfiles. Elsewhere a link may have come with a stranger's clone.
  if (!origin.scope && !isInside(realPath(origin.folder), file)) return `it is a link to ${file}, so fix it there`;
  return undefined;
}

/** Returns why it did not write, if it did not. */
function write(file: string, { before, after }: FileFix, dryRun: boolean | undefined): string | undefined {
  try {
    if (!fs.readFileSync(file).equals(before)) return 'the file changed while it was being audited';
    // Renaming would replace a file that its owner has made read-only.
    fs.accessSync(file, fs.constants.W_OK);
    if (!dryRun) writeAtomically(file, after);
    return undefined;
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return `the file cannot be written (${errorCode(error)})`;
  }
}

export async function runFixes(environment: Environment, options: FixOptions): Promise<AuditRun> {
  const first = await runAudit(environment, options);
  const fixes: Fix[] = [];
  const patches: string[] = [];
  const written = new Set<string>();
  for (const planned of planFixes(first.result, first.context, first.settings)) {
    const { origin, notes, before, after } = planned;
    const file = realPath(path.join(origin.folder, planned.path));
    if (written.has(file)) continue;
    const shown = shownPath(planned, first.context);
    const changes = !before.equals(after);
    const refusal = changes
      ? (whyNotOurs(origin, file, environment) ?? write(file, planned, options.dryRun))
      : undefined;
    for (const note of notes) {
      const isRefused = refusal !== undefined && note.outcome === 'fixed';
      const told = isRefused ? { ...note, outcome: 'skipped' as const, detail: refusal } : note;
      fixes.push({ item: planned.name, file: shown, ...told });
    }
    if (!changes || refusal) continue;
    written.add(file);
    if (options.dryRun) patches.push(unifiedPatch(shown, before, after) ?? '');
  }
  const run =
    written.size > 0 && !options.dryRun ? await runAudit(environment, { ...options, progress: undefined }) : first;
  return { ...run, output: { ...run.output, fixes, ...(options.dryRun && { diff: patches.join('') }) } };
}
