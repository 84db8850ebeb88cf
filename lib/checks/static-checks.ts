import path from 'node:path';
import fs from 'fs-extra';
import { realPath } from '../core/disk.ts';

/** These judge the code's style, size or packaging, and say nothing about what it does. */
const LINTERS =
  `attw biome bundlesize cspell depcheck dprint eclint editorconfig-checker eslint installed-check jshint knip
  lockfile-lint markdownlint markdownlint-cli2 oxfmt oxlint prettier publint remark semistandard size-limit snazzy standard
  stylelint template-oss-check ts-standard tslint xo`.split(/\s+/);
/** These may build the code as well, and what they find can show a bug in a declaration. */
const TYPE_CHECKERS = ['tsc', 'tsd', 'tsgo', 'tstyche', 'vue-tsc'];

/** The linters and type checkers that a package's scripts name. */
export function staticChecksIn(scripts: string[]): string[] {
  const words = new Set(scripts.flatMap((script) => script.split(/[^\w:.-]+/)));
  return [...LINTERS, ...TYPE_CHECKERS].filter((program) => words.has(program));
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
  for (const name of fs.readdirSync(unmuted)) {
    const run = TYPE_CHECKERS.includes(name) ? `"$(dirname "$0")/../.bin-unmuted/${name}" "$@"` : '';
    if (programs.includes(name))
      fs.writeFileSync(path.join(folder, name), `#!/bin/sh\n${run}\nexit 0\n`, { mode: 0o755 });
    else fs.symlinkSync(path.join(unmuted, name), path.join(folder, name));
  }
}
