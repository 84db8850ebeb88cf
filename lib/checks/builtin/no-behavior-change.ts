import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { plural } from '../../core/text.ts';
import type { Change } from '../change.ts';
import { isTestPath, isTypeTest, languageOf } from '../file-roles.ts';
import { failed, needsReview, type Outcome, passed } from '../outcome.ts';
import { editsScript, scriptOn } from '../script-edits.ts';
import {
  describeFailure,
  failureNames,
  newTypeErrors,
  runAndCount,
  runTests,
  type TestRun,
  whatFailed,
} from '../test-run.ts';
import { packageOn } from '../toolchains/node.ts';
import { runningOnce } from '../toolchains/node-scripts.ts';
import { BASE, changedTests } from '../trees.ts';
import type { Workbench } from '../workbench.ts';

/** A test may read one of these for the version or the scripts, but it holds no expected results. */
const MANIFEST = /(^|\/)(package\.json|(pyproject|Cargo)\.toml|setup\.cfg|tox\.ini|go\.mod|[\w-]+\.lock)$/;

/** Edited data that the base's tests name and its code does not. Kept outside a test folder, it ran as the change has it. */
function editedExpectations(change: Change): string[] {
  const data = change.files.flatMap(({ role, base }) =>
    role === 'other' && base && !MANIFEST.test(base.path) ? base.path : [],
  );
  if (data.length === 0) return [];
  const tree = change.trees.base;
  const names = data.flatMap((file) => ['-e', path.posix.basename(file)]);
  const found =
    change.git.ask(['grep', '-IFoz', '--no-color', '--no-line-number', '--no-column', ...names, tree]) ?? '';
  const mentions = found.split('\n').map((line) => line.slice(tree.length + 1).split('\0'));
  return data.filter((file) => {
    const users = mentions.flatMap(([user = '', name]) =>
      name === path.posix.basename(file) && languageOf(user) ? user : [],
    );
    return users.length > 0 && users.every(isTestPath);
  });
}

/** Whether the base's test script, as it was written, passes as many tests against the changed code. */
async function passesOldScript(bench: Workbench, expected: number): Promise<boolean> {
  const script = runningOnce(String(scriptOn('base', bench.inputs.change, 'test')));
  const { green, totals } = await runAndCount(bench, script, { code: 'change', tests: 'base', muted: true });
  return green && (totals?.passed ?? 0) >= expected;
}

/**
 * The base cannot load a package that the change no longer needs, and that is therefore not installed. Its tests cannot
 * be counted then, so the scripts that run them must be the same.
 */
function lacksDroppedPackage({ output }: TestRun, change: Change): boolean {
  const [before, after] = [packageOn('base', change), packageOn('change', change)];
  const [, name = ''] = /Cannot find (?:module|package) '((?:@[\w.-]+\/)?[\w.-]+)/.exec(output) ?? [];
  const isDropped = Object.hasOwn(before.dependencies ?? {}, name) && !Object.hasOwn(after.dependencies ?? {}, name);
  return isDropped && isDeepStrictEqual(before.scripts, after.scripts);
}

export async function noBehaviorChange(bench: Workbench): Promise<Outcome> {
  const { change } = bench.inputs;
  const edited = changedTests(change).flatMap(({ base }) => (base ? `The change edits or removes ${base.path}` : []));
  const after = await runTests(bench, { code: 'change', tests: 'base' });
  const before = await runTests(bench, BASE);
  if (!before.totals?.passed && !(after.green && lacksDroppedPackage(before, change))) {
    return needsReview('No test passes on the base itself, so there is nothing to compare with.', whatFailed(before));
  }
  if (!after.green) return whyNotGreen(after, before, edited);
  const mistyped = newTypeErrors(before, after).filter(({ name }) => isTypeTest(name, change.read('base', name)));
  if (mistyped.length > 0) {
    const details = mistyped.map(({ name, detail }) => `${name}: ${detail}`);
    return failed(details.length, "The base's tests of types fail against the changed code.", details);
  }

  const [expected, count] = [before.totals?.passed ?? 0, after.totals?.passed ?? 0];
  if (count < expected) {
    const summary = `The base passes ${plural(expected, 'test')}, but the change runs only ${count}.`;
    // A script or a setting leaves tests out on purpose. Code may have fewer doctests, or fewer cases to loop over.
    const isConfigured = change.files.some((file) => file.role === 'other' || /\.config\.\w+$/.test(file.path));
    return isConfigured ? failed(expected - count, summary) : needsReview(summary);
  }
  if (editsScript(change, 'test') && !(await passesOldScript(bench, expected)))
    return needsReview("The change edits the test script, so what passed may not be the base's tests.");
  const expectations = editedExpectations(change);
  if (expectations.length > 0) {
    return needsReview(
      'The change edits data that only tests read. List it in `checks.testFiles`, with the tests.',
      expectations,
    );
  }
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
  const findsNone = after.totals?.passed === 0 && after.totals.failed === 0;
  if (findsNone && edited.length > 0)
    return needsReview("The change's settings find none of the base's tests, which it may have moved.", edited);
  return failed(null, "The base's tests no longer run against the changed code.", [...whatFailed(after), ...edited]);
}
