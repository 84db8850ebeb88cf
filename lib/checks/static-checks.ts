import path from 'node:path';
import fs from 'fs-extra';
import { readIfPresent, realPath } from '../core/disk.ts';

/** These judge the code's style, size or packaging, and say nothing about what it does. */
const LINTERS =
  `attw aud biome bundlesize cspell depcheck dprint eclint editorconfig-checker eslint evalmd installed-check jshint knip
  lockfile-lint markdownlint markdownlint-cli2 oxfmt oxlint prettier publint remark semistandard size-limit snazzy standard
  stylelint template-oss-check ts-standard tslint xo`.split(/\s+/);
const TYPE_TESTERS = ['tsd', 'tstyche'];
/** These may build the code as well, and what they find can show a bug in a declaration. */
const TYPE_CHECKERS = ['tsc', 'tsgo', 'vue-tsc', ...TYPE_TESTERS];

/** It asks a registry about the dependencies, so its answer changes from day to day. */
const AUDIT = /(?:npx (?:-y |--yes )?)?\b(?:npm(?:@\S+)?|pnpm|yarn) audit(?![\w:.-])(?: --?[\w=-]+)*/g;

/** The linters, type checkers and audits that a package's scripts name. */
export function staticChecksIn(scripts: string[]): string[] {
  const words = new Set(scripts.flatMap((script) => script.split(/[^\w:.-]+/)));
  const audits = scripts.flatMap((script) => script.match(AUDIT) ?? []);
  return [...[...LINTERS, ...TYPE_CHECKERS].filter((program) => words.has(program)), ...audits];
}

/** An audit is a command of the package manager, which has no stand-in, so it is taken out of the temporary tree's scripts. */
export function muteAudits(project: string): void {
  const file = path.join(project, 'package.json');
  const text = readIfPresent(file)?.toString();
  if (text?.match(AUDIT) && realPath(file) === file) fs.writeFileSync(file, text.replace(AUDIT, 'true'));
}

/**
 * A script such as `xo && tsc && ava` stops at its first complaint, and one side's tests often fail the other side's
 * linter. So in the temporary tree's folder `packages`, a linter does nothing, and a type checker runs but cannot fail.
 */
export function muteStaticChecks(packages: string, programs: string[]): void {
  const [folder, unmuted] = [path.join(packages, '.bin'), path.join(packages, '.bin-unmuted')];
  // A link may lead to the person's own packages, so nothing is written through one.
  if (!fs.existsSync(folder) || realPath(packages) !== packages) return;
  fs.renameSync(folder, unmuted);
  fs.mkdirSync(folder);
  const installed = fs.readdirSync(unmuted);
  // One that is not installed would stop the script too. Without `tsc`, the tests may have no code to run.
  const mayLack = programs.filter((each) => LINTERS.includes(each) || TYPE_TESTERS.includes(each));
  for (const name of new Set([...installed, ...mayLack])) {
    const isRun = TYPE_CHECKERS.includes(name) && installed.includes(name);
    const run = isRun ? `"$(dirname "$0")/../.bin-unmuted/${name}" "$@"` : '';
    if (programs.includes(name))
      fs.writeFileSync(path.join(folder, name), `#!/bin/sh\n${run}\nexit 0\n`, { mode: 0o755 });
    else fs.symlinkSync(path.join(unmuted, name), path.join(folder, name));
  }
}
