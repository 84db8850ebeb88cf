import { checkNumbers } from './checks/numbers.ts';
import { checkQuotes } from './checks/quotes.ts';
import { checkSamples } from './checks/samples.ts';
import type { Stage } from './checks/stored-pack.ts';
import { checkTrace } from './checks/trace.ts';
import type { Engagement } from './engagement.ts';
import { allPassed, type CheckResult, type Report, reportOf } from './result.ts';

export const CHECK_NAMES = ['quotes', 'numbers', 'trace', 'samples'] as const;
export type CheckName = (typeof CHECK_NAMES)[number];

const CHECKS: Record<CheckName, (engagement: Engagement, stage: Stage) => CheckResult | Promise<CheckResult>> = {
  quotes: checkQuotes,
  numbers: checkNumbers,
  trace: checkTrace,
  samples: checkSamples,
};

export async function runChecks(engagement: Engagement, asked: readonly CheckName[], stage: Stage): Promise<Report> {
  const checks: CheckResult[] = [];
  for (const name of CHECK_NAMES) if (asked.includes(name)) checks.push(await CHECKS[name](engagement, stage));
  if (allPassed(checks) && (stage.draft || checks.length < CHECK_NAMES.length)) {
    return reportOf(
      checks,
      stage.draft ? 'a draft, whose challenges were not checked' : 'sign-off takes all four checks',
    );
  }
  const verdict = allPassed(checks) ? 'READY FOR SIGN-OFF' : 'BLOCKED';
  return { ...reportOf(checks, verdict), verdict };
}
