import type { Failure, TestTotals } from './test-output.ts';

/** A result in TAP, or in the `spec` form that Node prints by default from version 23. */
const RESULT = /^ *(?:(ok|not ok) \d+(?: -)? ?|(✔|✖) (?=.*ms\)))(.*)$/gm;
const TEST_FILE = /(?:^\S+|[._-](?:test|spec))\.[cm]?[jt]sx?$|^\/.*\.[cm]?[jt]s$/;

interface Result {
  name: string;
  ok: boolean;
  before: string;
  after: string;
}

function resultsIn(output: string): Result[] {
  const matches = [...output.matchAll(RESULT)];
  return matches.flatMap((match, at) => {
    const [line, tap, mark, title = ''] = match;
    const after = output.slice(match.index + line.length, matches[at + 1]?.index);
    if (/ # (skip|todo)/i.test(title) || /^ *(type: 'suite'|failureType: 'subtestsFailed')/m.test(after)) return [];
    const name = title.replace(/ \([\d.]+ms\)$| # time=.*/, '');
    // What a file printed comes before its result: in TAP as comments, after the block of the result before it.
    const before = output.slice(matches[at - 1]?.index ?? 0, match.index).split(/^ *\.\.\.$/m);
    return { name, ok: tap === 'ok' || mark === '✔', before: before.at(-1) ?? '', after };
  });
}

function toFailure({ name, before, after }: Result): Failure {
  if (!TEST_FILE.test(name))
    return { name, detail: after.split(/^ *(?:\.\.\.|test at .*)$/m, 1)[0] ?? '', unloaded: false };
  // Node prints a file's output before its result, with only a block of YAML or "test failed" below. Other runners indent it there.
  const below = /^(?:\n(?: .*)?)*/.exec(after)?.[0] ?? '';
  const detail = /^\s*(?:---|'test failed'|$)/.test(below) ? before : below;
  return { name, detail, unloaded: !detail.includes('AssertionError') };
}

function total(output: string, word: string): number | undefined {
  const lines = [...output.matchAll(new RegExp(`^[#ℹ] ${word} +(\\d+)$`, 'gm'))];
  return lines.length > 0 ? lines.reduce((sum, [, count]) => sum + Number(count), 0) : undefined;
}

/** Tape does not catch what a test throws, so the run ends under that test's heading, with no plan and no totals. */
function cutShort(output: string): TestTotals[] {
  const heading = [...output.matchAll(/^# (.+)$/gm)].at(-1);
  const detail = output.slice(heading?.index);
  if (!heading || !/^TAP version \d+$/m.test(output) || !/^\w*Error\b|^Node\.js v\d/m.test(detail)) return [];
  const results = resultsIn(output);
  const failures = [
    ...results.filter(({ ok }) => !ok).map(toFailure),
    { name: heading[1] ?? '', detail, unloaded: false },
  ];
  return [{ passed: results.filter(({ ok }) => ok).length, failed: failures.length, failures }];
}

/** Node counts a file that defines no test as one that passed. `asserts` tells a bare script of assertions from that. */
export function readTap(output: string, asserts: (file: string) => boolean): TestTotals[] {
  const passed = total(output, 'pass');
  if (passed === undefined && !/^1\.\.\d+/m.test(output)) return cutShort(output);
  const [progress = '', recap] = output.split(/^✖ failing tests:$/m);
  const results = resultsIn(progress);
  const recapped = recap === undefined ? undefined : resultsIn(recap).filter(({ name }) => !TEST_FILE.test(name));
  const failing = results.filter(({ ok, name }) => !ok && (!recapped || TEST_FILE.test(name)));
  const failures = [...failing, ...(recapped ?? [])].map(toFailure);
  const hollow = results.filter(({ ok, name }) => ok && TEST_FILE.test(name) && !asserts(name));
  return [
    {
      passed: Math.max(0, (passed ?? results.filter(({ ok }) => ok).length) - hollow.length),
      failed: Math.max(total(output, 'fail') ?? 0, failures.length),
      failures,
    },
  ];
}
