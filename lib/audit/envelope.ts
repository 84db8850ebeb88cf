import { VERSION } from '../core/version.ts';
import type { AuditOutput } from '../generated/output/audit.ts';
import type { Finding } from '../generated/output/finding.ts';
import { verdictOf } from './severity.ts';

const STATUS = { PASS: 'pass', WARN: 'warning', FAIL: 'fail' } as const;

export type Envelope<Script extends string = string> = { script: Script } & Pick<
  AuditOutput,
  'version' | 'agent_path' | 'timestamp' | 'status' | 'findings' | 'summary'
>;

/** The fields that the JSON of the audit, and of each analysis, starts with. */
export function envelopeOf<Script extends string>(
  script: Script,
  agentPath: string,
  findings: Finding[],
  now: Date,
): Envelope<Script> {
  const summary = { total: findings.length, critical: 0, high: 0, medium: 0, low: 0, info: 0 };
  for (const { severity } of findings) summary[severity]++;
  const status = STATUS[verdictOf(findings)];
  return { script, version: VERSION, agent_path: agentPath, timestamp: now.toISOString(), status, findings, summary };
}
