import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../node_modules/.cache/clients', import.meta.url));

export interface ClientPackage {
  name: string;
  version: string;
  /** The program, relative to the package's folder. */
  program: string;
  /** A script of the package that has to run once. No other install script does. */
  setup?: string;
}

export const CLAUDE_CODE: ClientPackage = {
  name: '@anthropic-ai/claude-code',
  version: '2.1.358',
  program: 'bin/claude.exe',
  setup: 'install.cjs',
};

function prefixOf({ name, version }: ClientPackage) {
  return path.join(CACHE, `${name.replace('@', '').replace('/', '-')}-${version}`);
}

export function programOf(client: ClientPackage) {
  return path.join(prefixOf(client), 'node_modules', client.name, client.program);
}

/** Installs a client from npm, unless an earlier run did. The folder gets its name only once it is whole. */
export function installClient(client: ClientPackage) {
  if (fs.existsSync(programOf(client))) return;
  fs.mkdirSync(CACHE, { recursive: true });
  const staging = fs.mkdtempSync(path.join(CACHE, 'staging-'));
  const run = (command: string) => execSync(command, { cwd: staging, stdio: ['ignore', 2, 2] });
  try {
    run(`npm install --prefix . --ignore-scripts --no-audit --no-fund ${client.name}@${client.version}`);
    if (client.setup) run(`node node_modules/${client.name}/${client.setup}`);
    if (!fs.existsSync(programOf(client))) fs.renameSync(staging, prefixOf(client));
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}
