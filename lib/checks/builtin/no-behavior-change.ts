import { plural } from '../../core/text.ts';
import { failed, needsReview, type Outcome, passed } from '../outcome.ts';
import { describeFailure, failureNames, runTests, type TestRun, whatFailed } from '../test-run.ts';
import { editsScript } from '../toolchains/node.ts';
import { BASE, changedTests } from '../trees.ts';
import type { Workbench } from '../workbench.ts';

export async function noBehaviorChange(bench: Workbench): Promise<Outcome> {
  const { change } = bench.inputs;
  const edited = changedTests(change).flatMap(({ base }) => (base ? `The change edits or removes ${base.path}` : []));
  const after = await runTests(bench, { code: 'change', tests: 'base' });
  const before = await runTests(bench, BASE);
  if (!before.totals?.passed) {
    return needsReview('No test passes on the base itself, so there is nothing to compare with.', whatFailed(before));
  }
  if (!after.green) return whyNotGreen(after, before, edited);

  const [expected, count] = [before.totals.passed, after.totals?.passed ?? 0];
  if (count < expected) {
    const summary = `The base passes ${plural(expected, 'test')}, but the change runs only ${count}.`;
    // A script or a setting leaves tests out on purpose. Code may have fewer doctests, or fewer cases to loop over.
    const isConfigured = change.files.some(({ role, path }) => role === 'other' || /\.config\.\w+$/.test(path));
    return isConfigured ? failed(expected - count, summary) : needsReview(summary);
  }
  if (editsScript(change, 'test'))
    return needsReview("The change edits the test script, so what passed may not be the base's tests.");
  return passed(0, `${plural(count, 'test')} of the base passed against the changed code.`, edited);
}

function whyNotGreen(after: TestRun, before: TestRun, edited: string[]): Outcome {
  const failedAlready = failureNames(before);
  const broken = after.totals?.failures.filter(({ name }) => !failedAlready.has(name)) ?? [];
  if (broken.length > 0) {
    const summary = `${plural(broken.length, 'test')} of the base failed against the changed code.`;
    return failed(broken.length, summary, [...broken.map(describeFailure), ...edited]);
  }
  if (!before.green) return needsReview('These fail on the base as well, so they show nothing.', whatFailed(before));
  return failed(null, "The base's tests no longer run against the changed code.", [...whatFailed(after), ...edited]);
}
