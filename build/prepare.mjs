// npm runs this after `npm ci`, before `npm pack`, and inside its own clone for a git install.
// It is plain JavaScript because nothing that could compile TypeScript is known to be there yet.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const TSX = 'node_modules/tsx/dist/cli.mjs';

// Build output goes to stderr: `npm pack --json` shares our stdout.
const run = (args) => execFileSync(process.execPath, args, { stdio: ['ignore', 2, 2] });

/**
 * Under `npm install --global git+...`, npm prepares its temporary clone with a second npm that inherits the global
 * flag, and so links the clone into the global folder. The first npm would unpack through that link and then delete
 * the clone, leaving a link to nothing. This puts back the empty folder, once the second npm has ended.
 */
function unlinkTemporaryClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: inSecondNpm } = process.env;
  const clone = fs.realpathSync('.');
  if (!prefix || !name || inSecondNpm || !/_cacache.tmp.git-clone\w+$/.test(clone)) return;
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!fs.existsSync(installed) || fs.realpathSync(installed) !== clone) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

unlinkTemporaryClone();

// Under `npm install --global git+...` the clone inherits the global flag and gets no dev dependencies.
if (!fs.existsSync(TSX)) {
  const local = ['--global=false', '--location=project', `--prefix=${process.cwd()}`];
  run([process.env.npm_execpath, 'ci', ...local, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
run([TSX, 'build/build.ts']);
