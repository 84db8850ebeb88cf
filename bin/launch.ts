#!/usr/bin/env node
// The binary. Both bundles are `registry.ts`: `cli.cjs` is all of it, and `quick.cjs` only what `status` and `update`
// need in order to find that nothing has changed. Where it would have to load more, it starts the whole one instead.
import path from 'node:path';
import { runBundle } from './run-bundle.ts';

// Both come from the build. V8 checks a code cache only against the length of its source, so the key has the hash.
declare const BUILD_HASH: string;
declare const QUICK_COMMANDS: string[];

const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? 'help';

function start(bundle: 'cli' | 'quick'): void {
  const file = path.join(__dirname, `${bundle}.cjs`);
  runBundle(file, `${BUILD_HASH}-${bundle}-${command}`, require, path.dirname(__dirname), () => start('cli'));
}

start(QUICK_COMMANDS.includes(command) ? 'quick' : 'cli');
