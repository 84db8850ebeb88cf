import { CITATION } from '../plan/citations.ts';
import { decimalOf, plainDecimal } from '../spend/money.ts';

export interface Figure {
  written: string;
  /** A plain decimal, without its sign: a credit of £200 is the same figure as -£200. */
  value: string;
  money: boolean;
}

const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const YEAR = '(?:19|20)\\d\\d';
const REFERENCE = '(?:\\d{1,6}(?:\\.\\d{1,3}){0,5}(?!,?\\d))';

/** Dates, years and references, which have digits and are not figures. */
const NOT_FIGURES = new RegExp(
  [
    `(?<![\\d,.])(?:${YEAR}[-/.]\\d\\d?[-/.]\\d\\d?(?:T[\\d:.]{5,12}Z?)?|\\d\\d?[-/.]\\d\\d?[-/.](?:\\d\\d){1,2}|${YEAR}[-/–]\\d\\d)(?![,.]?\\d)`,
    `\\b\\d\\d?-${MONTH}-\\d{2,4}\\b`,
    `(?:\\b(?:clause|page|section|paragraph|regulation|rule|row)s |\\bpp\\. ?)${REFERENCE}(?:(?:, | and | to | ?[-–] ?)${REFERENCE}){0,20}`,
    `(?:\\b(?:clause|page|section|paragraph|regulation|rule|row|item|version) |\\b(?:p|para|cl|no)\\. ?|[§#] ?)${REFERENCE}`,
    `(?<![\\d,.])\\d{1,3}(?:\\.\\d{1,3}){2,5}(?![,\\d])`,
  ].join('|'),
  'gi',
);

const CODE = 'GBP|EUR|USD';
/** A word that starts with a letter and has a digit, or has a letter between digits: CPR-104, INV/2031, 2025-Q1-0140. */
const ID = new RegExp(`^(?!(?:${CODE})\\d)\\p{L}[^\\d]*\\d|^\\d[^\\p{L}]*\\p{L}[^\\d]*\\d`, 'u');
const TOKEN = /(?<![\p{L}\p{N}\p{Sc}]|\d[.,])[\p{L}\p{N}](?:[\p{L}\p{N}_]|[-/.](?=[\p{L}\p{N}])|:(?=\d))*/gu;
const SCALES: Record<string, number> = { k: 1e3, thousand: 1e3, m: 1e6, million: 1e6, bn: 1e9, billion: 1e9 };

const patterns = new Map<string, RegExp>();

function numberPattern(currency: string): RegExp {
  const own = currency ? `|${currency.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}` : '';
  const sign = `\\p{Sc}|${CODE}${own}`;
  const source = `(?<before>(?:${sign}) ?[-(]?)?(?<whole>\\d{1,3}(?:,\\d{3})+(?!\\d)|\\d+)(?:\\.(?<fraction>\\d+))?(?: ?(?<scale>${Object.keys(SCALES).join('|')})\\b)?(?<after> ?(?:${sign}|pounds)(?! ?\\d|\\p{L}))?`;
  const pattern = patterns.get(currency) ?? new RegExp(source, 'giu');
  patterns.set(currency, pattern);
  return pattern;
}

/** Every number in `text`, whatever it stands for. */
export function numbersIn(text: string, currency: string): Figure[] {
  return [...text.matchAll(numberPattern(currency))].map(({ 0: written, groups = {} }) => {
    const decimal = plainDecimal(groups.whole?.replaceAll(',', '') ?? '', groups.fraction);
    const scale = SCALES[groups.scale?.toLowerCase() ?? ''];
    return {
      written,
      value: scale ? decimalOf(Number(decimal) * scale) : decimal,
      money: Boolean(groups.before ?? groups.after),
    };
  });
}

/** A figure has a currency sign or at least three digits. Ids, dates, years, clause and page numbers are not figures. */
export function figuresIn(text: string, currency: string): Figure[] {
  const rest = text
    .replace(CITATION, ' ')
    .replace(NOT_FIGURES, (found, at: number, all: string) => (/\p{Sc}/u.test(all.charAt(at - 1)) ? found : ' '))
    .replace(TOKEN, (token) => (ID.test(token) || /\.(?:csv|xlsx|json|md|pdf)$/i.test(token) ? ' ' : token));
  return numbersIn(rest, currency).filter(
    ({ written, value, money }) =>
      money ||
      (!/^(?:19|20)\d\d$/.test(written) &&
        Math.max(written.replace(/\D/g, '').length, value.split('.')[0]?.length ?? 0) >= 3),
  );
}
