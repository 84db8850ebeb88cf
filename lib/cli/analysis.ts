import type { Command } from 'commander';
import type { Envelope } from '../audit/envelope.ts';
import { renderFindings } from '../report/findings.ts';
import type { Cli } from './context.ts';
import { type AuditTargetFlags, withAuditTargetFlags } from './flags/audit-targets.ts';

export interface AnalysisFlags extends AuditTargetFlags {
  fail: boolean;
}

export function withAnalysisFlags(command: Command): Command {
  return withAuditTargetFlags(command).option('--no-fail', 'exit 0 even if there is a FAIL');
}

/** Findings go to stderr, so that a drawing can be piped on. */
export function printAnalysis(output: Envelope, render: () => string, { fail }: AnalysisFlags, cli: Cli): void {
  cli.print(output, render);
  if (!cli.json && output.findings.length > 0) cli.note(['', ...renderFindings(output.findings, cli.style)].join('\n'));
  if (fail && output.status === 'fail') cli.exitCode = 1;
}
