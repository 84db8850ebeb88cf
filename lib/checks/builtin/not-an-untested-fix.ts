import { needsReview, type Outcome, passed } from '../outcome.ts';
import { changedTests } from '../trees.ts';
import type { Workbench } from '../workbench.ts';
import { hasRegressionTest } from './has-regression-test.ts';

/** A test that only follows a function's new parameters fails like this on the base, and shows no bug. */
const MISCALLS = /TypeError: .*\b(?:keyword|positional|required)\b.{0,30}argument/;

/** A change that would pass as a fix too is sound whichever it is. Any other is left to a reviewer. */
export async function notAnUntestedFix(bench: Workbench): Promise<Outcome> {
  const asAFix = changedTests(bench.inputs.change).length > 0 ? await hasRegressionTest(bench) : undefined;
  if (asAFix?.status === 'pass' && !MISCALLS.test(asAFix.evidence))
    return passed(0, 'If this is a fix, it has its regression test.', [asAFix.evidence]);
  return needsReview(
    'It is not clear what kind of change this is, and it adds no test. If it mends a bug, it needs one. Name the kind with --task.',
  );
}
