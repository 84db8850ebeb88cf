export interface Failure {
  name: string;
  /** What the runner printed about it. */
  detail: string;
  /** A file did not load or compile, so no test in it ran. */
  unloaded: boolean;
  /** It is one case within a test, which the runner may still count as passed. */
  isSubtest?: boolean;
  /** It stands for every failure of a runner that names none. */
  isSuite?: boolean;
}

export interface TestTotals {
  passed: number;
  failed: number;
  failures: Failure[];
  /** The runner is not known, so the whole suite counts as one test. */
  isByExitCode?: boolean;
}

interface Runner {
  /** Matches each line of totals. */
  totals: RegExp;
  count(line: string): [passed: number, failed: number];
  /** Matches the line that heads a failure, with its name as the first group. */
  failure?: RegExp;
  /** Matches the line that reports a file which could not be loaded. */
  unloaded?: RegExp;
  /** Matches each test that passed, for a runner whose totals leave those out once one has failed. */
  passes?: RegExp;
  /** It lists the failures first, and explains each one later under this heading. */
  explainedAt?(name: string): string;
  /** It prints no totals when the code does not compile. */
  compiles?: boolean;
}

function figure(line: string, pattern: RegExp): number {
  return Number(pattern.exec(line)?.[1] ?? 0);
}

/** Reads "3 passed, 1 failed" in its many spellings. */
function inWords(line: string): [number, number] {
  const failed = figure(line, /\b(\d+) (?:fail|failed|failing)\b/) + figure(line, /\b(\d+) errors?\b/);
  return [figure(line, /\b(\d+) (?:pass|passed|passing)\b/), failed];
}

function passedOutOf(total: number, failed: number): [number, number] {
  return [total - failed, failed];
}

