import type { ChangeReport } from '../../generated/output/changes.ts';

/** One report for a command that covered several scopes. */
export function joinReports(reports: readonly ChangeReport[], dryRun: boolean = false): ChangeReport {
  const worst = (['refused', 'conflict'] as const).find((status) => reports.some((report) => report.status === status));
  return {
    status: worst ?? 'done',
    dryRun,
    changes: reports.flatMap(({ changes }) => changes),
    blocked: reports.flatMap(({ blocked }) => blocked),
    findings: reports.flatMap(({ findings }) => findings),
    skipped: reports.flatMap(({ skipped }) => skipped),
  };
}
