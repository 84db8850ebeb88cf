import type { CriterionResult } from '../generated/output/check.ts';
import { BUILT_IN } from './builtin/list.ts';
import { evidence, failed, lastLines, needsReview, type Outcome, passed, Undecided } from './outcome.ts';
import type { Criterion } from './selection.ts';
import { CHANGE } from './trees.ts';
import type { Workbench } from './workbench.ts';

async function runOwnCommand(command: string, bench: Workbench): Promise<Outcome> {
  const run = await bench.run(command, CHANGE);
  if (run.code === 0) return passed(0, `${run.shown} exited 0.`, lastLines(run.output, 3));
  if (run.notStarted) throw new Undecided(evidence(`${run.shown} could not start.`, lastLines(run.output)));
  return failed(
    run.code,
    `${run.shown} ${run.code === null ? 'was killed' : `exited ${run.code}`}.`,
    lastLines(run.output),
  );
}

function outcomeOf({ name, check, unapproved }: Criterion, bench: Workbench): Outcome | Promise<Outcome> {
  if (typeof check === 'object') {
    if (!unapproved) return runOwnCommand(check.command, bench);
    const summary =
      "Another source's command is run only once it is approved. Install an agent that lists this criterion.";
    return needsReview(summary, [check.command]);
  }
  const builtIn = check && BUILT_IN.get(check);
  if (!builtIn) {
    const advice = `If it never applies here, set \`checks.criteria.${name}\` to false in .claude/registry.json.`;
    return needsReview(`No machine decides this. It is left to the reviewer. ${advice}`);
  }
  if (builtIn.compares && bench.inputs.change.files.length === 0) {
    return needsReview('Nothing differs from the base. Name the right one with --base.');
  }
  return builtIn.check(bench);
}

export async function decide(criterion: Criterion, bench: Workbench): Promise<CriterionResult> {
  let outcome: Outcome;
  try {
    outcome = await outcomeOf(criterion, bench);
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    const [summary = '', ...details] = error.message.split('\n');
    outcome = needsReview(summary, details);
  }
  const { name, gate, metric } = criterion;
  const { status, value } = outcome;
  const pass = status === 'pass' || status === 'fail' ? status === 'pass' : null;
  return { criterion: name, gate, status, pass, metric, value, evidence: outcome.evidence };
}
