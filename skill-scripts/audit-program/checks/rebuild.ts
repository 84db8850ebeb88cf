import { unmatched } from '../../../lib/checks/unmatched.ts';
import { jsonText } from '../../../lib/core/json.ts';
import { oneLine, plural } from '../../../lib/core/text.ts';
import { type Engagement, type NamedPath, within } from '../engagement.ts';
import { isFileAt } from '../inputs/text.ts';
import { assemblePack, textsOf } from '../pack/assemble-pack.ts';
import { FIGURES, type Pack, WORKBOOK } from '../pack/pack.ts';
import { storedValue, worksheetsOf } from '../pack/workbook.ts';
import { checkGate } from '../plan/gate.ts';
import { GROUP_CAP } from '../plan/sampling.ts';
import { preparationOf } from '../prepare/prepared-files.ts';
import { allPassed, type CheckResult, firstFew, type Problem, resultOf } from '../result.ts';
import { openWorkbook } from '../spend/workbook.ts';
import { differenceFrom } from './compare-file.ts';
import { readStoredPack, type Stage } from './stored-pack.ts';

const REMEDY = 'build again';

/** Results may have been entered, and rows sorted. What was planned has to be as it was built. */
function* workbookFaults(place: NamedPath, pack: Pack): Generator<Problem> {
  const { name: file } = place;
  if (!isFileAt(place)) {
    yield { item: file, message: `is missing: ${REMEDY}` };
    return;
  }
  const { sheets } = openWorkbook(place);
  for (const { name, planned, rows } of worksheetsOf(pack)) {
    const textOf = (cells: unknown[]): string => planned.map((_, at) => oneLine(String(cells[at] ?? ''))).join(' | ');
    const stored = [...(sheets.find((sheet) => sheet.name === name)?.read() ?? [])].filter(([number]) => number > 1);
    const found = stored.map(([, cells]) => textOf(cells)).filter((text) => text !== textOf([]));
    const wanted = rows.map((cells) => textOf(cells.map(storedValue)));
    const [missing, extra] = unmatched(wanted, found, (text) => text);
    for (const text of missing) yield { item: file, message: `its sheet ${name} lacks the row ${text}` };
    for (const text of extra) yield { item: file, message: `its sheet ${name} has a row that was not built: ${text}` };
  }
}

/** Builds the pack again in memory, from the inputs as they are now, and compares it with the one on disk. */
export function checkRebuild(given: Engagement, stage: Stage): CheckResult {
  const { figures, settings } = readStoredPack(given, stage);
  const engagement = { ...given, settings };
  const gate = checkGate(engagement);
  if (gate.result.status === 'fail') return resultOf('rebuild', gate.result.problems, '');
  // Version 1.0.0 of the skill wrote no workbook, and took every payment of a group. Samples gained details in 1.3.0.
  const { workbook_sha256, sample_details } = figures;
  const { checks, pack } = assemblePack(gate, engagement, {
    groupCap: workbook_sha256 ? GROUP_CAP : Infinity,
    withDetails: sample_details !== undefined,
  });
  if (!allPassed(checks)) return resultOf('rebuild', firstFew(checks.flatMap(({ problems }) => problems)), '');

  const texts = [...textsOf(pack), [FIGURES, jsonText({ ...pack.figures, workbook_sha256 })] as const];
  const problems = [
    ...texts.flatMap(([name, text]) => [...differenceFrom(within(engagement.outDir, name), text, REMEDY)]),
    ...(workbook_sha256 ? firstFew(workbookFaults(within(engagement.outDir, WORKBOOK), pack)) : []),
  ];
  const { currency } = preparationOf(engagement)?.settings ?? settings;
  if (currency !== settings.currency) {
    problems.push({ item: 'currency', message: `the spend is in ${currency}: ${REMEDY} with that as --currency` });
  }
  const count = texts.length + (workbook_sha256 ? 1 : 0);
  return resultOf('rebuild', problems, `${plural(count, 'file')} of the pack are what the inputs give today`);
}
