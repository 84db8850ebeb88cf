import fs from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { parseAnswer } from '../../checks/answer.ts';
import { DEFAULT_TOLERANCE, groundIssues } from '../../checks/ground.ts';
import { findRepository } from '../../checks/repository.ts';
import { type Cli, withExamples } from '../../cli/context.ts';
import { parseCount } from '../../cli/flags/numbers.ts';
import { writeAtomically } from '../../core/disk.ts';
import { jsonText } from '../../core/json.ts';
import { oneLine, plural } from '../../core/text.ts';
import type { GroundedReview } from '../../generated/pr-review-loop/grounded.ts';
import { validate } from '../../generated/pr-review-loop/review.validate.js';

interface Flags {
  dir?: string;
  out?: string;
  tolerance: number;
}

/** Past this share of dropped issues, the reviewer was probably not reading this code. */
const MOST_DROPPED = 0.5;

function render({ issues, dropped, droppedShare }: GroundedReview): string {
  const total = plural(issues.length + dropped.length, 'issue');
  return [
    ...issues.map(({ id, severity, file, line_start }) => `KEPT ${id} ${severity} ${file}:${line_start}`),
    ...dropped.map(({ issue, reason }) => `DROPPED ${issue.id} ${issue.severity}: ${reason}`),
    `${issues.length} of ${total} kept, ${dropped.length} dropped (${Math.round(droppedShare * 100)}%).`,
  ]
    .map(oneLine)
    .join('\n');
}

async function ground(file: string, { dir, out, tolerance }: Flags, cli: Cli): Promise<void> {
  const { cwd, variables } = cli.environment;
  const text = file === '-' ? await cli.terminal.read() : fs.readFileSync(path.resolve(cwd, file), 'utf8');
  const hint = 'Ask the reviewer to answer again, with only the JSON object of its output format.';
  const {
    status,
    summary,
    issues,
    criteria_results = [],
  } = parseAnswer(text, file === '-' ? 'stdin' : file, validate, hint);
  const root =
    dir === undefined ? (findRepository(cwd, variables)?.root ?? cwd) : fs.realpathSync(path.resolve(cwd, dir));
  const grounding = groundIssues(issues, root, tolerance);
  const droppedShare = grounding.dropped.length / Math.max(1, issues.length);
  const result: GroundedReview = { status, summary, ...grounding, droppedShare, criteria_results };
  if (out) writeAtomically(path.resolve(cwd, out), jsonText(result));
  cli.print(result, () => render(result));
  if (droppedShare > MOST_DROPPED) cli.exitCode = 1;
}

export function define(command: Command, cli: Cli): void {
  command
    .description(
      "Validates a reviewer's JSON, and keeps an issue only if its quoted code is in that file at about those lines. " +
        'Exits 1 if more than half of the issues are dropped, and 2 if the review is not valid.',
    )
    .argument('[review]', 'the file, or - for standard input', '-')
    .option('--dir <dir>', "the folder that the issues' paths start from (default: the repository's root)")
    .option('--tolerance <lines>', 'how far a quote may be from its lines', parseCount, DEFAULT_TOLERANCE)
    .option('--out <file>', 'also write the JSON result to a file')
    .action((file: string, flags: Flags) => ground(file, flags, cli));
  withExamples(command, 'ground.mjs review.json --out grounded.json');
}
