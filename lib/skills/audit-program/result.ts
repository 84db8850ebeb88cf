import { oneLine } from '../../core/text.ts';
import type { CheckResult, Problem, Report } from '../../generated/audit-program/report.ts';

export type { CheckResult, Problem, Report };

/** `checked` says what a pass covered. A failure names its items instead. */
export function resultOf(check: string, found: Iterable<Problem>, checked: string): CheckResult {
  const problems = [...found];
  if (problems.length === 0) return { check, status: 'pass', detail: checked, problems };
  return { check, status: 'fail', detail: [...new Set(problems.map(({ item }) => item))].join(', '), problems };
}

export function allPassed(checks: CheckResult[]): boolean {
  return checks.every(({ status }) => status === 'pass');
}

export function reportOf(checks: CheckResult[], outcome: string): Report {
  const passed = checks.filter(({ status }) => status === 'pass').length;
  const summary = `${passed} of ${checks.length} passed: ${outcome}`;
  return { status: allPassed(checks) ? 'pass' : 'fail', checks, summary };
}

function problemLine({ item, message, file, line }: Problem): string {
  const place = file ? ` (${file}${line ? `:${line}` : ''})` : '';
  return `  ${oneLine(`${item}: ${message}${place}`)}`;
}

/** Never coloured: the QA reviewer copies these lines into the review. */
export function renderReport({ checks, summary }: Report, notes: string[] = []): string {
  const lines = checks.flatMap(({ check, status, detail, problems }) => [
    oneLine(`${status.toUpperCase()} ${check}: ${detail}`),
    ...problems.map(problemLine),
  ]);
  return [...lines, ...notes.map((note) => `  ${oneLine(note)}`), `SUMMARY ${summary}`].join('\n');
}
