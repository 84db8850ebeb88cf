import { InvalidArgumentError } from 'commander';

/** An option parser for a whole number. */
export function parseCount(text: string): number {
  if (/^\d{1,9}$/.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

/** An option parser for a similarity score. */
export function parseScore(text: string): number {
  const score = text.trim() === '' ? Number.NaN : Number(text);
  if (score >= 0 && score <= 1) return score;
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.8.');
}
