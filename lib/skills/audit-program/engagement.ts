import path from 'node:path';
import { type Command, Option } from 'commander';

/** A file or folder, with the name that the person knows it by. */
export interface Place {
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
  spend: ['--spend <folder>', 'the source workbooks', 'data/spend'],
} as const;

type PathName = keyof typeof PATHS;

export interface Settings {
  currency: string;
  sheet: string;
  decimal?: 'point' | 'comma';
  dateOrder?: 'dmy' | 'mdy';
  supplierColumn?: string;
  amountColumn?: string;
}

export type Flags = Record<PathName, string> & Settings;

/** One audit: where its files are, and how to read them. */
export type Engagement = Record<PathName, Place> & { settings: Settings };

export const DEFAULT_FLAGS = {
  ...Object.fromEntries(Object.entries(PATHS).map(([name, [, , fallback]]) => [name, fallback])),
  currency: '£',
  sheet: 'Data to publish',
} as Flags;

/** Both scripts take every flag, so that one string of flags serves a whole audit. */
export function withEngagementFlags(command: Command): Command {
  for (const [flag, description, fallback] of Object.values(PATHS)) command.option(flag, description, fallback);
  return command
    .option('--currency <sign>', 'the currency sign', DEFAULT_FLAGS.currency)
    .option('--sheet <name>', 'the sheet of each workbook that holds the payments', DEFAULT_FLAGS.sheet)
    .option('--supplier-column <name>', "the workbooks' supplier column, where it is not found or is one of several")
    .option('--amount-column <name>', "the workbooks' amount column, likewise")
    .addOption(new Option('--decimal <mark>', 'settles 1,234 where a file does not').choices(['point', 'comma']))
    .addOption(new Option('--date-order <order>', 'settles 01/02/2025 where a file does not').choices(['dmy', 'mdy']));
}

export function engagementFrom(cwd: string, flags: Flags): Engagement {
  const names = Object.keys(PATHS) as PathName[];
  const places = names.map((key) => [key, { name: flags[key], location: path.resolve(cwd, flags[key]) }]);
  return { ...(Object.fromEntries(places) as Record<PathName, Place>), settings: flags };
}

export function within(folder: Place, file: string): Place {
  return { name: path.posix.join(folder.name, file), location: path.join(folder.location, file) };
}
