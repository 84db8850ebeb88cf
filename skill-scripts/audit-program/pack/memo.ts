import { markdownTable } from '../../../lib/report/markdown-table.ts';
import { cite } from '../plan/citations.ts';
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
function strayDates({ analytics, prose }: Pack): string {
  if (!analytics.prepared_with || !Object(analytics.stray_dates).payments) return '';
  return prose(
    'The payments run from {{$.spend.main_period.first_date}} to {{$.spend.main_period.last_date}}, apart from ' +
      '{{$.stray_dates.payments}} dated far outside that period, totalling {{$.stray_dates.total_amount}}. ' +
      'Every total includes these, and {{$.stray_dates.file}} lists them.',
  );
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
    ['## Limitations', ...limitations.map(pack.prose), strayDates(pack)],
    'The analytics give indicators for testing. An indicator is not a finding, and implies nothing about any supplier or officer.',
  );
}
