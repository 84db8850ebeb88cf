import { jsonText } from '../../../lib/core/json.ts';
import type { Analytics } from '../../../lib/generated/audit-program/analytics.ts';
import { type Engagement, type NamedPath, type Settings, settingsAmong, within } from '../engagement.ts';
import { readAnalytics, readRules } from '../inputs/inputs.ts';
import { isFileAt } from '../inputs/text.ts';
import type { Sources } from '../sources/read-sources.ts';
import { reconciliationOf, SET_ASIDE, setAsideCsv } from './account-for-rows.ts';
import { analyseSpend } from './analyse-spend.ts';
import type { Payment } from './clean-spend.ts';

export type Preparation = NonNullable<Analytics['prepared_with']>;

interface Prepared {
  files: [NamedPath, string][];
  metrics: Record<string, unknown>;
}

/** Raise this whenever the same spend files would give other analytics, so that the checks can say why they differ. */
export const METHOD = 2;

/** How the spend was prepared. Analytics that a person supplied have no such record. */
export function preparationOf({ analytics }: Engagement): Preparation | undefined {
  return isFileAt(analytics) ? readAnalytics(analytics).prepared_with : undefined;
}

/** The checks read the sources as they were read when the spend was prepared, whatever flags they are given. */
export function sourceSettings(engagement: Engagement): Settings {
  return preparationOf(engagement)?.settings ?? engagement.settings;
}

/** The analytics come last, since they list the other files. */
export function preparedFiles(engagement: Engagement, sources: Sources, payments: Payment[]): Prepared {
  const rules = isFileAt(engagement.rules) ? [...readRules(engagement.rules).values()] : [];
  const { metrics, populations } = analyseSpend(payments, rules);
  populations.set(SET_ASIDE, setAsideCsv(sources));
  const analytics = {
    ...metrics,
    reconciliation: reconciliationOf(sources),
    prepared_with: { method: METHOD, settings: settingsAmong(engagement.settings), files: [...populations.keys()] },
  };
  const files: Prepared['files'] = [
    ...[...populations].map(([name, text]): [NamedPath, string] => [within(engagement.full, name), text]),
    [engagement.analytics, jsonText(analytics)],
  ];
  return { files, metrics };
}
