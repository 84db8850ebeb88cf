import { plural } from '../../core/text.ts';
import type { Change, Side } from '../change.ts';
import { complaintsIn, type LintFinding, readLintOutput } from '../formats/lint-output.ts';
import { evidence, failed, lastLines, needsReview, type Outcome, passed, Undecided } from '../outcome.ts';
import { editsScript } from '../script-edits.ts';
import { BASE, CHANGE } from '../trees.ts';
import { unmatched } from '../unmatched.ts';
import type { Workbench } from '../workbench.ts';

interface Placed extends LintFinding {
  /** The message without its figures, which often name another line. */
  kind: string;
  /** The text of its line, in a file that changed. */
  code: string | undefined;
  /** Which of its file's hunks holds it, or -1. */
  hunk: number;
}

async function lint(bench: Workbench, command: string, side: Side): Promise<LintFinding[]> {
  const run = await bench.run(command, { code: side, tests: side });
  const findings = readLintOutput(run);
  if (run.output.includes('Diagnostics not shown')) {
    throw new Undecided(`${run.shown} shows only some of its findings. Give it --max-diagnostics=none.`);
  }
  if (run.code === 0 || findings.length > 0) return findings;
  throw new Undecided(evidence(`${run.shown} failed on the ${side} with no finding to read.`, lastLines(run.output)));
}

/** Names each finding by its file's path after the change, and ties it to its code instead of its line number. */
function place(findings: LintFinding[], side: Side, change: Change): Placed[] {
  const changed = new Map(change.files.map((file) => [file[side]?.path, file]));
  const texts = new Map<string, string[] | undefined>();
  return findings.map((finding) => {
    const { file, line, message } = finding;
    const kind = message.replace(/\b\d+\b/g, '#');
    const now = changed.get(file)?.path;
    if (!now) return { ...finding, kind, code: undefined, hunk: -1 };
    if (!texts.has(file)) texts.set(file, change.read(side, file)?.split('\n'));
    const hunk = change.hunksOf(now).findIndex((each) => line >= each[side].start && line < each[side].end);
    return { ...finding, file: now, kind, code: texts.get(file)?.[line - 1]?.replace(/\s/g, ''), hunk };
  });
}

/** The ways in which a finding is an old one, surest first: on an untouched line, moved, or on an edited line. */
const SAME: ((finding: Placed) => string | undefined)[] = [
  ({ file, kind, code, hunk }) => (hunk === -1 ? JSON.stringify([file, kind, code]) : undefined),
  ({ file, kind, code }) => JSON.stringify([file, kind, code]),
  ({ kind, code }) => code && JSON.stringify([kind, code]),
  ({ file, kind, hunk }) => (hunk === -1 ? undefined : JSON.stringify([file, kind, hunk])),
];

async function withNoFinding(bench: Workbench, command: string): Promise<Outcome> {
  const run = await bench.run(command, CHANGE);
  if (editsScript(bench.inputs.change, 'lint'))
    return needsReview(`${run.shown} finds nothing, but the change edits that script.`);
  const complaints = complaintsIn(run);
  const earlier = complaints.length > 0 ? complaintsIn(await bench.run(command, BASE)) : [];
  const [, fresh] = unmatched(earlier, complaints, (line) => line);
  if (fresh.length === 0) return passed(0, `${run.shown} finds nothing on the change.`);
  return needsReview(
    `${run.shown} has new complaints, in a format that is not read. Have it print file:line: message.`,
    fresh,
  );
}

export async function noNewLintWarnings(bench: Workbench): Promise<Outcome> {
  const { change, commands } = bench.inputs;
  if (!commands.lint) throw new Undecided('No lint command was found. Set `checks.lint` in .claude/registry.json.');
  const after = await lint(bench, commands.lint, 'change');
  if (after.length === 0) return withNoFinding(bench, commands.lint);
  const before = await lint(bench, commands.lint, 'base');
  let [old, fresh] = [place(before, 'base', change), place(after, 'change', change)];
  for (const keyOf of SAME) [old, fresh] = unmatched(old, fresh, keyOf);
  // A finding that left an untouched line is about a block or a file, and now points at another line of it.
  const displaced = old.filter(({ hunk }) => hunk === -1);
  [, fresh] = unmatched(displaced, fresh, ({ file, kind }) => JSON.stringify([file, kind]));
  const totals = `\`${commands.lint}\` finds ${before.length} on the base and ${after.length} on the change`;
  if (fresh.length === 0) return passed(0, `No new finding: ${totals}.`);
  const details = fresh.map(({ file, line, message }) => `${file}:${line} ${message}`);
  return failed(fresh.length, `${plural(fresh.length, 'new finding')}: ${totals}.`, details);
}
