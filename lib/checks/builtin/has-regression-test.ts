import { plural } from '../../core/text.ts';
import type { Failure } from '../formats/test-output.ts';
import { failed, needsReview, notApplicable, type Outcome, passed } from '../outcome.ts';
import { describeFailure, failureNames, runTests, type TestRun, whatFailed } from '../test-run.ts';
import { BASE, CHANGE, changedTests } from '../trees.ts';
import type { Workbench } from '../workbench.ts';

/** A test that fails for want of a file or a name would fail on the base whether or not the bug was there. */
const MISSING_CODE =
  /Cannot find (module|package)|Failed to (load|resolve) |does not provide an export|is not a (function|constructor)|ImportError|ModuleNotFoundError|module '[\w.]+' has no attribute/;

function showsNothing({ unloaded, detail }: Failure): boolean {
  return unloaded || MISSING_CODE.test(detail);
}

export async function hasRegressionTest(bench: Workbench): Promise<Outcome> {
  const { change } = bench.inputs;
  if (change.files.every(({ role }) => role === 'document')) return notApplicable('Only documents changed.');
  const tests = changedTests(change).flatMap((file) => file.change?.path ?? []);
  if (tests.length === 0) return failed(0, 'The change adds or alters no test.');

  const after = await runTests(bench, CHANGE);
  if (!after.totals)
    return needsReview(`Nothing shows that ${after.shown} ran a test on the change.`, whatFailed(after));
  const before = await runTests(bench, { code: 'base', tests: 'change' });
  if (!before.totals) return needsReview('The base cannot run the tests.', whatFailed(before));
  if (before.code === 0 && before.totals.failures.length === 0) {
    if (before.totals.passed < after.totals.passed) {
      return needsReview("The base's test command does not run all of the change's tests.", tests);
    }
    return failed(0, 'The changed tests pass on the base too, so they do not show the bug.', tests);
  }

  const stillFailing = failureNames(after);
  const mended = before.totals.failures.filter(({ name }) => !stillFailing.has(name));
  if (mended.length > 0 && after.totals.failures.every(({ name }) => failureNames(before).has(name))) {
    return judge(mended, await runTests(bench, BASE), after, tests);
  }
  if (!after.green) return failed(0, 'The tests do not pass on the change.', whatFailed(after));
  return needsReview('The command fails on the base, but names no failed test.', whatFailed(before));
}

/** `mended` fail on the base with the change's tests, and not on the change. `untouched` is the base as it is. */
function judge(mended: Failure[], untouched: TestRun, after: TestRun, tests: string[]): Outcome {
  const hasNoTests = untouched.totals?.passed === 0 && untouched.totals.failures.length === 0;
  if (untouched.totals && !untouched.totals.passed && !hasNoTests) {
    return needsReview('No test passes on the base, so a failure there shows nothing.', whatFailed(untouched));
  }
  const failedAlready = failureNames(untouched);
  const isChanged = ({ name, detail }: Failure): boolean =>
    !failedAlready.has(name) || tests.some((file) => name.includes(file) || detail.includes(file));
  const witnesses = mended.filter((failure) => isChanged(failure) && !showsNothing(failure));
  if (witnesses.length === 0) {
    const summary =
      'What fails on the base failed there already, or cannot run because it needs code that the base lacks.';
    return needsReview(summary, mended.map(describeFailure));
  }
  if (!after.totals?.passed || (after.code !== 0 && after.totals.failures.length === 0)) {
    return failed(0, 'The tests do not pass on the change.', whatFailed(after));
  }
  const summary = `${plural(witnesses.length, 'test')} failed on the base and passed on the change.`;
  return passed(witnesses.length, summary, witnesses.map(describeFailure));
}
