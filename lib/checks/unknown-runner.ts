import { isDeepStrictEqual } from 'node:util';
import type { Change } from './change.ts';
import { failureOfSuite, type TestTotals } from './formats/test-output.ts';
import { TRIPPED, tripwiresIn } from './probes/tripwires.ts';
import { packageOn } from './toolchains/node.ts';
import { CHANGE } from './trees.ts';
import { type Run, secondsToHang, type Workbench } from './workbench.ts';

/** Some runners exit 0 after a failed assertion, and fail only on an error. */
const SIGNS_OF_FAILURE = [
  /\b[1-9]\d* (?:\w+ )?fail|\bfail(?:ed|ures?|ing)?:? +[1-9]|\bfailed\W{0,3}$|\bnot ok\b|assertion ?(?:error|failed)/im,
  /^\W{0,20}fail(?:ed|ure)?\b(?![/\\]|\W+0\b)/im,
  /\bFAIL(?:ED|URE)?\b|[✗✖✘❌]|^ {2,8}at .{1,300}:\d+:\d+/m,
];
/** After any of these, the exit code is that of only one of the programs. */
const LOSES_EXIT_CODES = /[;|]/;
/** A temporary tree borrows the person's packages, so this would put the throwing code among them. */
const WRITES_TO_PACKAGES = /\b(?:cp|cpy|copy\w*|ln|mv|rsync)\b.*node_modules/;

/** With no totals to compare, an edit of any script could hide that fewer tests run. */
function hasPlainScripts(change: Change, command: string): boolean {
  const { scripts = {} } = packageOn('change', change);
  const ofTests = Object.entries(scripts).flatMap(([name, script]) => (/test|unit|spec/.test(name) ? script : []));
  return (
    isDeepStrictEqual(scripts, packageOn('base', change).scripts ?? {}) &&
    ![command, ...ofTests].some((script) => LOSES_EXIT_CODES.test(script)) &&
    !Object.values(scripts).some((script) => WRITES_TO_PACKAGES.test(script))
  );
}

/** Whether a test command whose output cannot be read does run the code, and fails when that is broken. `plain` is its run on the change. */
export async function failsOnBrokenCode(bench: Workbench, command: string, plain: Run): Promise<boolean> {
  const { change } = bench.inputs;
  const probes = hasPlainScripts(change, command) ? await tripwiresIn(change) : undefined;
  if (!probes?.size) return false;
  const seconds = secondsToHang([plain.seconds]);
  const { code, output } = await bench.run(command, { ...CHANGE, muted: true, probes, isBroken: true, seconds });
  return code !== 0 && output.includes(TRIPPED);
}

/** The totals of such a command, with the whole suite as one test. Nothing, if its output is at odds with its exit code. */
export function totalsByExitCode({ output }: Run, endedWell: boolean): TestTotals | undefined {
  if (endedWell && SIGNS_OF_FAILURE.some((sign) => sign.test(output))) return undefined;
  const failures = endedWell ? [] : [failureOfSuite(output)];
  return { passed: 1 - failures.length, failed: failures.length, failures, isByExitCode: true };
}
