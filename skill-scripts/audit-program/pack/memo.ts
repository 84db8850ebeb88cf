import { capitalised } from '../../../lib/core/text.ts';
import { markdownTable } from '../../../lib/report/markdown-table.ts';
import { cite } from '../plan/citations.ts';
import { describeLines } from '../prepare/describe-lines.ts';
import { STRAY_DATES } from '../prepare/stray-dates.ts';
import { formatMoney, toPence, withThousands } from '../spend/money.ts';
import { document, plain } from './markdown.ts';
import { opening, type Pack, ratingOf } from './pack.ts';

export const NO_REASON = 'No reason recorded';

function inScope({ risks, prose }: Pack): string {
  const rows = risks.map((risk) => [
    risk.id,
    plain(risk.title),
    ratingOf(risk),
    prose(risk.objective),
    risk.tests.map(({ id }) => id).join(', '),
  ]);
  return markdownTable(['Risk', 'Title', 'Score', 'Objective', 'Tests'], rows);
}

function notInScope({ leftOut }: Pack): string {
  if (leftOut.length === 0) return 'The auditor approved every risk in the register.';
  const rows = leftOut.map((risk) => [
    risk.id,
    plain(risk.title),
    ratingOf(risk),
    risk.decision,
    plain(risk.reason) || NO_REASON,
  ]);
  return markdownTable(['Risk', 'Title', 'Score', 'Decision', "Auditor's reason"], rows);
}

function rulesNotTested({ plan, rules, prose }: Pack): string {
  const rows = plan.rules_not_tested?.map(({ rule, reason }) => [
    cite('rule', rule),
    plain(`clause ${rules.get(rule)?.clause}`),
    prose(reason),
  ]);
  return rows?.length ? markdownTable(['Rule not tested', 'Clause', 'Reason'], rows) : 'Every rule is tested.';
}

/** A plan may give the first and last dates as the audit's period, so the memo itself says when they mislead. */
function strayDates({ analytics, figures: { stray_dates, currency } }: Pack): string {
  if (!stray_dates) return '';
  const { payments, total_amount, main_period } = stray_dates;
  return plain(
    `The payments run from ${main_period.first_date} to ${main_period.last_date}, apart from ` +
      `${withThousands(String(payments))} dated far outside that period, totalling ${formatMoney(toPence(total_amount), currency)}. ` +
      `Every total includes these${analytics.prepared_with ? `, and ${STRAY_DATES} lists them` : ''}.`,
  );
}

function linesLeftOut({ analytics, figures }: Pack): string[] {
  const notes = describeLines(analytics, figures.currency);
  if (notes.length === 0) return [];
  return [
    'Rows that share a supplier, a reference and their dates are taken for lines of one transaction. ' +
      'The payments below are therefore in files of their own. One payment may be in several, so the totals do not add up.',
    notes.map((note) => `- ${plain(capitalised(note))}.`).join('\n'),
  ];
}

export function renderMemo(pack: Pack): string {
  const { objective, background, approach, limitations } = pack.plan.memo;
  return document(
    opening(pack, 'Planning memo'),
    ['## Objective', ...objective.map(pack.prose)],
    ['## Background', ...background.map(pack.prose)],
    ['## Scope', inScope(pack)],
    ['## Not in scope', notInScope(pack), rulesNotTested(pack)],
    ['## Approach', ...approach.map(pack.prose)],
    ['## Limitations', ...limitations.map(pack.prose), strayDates(pack), ...linesLeftOut(pack)],
    'The analytics give indicators for testing. An indicator is not a finding, and implies nothing about any supplier or officer.',
  );
}
