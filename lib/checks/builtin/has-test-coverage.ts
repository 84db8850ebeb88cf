import path from 'node:path';
import { tailsOf } from '../../core/paths.ts';
import { plural } from '../../core/text.ts';
import { builtCopyOf } from '../built-copies.ts';
import type { Change, ChangedFile, Side } from '../change.ts';
import { isBuilt, isTestPath, isUpkeep, languageOf } from '../file-roles.ts';
import type { Coverage } from '../formats/coverage.ts';
import { measureCoverage } from '../measure-coverage.ts';
import { omittedFiles } from '../omitted-files.ts';
import { failed, needsReview, notApplicable, type Outcome, passed } from '../outcome.ts';
import { probeCoverage } from '../probes/probe-coverage.ts';
import { isTooling } from '../tooling.ts';
import type { Workbench } from '../workbench.ts';

const DEFAULT_MINIMUM = 80;
/** Tools run these, not tests. */
const NEVER_LOADED = /\.d\.[cm]?ts$|\.(config|stories)\.\w+$|(^|\/)(build\.rs|migrations\/.+|alembic\/.+)$/;
const NO_CODE = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#(\s|$)|[\s{}()[\];,]*$)/;
const EXCLUSION = /\b(istanbul|[cv]8) ignore|node:coverage (disable|ignore)|pragma: no cover|LCOV_EXCL|coverage\(off\)/;
/** A file without these holds only types or declarations, and no report lists it. */
const RUNS: Record<string, RegExp> = {
  javascript: /(?<!\bdeclare )\b(function|class|const|let|var|enum|default(?! interface)|exports)\b(?!\??:)|^[\w.]+\(/m,
  go: /^func /m,
  rust: /\bfn /,
};

const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\n]{0,500}"|'[^'\n]{0,500}'/g;
const STRING_OR_LINE_COMMENT = /(["'`])(?:\\.|(?!\1)[^\\]){0,500}\1|(?<= )(?:#|\/\/) .*/g;

/** Whether each executable line of a file ran. A file that no report lists has nothing. */
type Lines = ReturnType<Coverage['get']>;

interface ChangedCode {
  file: string;
  text: string;
  lines: number[];
  /** The changed lines that tell the coverage tool to look away. */
  exclusions: number[];
}

/** The changed lines of a file that differ from the base's only in a comment at their end, such as `# type: ignore`. */
function recommented({ path: file, base }: ChangedFile, change: Change): number[] {
  const comment = file.endsWith('.py') ? '#' : '//';
  const codeOn = (side: Side, name: string): string[] =>
    (change.read(side, name) ?? '')
      .split('\n')
      .map((line) =>
        line.replace(STRING_OR_LINE_COMMENT, (found) => (found.startsWith(comment) ? '' : found)).trimEnd(),
      );
  const [before, after] = [base ? codeOn('base', base.path) : [], codeOn('change', file)];
  return change.hunksOf(file).flatMap(({ base: old, change: { start, end } }) => {
    const isLineForLine = old.end - old.start === end - start;
    const pairs = isLineForLine ? after.slice(start - 1, end - 1) : [];
    return pairs.flatMap((code, at) => (code === before[old.start - 1 + at] ? start + at : []));
  });
}

function changedCode(change: Change, ignored: Set<string>): ChangedCode[] {
  return change.files.flatMap((changedFile) => {
    const { path: file, role, change: entry } = changedFile;
    if (role !== 'source' || !entry || ignored.has(file) || isUpkeep(file)) return [];
    if (NEVER_LOADED.test(file) || isBuilt(file) || isTooling(file, change)) return [];
    const text = change.read('change', file) ?? '';
    const texts = text.split('\n');
    const changed = change.linesOf(file);
    const kept = new Set(recommented(changedFile, change));
    const lines = changed.filter((line) => !kept.has(line) && !NO_CODE.test((texts[line - 1] ?? '').trim()));
    const exclusions = changed.filter((line) => EXCLUSION.test(texts[line - 1] ?? ''));
    return lines.length > 0 ? { file, text, lines, exclusions } : [];
  });
}

/** A workspace's package names files from its own folder. Such a name counts where it fits only one changed file. */
function reportOn(file: string, files: ChangedCode[], coverage: Coverage, change: Change): Lines {
  const fitsAlone = (name: string): boolean =>
    change.read('change', name) === undefined && files.filter((other) => other.file.endsWith(`/${name}`)).length === 1;
  return coverage.get(tailsOf(file).find((name) => coverage.has(name) && (name === file || fitsAlone(name))) ?? file);
}

function sawRun(report: Lines): boolean {
  return report !== undefined && (report.size === 0 || [...report.values()].includes(true));
}

function isNamedByATest(file: string, change: Change): boolean {
  return change.filesWith('change', ['-IFw', '-e', path.posix.basename(file)]).some(isTestPath);
}

/** `3-5, 9` */
function ranges(lines: number[]): string {
  const starts = lines.filter((line, at) => lines[at - 1] !== line - 1);
  const ends = lines.filter((line, at) => lines[at + 1] !== line + 1);
  return starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`)).join(', ');
}

export async function hasTestCoverage(bench: Workbench): Promise<Outcome> {
  const { change, settings } = bench.inputs;
  const files = changedCode(change, change.matching([...(settings.coverageIgnore ?? []), ...omittedFiles(change)]));
  if (files.length === 0)
    return notApplicable(
      'The change adds or alters no line of code outside the tests and the files that need no coverage.',
    );
  const { coverage, unmeasured } = await measureCoverage(
    bench,
    files.map(({ file }) => file),
  );
  const measuredLanguages = new Set([...coverage.keys()].map(languageOf));
  const reports = new Map(files.map(({ file }) => [file, reportOn(file, files, coverage, change)]));
  const runnable = files.filter(
    ({ file, text }) =>
      reports.get(file) || RUNS[languageOf(file) ?? '']?.test(text.replace(COMMENT_OR_STRING, '')) !== false,
  );
  // A project's tool may be missing, may report on built files, or may be told to look away. Probes see what it does not.
  const unseen = runnable.filter(({ file, exclusions }) => !sawRun(reports.get(file)) || exclusions.length > 0);
  const probed = await probeCoverage(bench, unseen);

  const whyUnreported = (file: string): string | false => {
    const language = languageOf(file);
    if (!language) return isNamedByATest(file, change) && 'a test may start it as a command, which is not measured';
    return unmeasured.get(file) ?? (!measuredLanguages.has(language) && 'the report has no file in this language');
  };

  const reportFor = (file: string): Lines => (probed.files.has(file) ? probed.files.get(file) : reports.get(file));
  const loaded = runnable.flatMap(({ file }) => (sawRun(reportFor(file)) ? file : []));

  let [total, missed] = [0, 0];
  const details: string[] = [];
  const doubts: string[] = [];
  for (const { file, lines, exclusions } of runnable) {
    const isProbed = probed.files.has(file);
    const report = reportFor(file);
    const copy = !report && builtCopyOf(file, loaded, change);
    if (copy) {
      details.push(`${file} is measured in its build, ${copy}`);
      continue;
    }
    if (!isProbed && exclusions.length > 0) doubts.push(`${file}:${ranges(exclusions)} excludes code from coverage`);
    const doubt = !isProbed && !report && whyUnreported(file);
    if (doubt) {
      doubts.push(`${file}: ${doubt}`);
      continue;
    }
    const executable = lines.filter((line) => report?.has(line) ?? true);
    const uncovered = executable.filter((line) => !report?.get(line));
    total += executable.length;
    missed += uncovered.length;
    if (uncovered.length > 0)
      details.push(`${file}:${ranges(uncovered)} ${report ? 'not run' : 'in a file that no test loads'}`);
  }

  const minimum = settings.minCoverage ?? DEFAULT_MINIMUM;
  const percent = Math.floor((1000 * (total - missed)) / total) / 10;
  const summary = `Tests run ${total - missed} of ${plural(total, 'changed line')} (${percent}%; ${minimum}% is needed).`;
  if (percent < minimum && !probed.isComplete) {
    const reasons = [...new Set(unmeasured.values())];
    return needsReview('Not every test ran with probes in the code, so more may run than was seen.', [
      ...reasons,
      ...details,
    ]);
  }
  if (percent < minimum) return failed(percent, summary, [...details, ...doubts]);
  if (doubts.length > 0) return needsReview('Some changed code is not measured.', [...doubts, ...details]);
  return total > 0 ? passed(percent, summary, details) : notApplicable('None of the changed lines is executable.');
}
