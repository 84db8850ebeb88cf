import { RegistryError } from '../../lib/core/errors.ts';
import { plural } from '../../lib/core/text.ts';
import { type Engagement, within } from './engagement.ts';
import { isFileAt, readBytes } from './inputs/text.ts';
import { describeSources } from './prepare/account-for-rows.ts';
import { cleanSpend } from './prepare/clean-spend.ts';
import { describeLines } from './prepare/describe-lines.ts';
import { preparationOf, preparedFiles } from './prepare/prepared-files.ts';
import { refuseCopies, refuseOtherCurrencies, refuseUnusedNames } from './prepare/refuse-sources.ts';
import { describeStrayDates, STRAY_DATES } from './prepare/stray-dates.ts';
import { replaceFiles } from './replace-files.ts';
import { type Report, reportOf, resultOf } from './result.ts';
import { readSources } from './sources/read-sources.ts';
import { formatMoney, sum } from './spend/money.ts';

export interface PrepareOptions {
  dryRun?: boolean;
  /** Write over analytics that this script did not make. */
  replace?: boolean;
}

/** Cleans the client's spend files into one list, accounts for every row, and works out the analytics. */
export function prepareSpend(engagement: Engagement, { dryRun, replace }: PrepareOptions = {}): Report {
  const { spend: folder, full, settings } = engagement;
  const sources = readSources(folder, settings);
  const payments = cleanSpend(sources, settings);
  if (payments.length === 0) {
    const hint = 'Put the .xlsx or CSV files of payments there, or name their folder with --spend.';
    throw new RegistryError('not-found', 'holds no payments', { file: folder.name, hint });
  }
  refuseUnusedNames(sources, settings, folder);
  refuseOtherCurrencies(sources, settings);
  refuseCopies(payments, folder);

  const { files, metrics } = preparedFiles(engagement, sources, payments);
  const earlier = preparationOf(engagement)?.files.map((name) => within(full, name));
  const ours = new Set(earlier && [engagement.analytics, ...earlier].map(({ location }) => location));
  const [theirs] =
    files.find(
      ([place, text]) => isFileAt(place) && !ours.has(place.location) && !readBytes(place).equals(Buffer.from(text)),
    ) ?? [];
  if (theirs && !replace && !dryRun) {
    const hint = 'Move it aside, or write over it with --replace.';
    throw new RegistryError('invalid-input', 'was not made by this script', { file: theirs.name, hint });
  }
  if (!dryRun) replaceFiles(files, earlier ?? []);

  const undated = payments.filter(({ date }) => !date).length;
  const notes = [
    ...describeSources(sources, settings.currency),
    ...(undated > 0 ? [`no date could be read for ${plural(undated, 'payment')}; --date-column names the column`] : []),
    ...describeStrayDates(payments).map((note) => (dryRun ? note : `${note}; ${STRAY_DATES} lists them`)),
    ...describeLines(metrics, settings.currency),
    ...(isFileAt(engagement.rules) ? [] : [`no splits were looked for: there is no ${engagement.rules.name} yet`]),
  ];
  const detail = `${plural(payments.length, 'payment')}, ${formatMoney(sum(payments), settings.currency)}`;
  const report = reportOf([resultOf('spend', [], detail)], dryRun ? 'nothing was written' : 'prepared');
  return { ...report, notes, files: dryRun ? [] : files.map(([{ name }]) => name) };
}
