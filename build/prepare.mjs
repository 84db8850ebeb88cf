// npm runs this after `npm ci`, before `npm pack`, and inside its own clone for a git install.
// It is plain JavaScript because nothing that could compile TypeScript is known to be there yet.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const TSX = 'node_modules/tsx/dist/cli.mjs';

// Build output goes to stderr: `npm pack --json` shares our stdout.
const run = (args) => execFileSync(process.execPath, args, { stdio: ['ignore', 2, 2] });

// Under `npm install --global git+...` the clone inherits the global flag and gets no dev dependencies.
if (!existsSync(TSX)) {
  const local = ['--global=false', '--location=project', `--prefix=${process.cwd()}`];
  run([process.env.npm_execpath, 'ci', ...local, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
run([TSX, 'build/build.ts']);
