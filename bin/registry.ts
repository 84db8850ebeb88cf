#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { runCli } from '../lib/cli/run.ts';
import { hostEnvironment, hostTerminal } from './host.ts';

const packageRoot = fileURLToPath(new URL('..', import.meta.url));

runCli(process.argv.slice(2), hostEnvironment(packageRoot), hostTerminal()).then((exitCode) => {
  process.exitCode = exitCode;
});
