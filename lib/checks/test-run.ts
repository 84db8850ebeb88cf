import path from 'node:path';
import { readIfPresent } from '../core/disk.ts';
import { readJunit } from './formats/junit.ts';
import { readTap } from './formats/tap.ts';
import { type Failure, readTestOutput, sumTotals, type TestTotals } from './formats/test-output.ts';
import { unmixed } from './formats/workspace-output.ts';
import { evidence, lastLines, Undecided } from './outcome.ts';
import { reportOf } from './reports.ts';
import type { Mix } from './trees.ts';
import type { Run, Workbench } from './workbench.ts';

export interface TestRun extends Run {
  /** Unset where the output is that of no known runner. */
  totals: TestTotals | undefined;
  /** It exited 0, some test ran, and none failed. */
  green: boolean;
}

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
  return sumTotals([...readTap(output, asserts), ...readTestOutput(output)]);
}

async function runAndCount(bench: Workbench, command: string, mix: Mix): Promise<TestRun> {
  const run = await bench.run(command, mix);
  const totals = await totalsOf(run, bench.inputs.settings.testReport);
  const clean = totals !== undefined && totals.passed > 0 && totals.failed + totals.failures.length === 0;
  return { ...run, totals, green: run.code === 0 && clean };
}

export async function runTests(bench: Workbench, mix: Mix): Promise<TestRun> {
  const { commands, wantsCoverage } = bench.inputs;
  if (!commands.test)
    throw new Undecided(
      'No test command was found. If the project is in a subfolder, name it with --dir. Otherwise set `checks.test` in .claude/registry.json.',
    );
  if (wantsCoverage && commands.coverage && commands.coverageRunsTests && bench.isChange(mix)) {
    const measured = await runAndCount(bench, commands.coverage, mix);
    // Anything but a verdict from the tests may be the fault of the coverage flags: a threshold, a missing plugin.
    if (measured.green || measured.totals?.failed) return measured;
  }
  const run = await runAndCount(bench, commands.test, mix);
  if (!run.totals && (run.notStarted || run.output.includes('No module named pytest'))) {
    throw new Undecided(evidence(`${run.shown} could not start. Is its runner installed?`, lastLines(run.output)));
  }
  return run;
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