const RUNNERS: Record<string, Runner> = {
  vitest: {
    totals: /^ +Tests {2}(?:\d.*|no tests)$|^No test files found/gm,
    count: inWords,
    failure: /^ FAIL +(\S.* > .*)$/gm,
    unloaded: /^ FAIL +(\S.*) \[ \S+ \]$/gm,
  },
  jest: {
    totals: /^Tests: +\d.*$|^No tests found/gm,
    count: inWords,
    failure: /^ {2}● (?!Test suite failed to run|Console$)(.+)$/gm,
    unloaded: /^FAIL (\S+).*\n {2}● Test suite failed to run/gm,
  },
  // Playwright and node-tap's classic reporter give their totals as mocha does.
  mocha: {
    totals: /^ {1,2}\d+ (?:passing|failing|passed|failed|pass|fail)(?: \(.*\))?$/gm,
    count: inWords,
    failure: /^ {2}(?:\d+\)|not ok) (.+(?:\n {5,}\S.*:$)?)/gm,
  },
  ava: {
    totals: /^ {2}\d+ (?:tests? (?:passed|failed)|uncaught exceptions?|unhandled rejections?)$/gm,
    count: (line) => (line.endsWith('passed') ? [figure(line, /(\d+)/), 0] : [0, figure(line, /(\d+)/)]),
    failure: /^ {2}(?:[✘✖] \[fail\]:|✖(?! No tests| Timed out|.* exited )) (\S.*)$/gm,
    unloaded: /^ {2}Uncaught exception in (\S+)/gm,
    passes: /^ {2}✔ /gm,
    explainedAt: (name) => `\n  ${name.replace(/ (?:Error thrown in|Rejected promise returned by) test$/, '')}\n\n`,
  },
  uvu: {
    totals: /[•✘] {3}\(\d+ \/ \d+\)$/gm,
    count: (line) => [figure(line, /\((\d+)/), figure(line, /(\d+)\)/) - figure(line, /\((\d+)/)],
    failure: /^ {3}FAIL {2}(.*")$/gm,
  },
  jasmine: {
    totals: /^\d+ specs?, \d+ failures?.*/gm,
    count(line: string): [passed: number, failed: number] {
      const failed = figure(line, /(\d+) failure/);
      return [figure(line, /(\d+) spec/) - failed - figure(line, /(\d+) pending/), failed];
    },
    failure: /^\d+\) (.+)(?=\n {2}Message:)/gm,
  },
  'jasmine-node': {
    totals: /^\d+ tests?, \d+ assertions?, \d+ failures?, \d+ skipped$/gm,
    // It counts failed assertions, of which one test may have several.
    count(line: string): [passed: number, failed: number] {
      const tests = figure(line, /(\d+) test/);
      return passedOutOf(tests, Math.min(figure(line, /(\d+) failure/), tests));
    },
    failure: /^ {2}\d+\) (.+)(?=\n {3}Message:)/gm,
  },
  lab: {
    totals: /^(?:\d+ tests? (?:passed|complete)|\d+ of \d+ tests? failed)(?=.*\n(?:Assertions|Test duration))/gm,
    count: (line) => passedOutOf(figure(line, /(\d+) test/), figure(line, /(\d+) of/)),
    failure: /^ {2}\d+\) (.+):$/gm,
  },
  tapSpecAndArc: {
    totals: /^ {0,2}total: +\d+\n {0,2}passing: +\d+(?:\n {0,2}failing: +\d+)?/gm,
    count: (line) => [figure(line, /passing: +(\d+)/), figure(line, /failing: +(\d+)/)],
    // tap-arc lists each failure a second time, without the explanation under it.
    failure: /^ {4}(?:✖|✗ \[\d+\](?=.*\n {6})) (.+)$/gm,
  },
  // Its line of passes is read as mocha's.
  tapDot: { totals: /^ {2}\d+ failed {2}$/gm, count: inWords, failure: /^ {4}x (?!=)(.+)$/gm },
  tapSummary: {
    totals: /^assertions: \d+\npass: \d+\nfail: \d+$/gm,
    count: (line) => [figure(line, /pass: (\d+)/), figure(line, /fail: (\d+)/)],
    failure: /^## (.+)(?=\n+ {2}✖ )/gm,
  },
  // It gives only the file and the line of a failure, and a line is another on each side.
  lineReporter: {
    totals: /^Passed: \d+\nFailed: \d+\nTotal: \d+$/gm,
    count: (line) => [figure(line, /Passed: (\d+)/), figure(line, /Failed: (\d+)/)],
    failure: /^(\S+)(?=\n\tline: \d+, column: )/gm,
  },
  // It counts files, and lists the failed ones after the rest.
  poku: {
    totals: /^ PASS › \d+ +FAIL › \d+|^\d+ test file\(s\) passed\n\d+ test file\(s\) failed$/gm,
    count: (line) => [figure(line, /(\d+)/), figure(line, /\d\D+(\d+)/)],
    failure: /^\d+\) (\S+\.[cm]?[jt]sx?)$/gm,
  },
  nodeunit: {
    totals: /^(?:OK: \d+ assertions|FAILURES: \d+\/\d+ assertions failed) \(\d+ms\)$/gm,
    count: (line) => passedOutOf(figure(line, /(\d+) assertions/), figure(line, /(\d+)\//)),
    failure: /^✖ (.+)$/gm,
  },
  vows: {
    totals: /^[✓✗] (?:OK|Broken|Errored) » .*/gm,
    count: (line) => [figure(line, /(\d+) honored/), figure(line, /(\d+) broken/) + figure(line, /(\d+) errored/)],
    failure: /^ {4}✗ (.*\S)/gm,
  },
  pytest: {
    totals: /^(?:=+ )?(?:\d+ [a-z]+(?:, \d+ (?:subtests )?[a-z]+)*|no tests ran) in [\d.]+s\b/gm,
    count: inWords,
    failure: /^(?:FAILED|SUBFAILED(?:[[(].{0,200}?[\])])?) ([^\s:]+::[^\s[]+(?:\[.{0,500}?\](?= - |$))?)/gm,
    unloaded: /^ERROR (\S+\.py\S*)/gm,
  },
  unittest: {
    totals: /^Ran \d+ tests? in \S+\n\n.*/gm,
    count(line: string): [passed: number, failed: number] {
      const failed = figure(line, /[( ]errors=(\d+)/) + figure(line, /\(failures=(\d+)/);
      return [figure(line, /Ran (\d+)/) - failed - figure(line, /skipped=(\d+)/), failed];
    },
    failure: /^(?:FAIL|ERROR): (\w+ \(.*\))/gm,
  },
  cargo: {
    totals: /^test result: .*$/gm,
    count: inWords,
    failure: /^---- (.+) stdout ----$/gm,
    unloaded: /^error: could not compile (\S+)/gm,
    compiles: true,
  },
  go: {
    totals: /^--- (?:PASS|FAIL|SKIP): |^(?:ok {2}|\? {3})\t\S+.*\[no test/gm,
    count: (line) => [Number(line.startsWith('--- PASS')), Number(line.startsWith('--- FAIL'))],
    failure: /^ *--- FAIL: (\S+)/gm,
    unloaded: /^FAIL\t(\S+) \[(?:build|setup) failed\]/gm,
    compiles: true,
  },
};

const DETAIL_LENGTH = 1500;
const SUITE_DETAIL_LENGTH = 100_000;

/** Each failure, with the text from its heading to the next. */
function failuresIn(output: string, { failure, unloaded, explainedAt }: Runner): Failure[] {
  const headings = [failure, unloaded]
    .flatMap((pattern) => [...(pattern ? output.matchAll(pattern) : [])].map((match) => ({ match, pattern })))
    .sort((a, b) => a.match.index - b.match.index);
  return headings.map(({ match, pattern }, at) => {
    const name = (match[1] ?? '').replace(/\s+/g, ' ').replace(/:$/, '');
    const later = explainedAt ? output.indexOf(explainedAt(name), match.index) : -1;
    const start = later === -1 ? match.index + match[0].length : later;
    const next = later === -1 ? headings[at + 1]?.match.index : undefined;
    const detail = output.slice(start, Math.min(next ?? Infinity, start + DETAIL_LENGTH));
    return { name, detail, unloaded: pattern === unloaded, isSubtest: match[0].startsWith('SUBFAILED') };
  });
}

export function sumTotals(parts: TestTotals[]): TestTotals | undefined {
  if (parts.length === 0) return undefined;
  return {
    passed: parts.reduce((sum, { passed }) => sum + passed, 0),
    failed: parts.reduce((sum, { failed }) => sum + failed, 0),
    failures: parts.flatMap(({ failures }) => failures),
  };
}

/** Where nothing names the tests that failed, one failure stands for them all. */
export function failureOfSuite(output: string): Failure {
  return { name: 'suite', detail: output.slice(-SUITE_DETAIL_LENGTH), unloaded: false, isSuite: true };
}

/** A project's own runner most often ends with one of these lines. */
const OWN_TOTALS =
  /^(?:[\w ]{1,20}[,:] )?(?:(\d+)(?: of |\/)(\d+) (?:tests )?passed|(\d+) (?:tests )?passed, (\d+) failed)(?: in [\d.]+ ?(?:m?s|secs?|seconds))?\.?$/i;

/** The totals of a runner that is not known, if the last line of `stdout` gives them. `output` has its errors too. */
export function readOwnTotals(stdout: string, output: string = stdout): TestTotals | undefined {
  const lastLine = stdout.trimEnd().split('\n').at(-1)?.trim() ?? '';
  const [line, some, all, passed, failed] = OWN_TOTALS.exec(lastLine) ?? [];
  if (line === undefined) return undefined;
  const counts = { passed: Number(some ?? passed), failed: Number(failed ?? Number(all) - Number(some)) };
  return { ...counts, failures: counts.failed > 0 ? [failureOfSuite(output)] : [] };
}

/** The totals of each known runner that printed any. */
export function readTestOutput(output: string): TestTotals[] {
  return Object.values(RUNNERS).flatMap((runner) => {
    const counts = [...output.matchAll(runner.totals)].map(([line]) => runner.count(line));
    const totals = sumTotals(counts.map(([passed, failed]) => ({ passed, failed, failures: [] })));
    // A passing test may print what looks like a failure's heading.
    const failures = failuresIn(output, runner).filter(({ unloaded }) => unloaded || totals?.failed);
    if (totals)
      return {
        ...totals,
        passed: totals.passed || (runner.passes && output.match(runner.passes)?.length) || 0,
        failures,
      };
    return runner.compiles && failures.length > 0 ? { passed: 0, failed: 0, failures } : [];
  });
}
