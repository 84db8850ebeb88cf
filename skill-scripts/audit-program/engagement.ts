import path from 'node:path';
import { type Command, Option } from 'commander';
import { rememberedFor } from '../../lib/core/remembered.ts';

/** A file or folder, with the name that the person knows it by. */
export interface NamedPath {
  name: string;
  location: string;
}

const PATHS = {
  rules: ['--rules <file>', 'the rules, with their quotes', 'outputs/rules.json'],
  analytics: ['--analytics <file>', 'the metrics', 'outputs/analytics.json'],
  history: ['--history <file>', "earlier audits' findings", 'outputs/history.json'],
  ratings: ['--ratings <file>', "the risks' scores", 'outputs/risk-ratings.json'],
  register: ['--register <file>', 'the risk register', 'outputs/risk-register.md'],
  comments: ['--comments <file>', "the auditor's decisions", 'outputs/auditor-comments.md'],
  full: ['--full <folder>', 'spend-clean.csv and the other populations', 'outputs/analytics-full'],
  outDir: ['--out-dir <folder>', 'where the pack is', 'outputs'],
  plan: ['--plan <file>', 'the plan', 'outputs/audit-plan.json'],
  challenges: ['--challenges <file>', "the challenger's table", 'outputs/challenges.md'],
  pdf: ['--pdf <file>', 'the contract rules', 'data/contract-rules.pdf'],
  spend: ['--spend <folder>', "the client's spend files", 'data/spend'],
} as const;

type PathName = keyof typeof PATHS;

export interface Settings {
  currency: string;
  sheet?: string[];
  decimal?: 'point' | 'comma';
  dateOrder?: 'dmy' | 'mdy';
  supplierColumn?: string[];
  amountColumn?: string[];
  dateColumn?: string[];
  descriptionColumn?: string[];
  referenceColumn?: string[];
}

export type Flags = Record<PathName, string> & Settings;

/** One audit: where its files are, and how to read them. */
export type Engagement = Record<PathName, NamedPath> & { settings: Settings };

export const DEFAULT_FLAGS = {
  ...Object.fromEntries(Object.entries(PATHS).map(([name, [, , fallback]]) => [name, fallback])),
  currency: '£',
} as Flags;

function another(name: string, earlier: string[] = []): string[] {
  return [...earlier, name];
}

/** Each script takes every flag, so that one string of flags serves a whole audit. */
export function withEngagementFlags(command: Command): Command {
  for (const [flag, description, fallback] of Object.values(PATHS)) command.option(flag, description, fallback);
  return command
    .option('--currency <sign>', 'the currency sign', DEFAULT_FLAGS.currency)
    .option('--sheet <name>', 'the sheet of payments, where a workbook leaves doubt; may be repeated', another)
    .option('--supplier-column <name>', "the spend files' supplier column, likewise", another)
    .option('--amount-column <name>', "the spend files' amount column, likewise", another)
    .option('--date-column <name>', "the spend files' date column, likewise", another)
    .option('--description-column <name>', "the spend files' column of purposes, likewise", another)
    .option('--reference-column <name>', "the spend files' column of invoice or transaction numbers, likewise", another)
    .addOption(new Option('--decimal <mark>', 'settles 1,234 where a file does not').choices(['point', 'comma']))
    .addOption(new Option('--date-order <order>', 'settles 01/02/2025 where a file does not').choices(['dmy', 'mdy']));
}

export function engagementFrom(cwd: string, flags: Flags): Engagement {
  const names = Object.keys(PATHS) as PathName[];
  const places = names.map((key) => [key, { name: flags[key], location: path.resolve(cwd, flags[key]) }]);
  return { ...(Object.fromEntries(places) as Record<PathName, NamedPath>), settings: flags };
}

export function within(folder: NamedPath, file: string): NamedPath {
  return { name: path.posix.join(folder.name, file), location: path.join(folder.location, file) };
}

/** Only the settings, where they are part of a script's flags. */
export function settingsAmong(flags: Settings): Settings {
  const { currency, sheet, supplierColumn, amountColumn, dateColumn, decimal, dateOrder } = flags;
  const { descriptionColumn, referenceColumn } = flags;
  return {
    currency,
    sheet,
    supplierColumn,
    amountColumn,
    dateColumn,
    descriptionColumn,
    referenceColumn,
    decimal,
    dateOrder,
  };
}

/** Several checks of one run read the same large file. They share what was read, as long as their settings agree. */
export function readingOnce<T>(
  read: (place: NamedPath, settings: Settings) => T,
): (folder: NamedPath, file: string, settings: Settings) => T {
  const readIn = rememberedFor((_: NamedPath) => new Map<string, T>());
  return (folder, file, settings) => {
    const key = JSON.stringify([file, settingsAmong(settings)]);
    const found = readIn(folder).get(key) ?? read(within(folder, file), settings);
    readIn(folder).set(key, found);
    return found;
  };
}
