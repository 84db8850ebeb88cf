import { plural } from '../../core/text.ts';
import { addedLines } from '../added-lines.ts';
import type { Change } from '../change.ts';
import { crashAtLoad, crashOfRun, ranOutOfMemory } from '../crash-in-change.ts';
import { isTypeTest } from '../file-roles.ts';
import type { Failure } from '../formats/test-output.ts';
import { MissingOnBase } from '../missing-on-base.ts';
import { failed, needsReview, notApplicable, type Outcome, passed } from '../outcome.ts';
import { describeFailure, failureNames, newTypeErrors, runTests, type TestRun, whatFailed } from '../test-run.ts';
import { BASE, CHANGE, changedTests } from '../trees.ts';
import { secondsToHang, TimedOut, type Workbench } from '../workbench.ts';

/** The tests' runs: `after` on the change, `before` on the base with the change's tests, and `untouched` on the base as it was. */
type Runs = Record<'after' | 'before' | 'untouched', TestRun>;

function testsOf({ inputs: { change } }: Workbench): string[] {
  return changedTests(change).flatMap((file) => file.change?.path ?? []);
}

function addsDoctest(change: Change): boolean {
  const modules = change.files.filter(({ path, role }) => role === 'source' && path.endsWith('.py'));
  return modules.some(({ path }) => addedLines(change, path).some((text) => /^\s*>>> /.test(text)));
}

export async function hasRegressionTest(bench: Workbench): Promise<Outcome> {
  const { change } = bench.inputs;
  if (change.files.every(({ role }) => role === 'document')) return notApplicable('Only documents changed.');
  const tests = testsOf(bench);
  if (tests.length === 0 && addsDoctest(change))
    return needsReview(
      'The change adds a doctest inside its code, which cannot be run against the base apart from the fix.',
    );
  if (tests.length === 0) return failed(0, 'The change adds or alters no test.');

  const after = await runTests(bench, CHANGE);
  if (!after.totals)
    return needsReview(`Nothing shows that ${after.shown} ran a test on the change.`, whatFailed(after));
  const untouched = await runTests(bench, BASE);
  let before: TestRun;
  try {
    const seconds = untouched.green ? secondsToHang([after.seconds, untouched.seconds]) : undefined;
    before = await runTests(bench, { code: 'base', tests: 'change', seconds });
  } catch (error) {
    if (!(error instanceof TimedOut && after.green && untouched.green)) throw error;
    return passed(1, 'The changed tests end on the change, and hang on the base, whose own tests end.', tests);
  }
  const runs = { after, before, untouched };
  const otherwise = after.green && !before.totals?.failures.length && showsOtherwise(bench, runs);
  if (otherwise) return otherwise;
  if (!before.totals) return needsReview('The base cannot run the tests.', whatFailed(before));
  if ((before.green || before.code === 0) && before.totals.failures.length === 0) {
    if (before.totals.passed < after.totals.passed) {
      return needsReview("The base's test command does not run all of the change's tests.", tests);
    }
    return failed(0, 'The changed tests pass on the base too, so they do not show the bug.', tests);
  }

  const stillFailing = failureNames(after);
  const mended = before.totals.failures.filter(({ name }) => !stillFailing.has(name));
  if (mended.length > 0 && after.totals.failures.every(({ name }) => failureNames(before).has(name))) {
    return judge(bench, mended, runs);
  }
  if (!after.green) return failed(0, 'The tests do not pass on the change.', whatFailed(after));
  return needsReview('The command fails on the base, but names no failed test.', whatFailed(before));
}

/** A bug can show where the runner names no failed test: to a type checker, or in a crash that ends the run. */
function showsOtherwise(bench: Workbench, { after, before, untouched }: Runs): Outcome | undefined {
  const { change } = bench.inputs;
  const typeTests = testsOf(bench).filter((file) => isTypeTest(file, change.read('change', file)));
  const mistyped = newTypeErrors(after, before).filter(({ name }) => typeTests.includes(name));
  if (mistyped.length > 0) {
    const details = mistyped.map(({ name, detail }) => `${name}: ${detail}`);
    return passed(details.length, 'The changed tests of types fail on the base and pass on the change.', details);
  }
  if (!untouched.green) return undefined;
  const lacking = new MissingOnBase(bench.inputs);
  if (ranOutOfMemory(before) && !lacking.usesNewName()) {
    return passed(1, 'The changed tests end on the change, and run out of memory on the base.', testsOf(bench));
  }
  const crash = crashOfRun(before, change);
  if (!crash || lacking.explains(crash)) return undefined;
  return passed(1, "The changed tests crash the base's code, and pass on the change.", [describeFailure(crash)]);
}

/** `mended` fail in `before`, and not in `after`. */
function judge(bench: Workbench, mended: Failure[], { after, before, untouched }: Runs): Outcome {
  const hasNoTests = untouched.totals?.passed === 0 && untouched.totals.failures.length === 0;
  if (untouched.totals && !untouched.totals.passed && !hasNoTests) {
    return needsReview('No test passes on the base, so a failure there shows nothing.', whatFailed(untouched));
  }
  const { change } = bench.inputs;
  const written = testsOf(bench).filter((file) => addedLines(change, file).some((line) => line.trim()));
  const failedAlready = failureNames(untouched);
  // To take out a line can switch a skipped test on, but that test did not fail before.
  if (written.length === 0 && mended.every(({ name }) => failedAlready.has(name))) {
    const summary = 'The change writes no test. What it mends are tests that failed on the base already.';
    return failed(0, summary, mended.map(describeFailure));
  }
  const isChanged = ({ name, detail }: Failure): boolean =>
    !failedAlready.has(name) || written.some((file) => name.includes(file) || detail.includes(file));
  const lacking = new MissingOnBase(bench.inputs);
  const witnesses = mended
    .filter(isChanged)
    .map((failure) => crashAtLoad(failure, before, change) ?? failure)
    .filter((failure) => !lacking.explains(failure));
  if (witnesses.length === 0) {
    const summary = 'What fails on the base failed there already, or needs code or a file that the base lacks.';
    return needsReview(summary, mended.map(describeFailure));
  }
  if (!after.totals?.passed || (after.code !== 0 && after.totals.failures.length === 0)) {
    return failed(0, 'The tests do not pass on the change.', whatFailed(after));
  }
  const details = [...new Set(witnesses.map(describeFailure))];
  const gained = after.totals.passed - (before.totals?.passed ?? 0);
  if (gained < (witnesses.every(({ isSubtest }) => isSubtest) ? 0 : 1)) {
    return needsReview('No more tests pass on the change than on the base, so it may skip these.', details);
  }
  const ignored = lacking.ignoredFiles(witnesses, before.folder).join(', ');
  if (ignored) {
    const advice = 'Set `checks.setup` to a command that makes it.';
    return needsReview(`These may fail on the base only for want of ${ignored}, which git ignores. ${advice}`, details);
  }
  return passed(
    details.length,
    `${plural(details.length, 'test')} failed on the base and passed on the change.`,
    details,
  );
}
