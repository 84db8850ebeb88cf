import type { TestTotals } from './formats/test-output.ts';
import { TRIPPED, tripwiresIn } from './probes/tripwires.ts';
import { editsScript } from './toolchains/node.ts';
import { CHANGE } from './trees.ts';
import type { Run, Workbench } from './workbench.ts';

/** Some runners exit 0 after a failed assertion, and fail only on an error. */
const TELLS_OF_FAILURE =
  /\b[1-9]\d* (?:\w+ )?fail|\bfail(?:ed|ures?|ing)?:? +[1-9]|^\W{0,20}(?:fail(?:ed|ure)?\b(?![/\\]|\W+0\b)|not ok\b|assertion failed)|[✗✖✘❌]|[:.] FAIL/im;
const LONGEST_DETAIL = 3000;

/** Whether a test command whose output cannot be read does run the code, and fails when that is broken. */
export async function failsOnBrokenCode(bench: Workbench, command: string): Promise<boolean> {
  const { change } = bench.inputs;
  const probes = editsScript(change, 'test') ? undefined : await tripwiresIn(change);
  if (!probes?.size) return false;
  const { code, output } = await bench.run(command, { ...CHANGE, muted: true, probes, isBroken: true });
  return code !== 0 && output.includes(TRIPPED);
}

/** The totals of such a command, with the whole suite as one test. Nothing, if its output is at odds with its exit code. */
export function totalsAsOne({ output }: Run, endedWell: boolean): TestTotals | undefined {
  if (endedWell) return TELLS_OF_FAILURE.test(output) ? undefined : { passed: 1, failed: 0, failures: [], isOne: true };
  const errors = output.match(/^.{0,200}(?:Error|Cannot find)\b.{0,200}/gm) ?? [];
  const detail = (errors.length > 0 ? [...new Set(errors)].join('\n') : output).slice(-LONGEST_DETAIL);
  return { passed: 0, failed: 1, failures: [{ name: 'suite', detail, unloaded: false }], isOne: true };
}
