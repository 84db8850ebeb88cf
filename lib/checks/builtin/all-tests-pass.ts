import { plural } from '../../core/text.ts';
import { failed, lastLines, needsReview, type Outcome, passed } from '../outcome.ts';
import { hollowsTestScript } from '../script-edits.ts';
import { runTests, whatFailed } from '../test-run.ts';
import { CHANGE } from '../trees.ts';
import type { Workbench } from '../workbench.ts';

export async function allTestsPass(bench: Workbench): Promise<Outcome> {
  const run = await runTests(bench, CHANGE);
  const { shown, code, totals } = run;
  if (run.green && !bench.inputs.settings.test && hollowsTestScript(bench.inputs.change)) {
    return needsReview(`${shown} reports a pass, but the change leaves that script with no test runner to start.`);
  }
  if (run.green && totals?.isByExitCode)
    return passed(0, `${shown} exited 0. Its runner is not known, but it fails when the code is made to throw.`);
  if (run.green && totals) {
    const details = run.excused
      ? ['Its linters, type checks or audits fail or are not installed, but with no complaint that the base lacks.']
      : [];
    return passed(0, `${plural(totals.passed, 'test')} passed under ${shown}.`, details);
  }
  const ended = `${shown} ${code === null ? 'was killed' : `exited ${code}`}`;
  if (!totals) {
    if (code !== 0) return failed(null, `${ended}.`, lastLines(run.output));
    const advice = 'For a runner that is not known, set `checks.testReport` to its JUnit report.';
    return needsReview(`${ended}, but nothing in its output shows that a test ran. ${advice}`, lastLines(run.output));
  }
  const failures = Math.max(totals.failed, totals.failures.length);
  if (failures + totals.passed === 0) return failed(0, `${ended} and ran no tests.`);
  return failed(failures, `${ended}: ${failures} failed, ${totals.passed} passed.`, whatFailed(run));
}
