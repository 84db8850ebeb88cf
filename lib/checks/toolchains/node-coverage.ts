import path from 'node:path';
import type { Scripts } from './node-scripts.ts';
import type { Commands, Project } from './toolchain.ts';

const COVERAGE_SCRIPTS = ['test:coverage', 'coverage', 'test:cov'];
const NODE_TEST = /(?<=\s)--test(?=\s|$)/;
const WRAPPER = /(?<![\w./-])(c8|nyc)(?= +(?!report|check-coverage| ))/;

/** For flags that must stand inside the script's own text. */
function rewritten(scripts: Scripts, place: RegExp, flags: string): string {
  const measured = scripts.texts.test?.replace(place, (found) => `${found} ${flags}`);
  return [scripts.first(['pretest']), measured, scripts.first(['posttest'])].filter(Boolean).join(' && ');
}

/** The test script with coverage turned on, written to `folder`. */
function instrumented(scripts: Scripts, folder: string, uses: (name: string) => boolean): string | undefined {
  const script = scripts.texts.test ?? '';
  const { command, run } = scripts.reach('test');
  if (/\bvitest\b/.test(command)) {
    const flags = `--coverage.enabled --coverage.reporter=lcovonly --coverage.reportsDirectory="${folder}"`;
    return uses('@vitest/coverage-v8') || uses('@vitest/coverage-istanbul') ? run(flags) : undefined;
  }
  if (/\bjest\b|react-scripts test/.test(command)) {
    return run(`--coverage --coverageReporters=lcovonly --coverageDirectory="${folder}"`);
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
  if (script && uses('c8') && !/\b(c8|nyc)\b/.test(script)) {
    return `c8 --reporter=lcovonly --reports-dir="${folder}" ${scripts.run('test')}`;
  }
  return undefined;
}

function missingTool(scripts: Scripts): string | undefined {
  const { command } = scripts.reach('test');
  if (/\bvitest\b/.test(command)) return '@vitest/coverage-v8';
  return /\b(mocha|ava|tape|jasmine)\b/.test(command) && !/\b(c8|nyc)\b/.test(command) ? 'c8' : undefined;
}

export function coverageOf(scripts: Scripts, project: Project, uses: (name: string) => boolean): Commands {
  const own = scripts.first(COVERAGE_SCRIPTS);
  const ownText = COVERAGE_SCRIPTS.map((name) => scripts.texts[name] ?? '').join(' ');
  const coverage = instrumented(scripts, project.reports, uses);
  if (!coverage) return { coverage: own, coverageTool: own ? undefined : missingTool(scripts) };
  if (/lcov|cobertura/.test(ownText)) return { coverage: own };
  return { coverage, coverageReport: path.join(project.reports, 'lcov.info'), coverageRunsTests: true };
}
