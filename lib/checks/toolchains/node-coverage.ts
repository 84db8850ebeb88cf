import path from 'node:path';
import { runningOnce, type Scripts } from './node-scripts.ts';
import type { Commands, Project } from './toolchain.ts';

export type Runner = 'vitest' | 'jest';

const COVERAGE_SCRIPTS = ['test:coverage', 'coverage', 'test:cov', 'test-cov'];
const NODE_TEST = /(?<=\s)--test(?=\s|$)/;
const WRAPPER = /(?<![\w./-])(c8|nyc)(?= +(?!report|check-coverage| ))/;
/** The runners that have no coverage of their own. */
const PLAIN_RUNNER = /\b(mocha|ava|tape|jasmine|uvu)\b/;
/** A script that sends its report to a service is for CI to run. */
const UPLOADS = /\b(coveralls|codecov)\b/;

/** For flags that must stand inside the script's own text. */
function rewritten(scripts: Scripts, place: RegExp, flags: string): string {
  return scripts.inPlaceOfTest(
    runningOnce(scripts.texts[scripts.test] ?? '').replace(place, (found) => `${found} ${flags}`),
  );
}

function flagsOf(runner: Runner, folder: string, uses: (name: string) => boolean): string | undefined {
  if (runner === 'jest') return `--coverage --coverageReporters=lcovonly --coverageDirectory="${folder}"`;
  const hasProvider = uses('@vitest/coverage-v8') || uses('@vitest/coverage-istanbul');
  const flags = `--coverage.enabled --coverage.reporter=lcovonly --coverage.reportsDirectory="${folder}"`;
  return hasProvider ? flags : undefined;
}

/** The test script with coverage turned on, written to `folder`. */
function instrumented(scripts: Scripts, folder: string, uses: (name: string) => boolean): string | undefined {
  const script = scripts.texts[scripts.test] ?? '';
  const { command, run } = scripts.reach(scripts.test);
  const runner = /\bvitest\b/.test(command) ? 'vitest' : /\bjest\b|react-scripts test/.test(command) && 'jest';
  if (runner) {
    const flags = flagsOf(runner, folder, uses);
    return flags && run(flags);
  }
  if (WRAPPER.test(script)) {
    // Given twice, the option would become a list.
    if (/--reports?-dir| -o /.test(script)) return undefined;
    return rewritten(scripts, WRAPPER, `--reporter=lcovonly --report-dir="${folder}"`);
  }
  if (NODE_TEST.test(script) && !script.includes('--test-reporter')) {
    const reporters = `--test-reporter=tap --test-reporter-destination=stdout --test-reporter=lcov --test-reporter-destination="${path.join(folder, 'lcov.info')}"`;
    return rewritten(scripts, NODE_TEST, `--experimental-test-coverage ${reporters}`);
  }
  // c8 could wrap any script too, but it miscounts the lines of code that a runner compiles.
  if (!script || /\b(c8|nyc)\b/.test(script) || !uses('nyc')) return undefined;
  return `nyc --reporter=lcovonly --report-dir="${folder}" --temp-dir="${path.join(folder, 'nyc')}" ${scripts.run(scripts.test)}`;
}

function missingTool(scripts: Scripts): string | undefined {
  const { command } = scripts.reach(scripts.test);
  if (/\bvitest\b/.test(command)) return '@vitest/coverage-v8';
  return PLAIN_RUNNER.test(command) && !/\b(c8|nyc)\b/.test(command) ? 'c8' : undefined;
}

/** `runner` is the one that the package depends on. It is run by itself where the test script hides it from our flags. */
export function coverageOf(
  scripts: Scripts,
  project: Project,
  uses: (name: string) => boolean,
  runner?: Runner,
): Commands {
  const own = scripts.first(COVERAGE_SCRIPTS.filter((name) => !UPLOADS.test(scripts.texts[name] ?? '')));
  const ownText = COVERAGE_SCRIPTS.map((name) => scripts.texts[name] ?? '').join(' ');
  const coverageReport = path.join(project.reports, 'lcov.info');
  const coverage = instrumented(scripts, project.reports, uses);
  const flags = !coverage && !own && runner && flagsOf(runner, project.reports, uses);
  // Run by itself, vitest may fail a file that the test script leaves out, and would then write no report.
  const alone = runner === 'vitest' ? `vitest run ${flags} --coverage.reportOnFailure` : `${runner} ${flags}`;
  if (flags) return { coverage: alone, coverageReport };
  if (!coverage) return { coverage: own, coverageTool: own ? undefined : missingTool(scripts) };
  if (own && /lcov|cobertura/.test(ownText)) return { coverage: own };
  return { coverage, coverageReport, coverageRunsTests: true };
}
