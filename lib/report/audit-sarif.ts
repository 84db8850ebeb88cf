import type { ReportingDescriptor, Result, SarifLog } from '@microsoft/sarif';
import type { AuditResult } from '../audit/engine.ts';
import type { Rule, Severity } from '../audit/rule.ts';
import { jsonText } from '../core/json.ts';
import { VERSION } from '../core/version.ts';
import type { Finding } from '../generated/output/finding.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

const LEVELS = { critical: 'error', high: 'error', medium: 'warning', low: 'warning', info: 'note' } as const;

/** GitHub files a security alert as critical, high, medium or low by this score. */
const SECURITY_SCORES: Record<Severity, string> = {
  critical: '9.5',
  high: '8.0',
  medium: '5.5',
  low: '2.0',
  info: '0.1',
};

function descriptorOf({ id, severity, category, summary, reason, fix }: Rule): ReportingDescriptor {
  return {
    id,
    name: id.replace(/(?:^|[/-])(\w)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text: summary },
    fullDescription: { text: reason },
    help: { text: `${reason}\n\n${fix}`, markdown: `${reason}\n\n**Fix:** ${fix}` },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: {
      tags: [category],
      ...(category === 'security' && { 'security-severity': SECURITY_SCORES[severity] }),
    },
  };
}

/** SARIF reads `[text](target)` as a link even in plain text. */
function withoutLinks(text: string): string {
  return text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
}

function resultOf({ rule, severity, item, location, issue, fix }: Finding, ruleIndex: number, uri: string): Result {
  return {
    ruleId: rule,
    ruleIndex,
    level: LEVELS[severity],
    message: { text: withoutLinks(`${item}: ${issue}. ${fix}`) },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: location.line } } }],
  };
}

/** `uriOf` turns the path that a finding shows into one that the reader of the log can follow. */
export function auditSarif({ rules, findings }: AuditResult, uriOf: (file: string) => string): string {
  const ids = rules.map(({ id }) => id);
  const log: SarifLog = {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: 'agent-registry',
            version: VERSION,
            semanticVersion: VERSION,
            rules: rules.map(descriptorOf),
          },
        },
        results: findings.map((finding) => resultOf(finding, ids.indexOf(finding.rule), uriOf(finding.location.file))),
      },
    ],
  };
  return jsonText(log);
}
