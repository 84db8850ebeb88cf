import { oneLine, plural } from '../core/text.ts';
import type { CheckOutput, CriterionResult } from '../generated/output/check.ts';
import type { CheckPlanOutput } from '../generated/output/check-plan.ts';
import { criteriaLines, noteLines } from './profile.ts';
import type { Style } from './style.ts';

const MARKS: Record<CriterionResult['status'], [label: string, color: keyof Style]> = {
  pass: ['PASS', 'green'],
  fail: ['FAIL', 'red'],
  'needs-review': ['REVIEW', 'yellow'],
  'not-applicable': ['N/A', 'dim'],
};

function headline({ profile, taskType, base }: CheckOutput | CheckPlanOutput): string {
  return oneLine(`Profile ${profile ?? 'none'}, task ${taskType}, base ${base.ref} (${base.commit.slice(0, 7)})`);
}

/** `1 gate failed, 2 need review`, or that all is well. */
export function tally(results: CriterionResult[]): string {
  const count = (wanted: string): number => results.filter(({ gate, status }) => gate && status === wanted).length;
  const parts = [
    count('fail') > 0 ? `${plural(count('fail'), 'gate')} failed` : [],
    count('needs-review') > 0 ? `${plural(count('needs-review'), 'gate needs', 'gates need')} review` : [],
    `${plural(count('pass'), 'gate')} passed`,
  ];
  return parts.flat().join(', ');
}

function resultLines({ criterion, gate, status, evidence }: CriterionResult, style: Style): string[] {
  const [label, color] = MARKS[status];
  const [summary, ...details] = evidence.split('\n');
  return [
    `${style[status === 'fail' && !gate ? 'yellow' : color](label.padEnd(6))}  ${style.bold(oneLine(criterion))}${gate ? '' : ' (advisory)'}`,
    `        ${summary}`,
    ...details.map((detail) => `          ${style.dim(detail)}`),
  ];
}

export function renderCheck(result: CheckOutput, style: Style): string {
  const { verdict, criteria_results: results, notes } = result;
  return [
    headline(result),
    ...noteLines(notes, style),
    '',
    ...results.flatMap((each) => resultLines(each, style)),
    '',
    `Verdict: ${style[MARKS[verdict][1]](verdict)} (${tally(results)})`,
  ].join('\n');
}

export function renderCheckPlan(plan: CheckPlanOutput, style: Style): string {
  return [
    `${headline(plan)}, ${plural(plan.files.length, 'changed file')}`,
    ...noteLines(plan.notes, style),
    'Criteria:',
    ...criteriaLines(plan.criteria, style),
    'Commands:',
    ...Object.entries(plan.commands).map(
      ([name, text]) => `  ${name.padEnd(13)}  ${text ? oneLine(text) : style.dim('none')}`,
    ),
  ].join('\n');
}
