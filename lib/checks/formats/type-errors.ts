import type { Failure } from './test-output.ts';

/** As tsc prints one, plain or pretty. */
const TSC = /^(\S+\.[cm]?[jt]sx?)(?:\(\d+,\d+\):|:\d+:\d+ -) error (TS\d+: .*)/gm;
/** One about its settings has no file. */
const OF_SETTINGS = /^error (TS\d+: .*)/gm;
/** tsd names a file, and then lists its errors. */
const TSD = /^ {2}(\S+\.[cm]?tsx?)(?::\d+:\d+)?\n((?: {2}[✖⚠] .*\n)+)/gm;
const TSTYCHE = /^Error: (.*)\n(?:(?!Error: ).*\n){1,20}? +at \.\/(\S+\.[cm]?tsx?):\d+:\d+/gm;

/** What the type checkers found, each named by its file. Line numbers are left out, so that two trees compare. */
export function readTypeErrors(output: string): Failure[] {
  const found = [
    ...[...output.matchAll(TSC)].map(([, file, message]) => [file, message]),
    ...[...output.matchAll(OF_SETTINGS)].map(([, message]) => ['tsconfig.json', message]),
    ...[...output.matchAll(TSTYCHE)].map(([, message, file]) => [file, message]),
    ...[...output.matchAll(TSD)].flatMap(([, file, list = '']) =>
      [...list.matchAll(/✖ +\d+:\d+ +(.*\S)/g)].map(([, message]) => [file, message]),
    ),
  ];
  return found.map(([name = '', detail = '']) => ({ name, detail, unloaded: false }));
}
