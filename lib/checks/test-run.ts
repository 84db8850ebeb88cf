import path from 'node:path';
import { readIfPresent } from '../core/disk.ts';
import { rememberedFor } from '../core/remembered.ts';
import { readJunit } from './formats/junit.ts';
import { readTap } from './formats/tap.ts';
import { type Failure, readOwnTotals, readTestOutput, sumTotals, type TestTotals } from './formats/test-output.ts';
import { readTypeErrors } from './formats/type-errors.ts';
import { unmixed } from './formats/workspace-output.ts';
import { evidence, lastLines, Undecided } from './outcome.ts';
import { reportOf } from './reports.ts';
import { BASE, CHANGE, type Mix } from './trees.ts';
import { failsOnBrokenCode, totalsByExitCode } from './unknown-runner.ts';
import { unmatched } from './unmatched.ts';
import type { Run, Workbench } from './workbench.ts';

export interface TestRun extends Run {
  /** Unset where the output is that of no known runner. */
  totals: TestTotals | undefined;
  /** It exited 0, some test ran, and none failed. */
  green: boolean;
  /** The command as the person types it fails at a linter, a type checker or an audit, just as it does on the base. */
  excused?: boolean;
}

const MISSES_THRESHOLD =
  /does not meet .{0,20}threshold|coverage below threshold|coverage threshold .{0,60}not met|incomplete \w+ coverage|Required test coverage .{0,20}not reached/i;
/** pytest is missing, or so is a plugin whose flags the project's settings give it. */
const LACKS_PYTEST = /No module named pytest|^\S+: error: unrecognized arguments: --/m;

async function totalsOf(run: Run, report: string | undefined): Promise<TestTotals | undefined> {
  const junit = report && reportOf(run, [report]);
  if (junit) return readJunit(junit);
  const asserts = (file: string): boolean => {
    const text = readIfPresent(path.resolve(run.folder, file))?.toString();
    if (text === undefined) return true;
    // A file that uses the runner is reported by its tests, unless it ended before any of them ran.
    return !/['"]node:test['"]/.test(text) && /\b(?:assert[.\w]*|expect)\(|[eE]qual\(|\bthrow /.test(text);
  };
  const output = unmixed(run.output);
  return sumTotals([...readTap(output, asserts), ...readTestOutput(output)]) ?? readOwnTotals(run.stdout, run.output);
}

/**
 * Whether the test command passes on the change with no totals, and has been seen to fail when it should. Without the
 * mark of purity, a bundle that runs no tests would still hold this, and the XML parser with it.
 */
const tellsByExitCode = /* @__PURE__ */ rememberedFor(async (bench: Workbench): Promise<boolean> => {
  const { commands, settings } = bench.inputs;
  if (!commands.test) return false;
  const run = await bench.run(commands.test, CHANGE);
  return run.code === 0 && !(await totalsOf(run, settings.testReport)) && failsOnBrokenCode(bench, commands.test, run);
});

export async function runAndCount(bench: Workbench, command: string, mix: Mix): Promise<TestRun> {
  const run = await bench.run(command, mix);
  // A project's demand for coverage holds for its own tests on its own code, and not for a mix.
  const endedWell = run.code === 0 || (!bench.isChange(mix) && MISSES_THRESHOLD.test(run.output));
  const totals =
    (await totalsOf(run, bench.inputs.settings.testReport)) ??
    ((await tellsByExitCode(bench)) ? totalsByExitCode(run, endedWell) : undefined);
  const clean = totals !== undefined && totals.passed > 0 && totals.failed + totals.failures.length === 0;
  return { ...run, totals, green: endedWell && clean };
}

/** An output's lines without the figures and padding that differ from run to run. */
function linesOf({ output }: Run): string[] {
  return output
    .replace(/[\d. \t]/g, '')
    .split('\n')
    .filter(Boolean);
}

/** The run of the tests alone, if all that stopped `run` is what a linter or a type checker says of the base too. */
async function despiteOldComplaints(bench: Workbench, command: string, run: TestRun): Promise<TestRun | undefined> {
  const muted = { ...CHANGE, muted: true };
  if (run.code === 0 || run.totals?.failed || bench.isChange(muted)) return undefined;
  const onBase = await bench.run(command, BASE);
  if (onBase.code === 0) return undefined;
  const alone = await runAndCount(bench, command, muted);
  const [, fresh] = unmatched([...linesOf(onBase), ...linesOf(alone)], linesOf(run), String);
  if (fresh.length > 0 || MISSES_THRESHOLD.test(run.output)) return undefined;
  // A linter that comes first has kept the type checker from running until now.
  const isSound =
    readTypeErrors(alone.output).length === 0 || newTypeErrors(await runTests(bench, BASE), alone).length === 0;
  return isSound ? { ...alone, excused: true } : undefined;
}

export async function runTests(bench: Workbench, mix: Mix): Promise<TestRun> {
  const { commands, wantsCoverage } = bench.inputs;
  if (!commands.test)
    throw new Undecided(
      'No test command was found. If the project is in a subfolder, name it with --dir. Otherwise set `checks.test` in .claude/registry.json.',
    );
  if (wantsCoverage && commands.coverage && commands.coverageRunsTests && bench.isChange(mix)) {
    const measured = await runAndCount(bench, commands.coverage, mix);
    // A failure may be the fault of measuring: a threshold, a missing plugin, or a test of speed that it slows down.
    if (measured.green) return measured;
  }
  const asTyped = await runAndCount(bench, commands.test, { ...mix, muted: !bench.isChange(mix) });
  const run = (bench.isChange(mix) && (await despiteOldComplaints(bench, commands.test, asTyped))) || asTyped;
  // The stand-in for a package manager does not know all that one's commands, so a script may stop at it halfway.
  const stopsAtStandIn = commands.absentManager !== undefined && run.notStarted && !run.totals?.failed;
  if (stopsAtStandIn || (!run.totals && (run.notStarted || LACKS_PYTEST.test(run.output)))) {
    throw new Undecided(evidence(`${run.shown} could not start. Is its runner installed?`, lastLines(run.output)));
  }
  return run;
}

/** The type errors of `run` that `other` does not have. */
export function newTypeErrors(other: Run, run: Run): Failure[] {
  const keyOf = ({ name, detail }: Failure): string => `${name} ${detail}`;
  return unmatched(readTypeErrors(other.output), readTypeErrors(run.output), keyOf)[1];
}

export function failureNames({ totals }: TestRun): Set<string> {
  return new Set(totals?.failures.map(({ name }) => name));
}

/** A failure's name, and the line that says what went wrong. */
export function describeFailure({ name, detail }: Failure): string {
  const lines = detail.replace(/error: \|-\n/, 'error: ').split('\n');
  const cause = lines.find((line) => /^ - |Error\b.*:|^ *error: |assert|expect\(/.test(line));
  return cause ? `${name}: ${cause.replace(/^[\s#-]*(?:error:)?/, '')}` : name;
}

/** The failures of a run, or the end of its output where it names none. */
export function whatFailed({ totals, output }: TestRun): string[] {
  return totals?.failures.length ? [...new Set(totals.failures.map(describeFailure))] : lastLines(output);
}
