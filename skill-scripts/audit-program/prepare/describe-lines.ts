import { plural } from '../../../lib/core/text.ts';
import { formatMoney, isDecimal, toPence, withThousands } from '../spend/money.ts';

/** Analytics may be a person's own, so anything of another shape is passed over. */
function totalsIn(metric: unknown, currency: string): string | undefined {
  const { payments, total_amount: total, file } = Object(metric);
  if (!Number.isInteger(payments) || payments <= 0 || !isDecimal(String(total)) || typeof file !== 'string')
    return undefined;
  const count = withThousands(plural(payments, 'payment'));
  return `${count}, ${formatMoney(toPence(String(total)), currency)}, in ${file}`;
}

/** What each analytic leaves out because rows are lines of one transaction, with its totals and its file. */
export function describeLines({ duplicates, thresholds }: Record<string, unknown>, currency: string): string[] {
  const stated = (what: string, metric: unknown): string[] => {
    const totals = totalsIn(metric, currency);
    return totals ? [`${what}: ${totals}`] : [];
  };
  return [
    ...stated('left out of the duplicates, as equal lines of one transaction', Object(duplicates).left_out),
    ...Object.values(Object(thresholds)).flatMap((figures) => {
      const { threshold_amount: amount, splits, reached_in_lines } = Object(figures);
      if (!isDecimal(String(amount))) return [];
      const threshold = formatMoney(toPence(String(amount)), currency);
      return [
        ...stated(
          `left out of the splits under ${threshold}, once each transaction is taken whole`,
          Object(splits).left_out,
        ),
        ...stated(
          `left out of the payments of ${threshold} or more, as lines of a transaction that reaches it`,
          reached_in_lines,
        ),
      ];
    }),
  ];
}
