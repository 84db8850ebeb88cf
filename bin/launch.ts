#!/usr/bin/env node
// The binary. It runs `cli.cjs`, the bundle of `registry.ts`, with V8's code cache: parsing and compiling that bundle
// takes longer than most commands do. Each command has its own cache, which holds only the functions that it ran.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { cacheFolder } from './cache-folder.ts';

/** The bundle's hash, from the build. V8 itself checks only the length of the source. */
declare const BUILD: string;

/** A cache starts with the processor time of the run that made it. */
const HEADER = 4;
const bundle = path.join(__dirname, 'cli.cjs');
const besideBundle = path.join(__dirname, 'compiled');
const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? 'help';
const name = `${BUILD}-${process.version}-${process.arch}-${command}`;

function read(folder: string | undefined): Buffer | undefined {
  try {
    const bytes = folder === undefined ? undefined : fs.readFileSync(path.join(folder, name));
    return bytes && bytes.length > HEADER ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function write(folder: string | undefined, bytes: Buffer): boolean {
  if (folder === undefined) return false;
  const temporary = path.join(folder, `${name}.${process.pid}`);
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(temporary, bytes, { flush: true });
    fs.renameSync(temporary, path.join(folder, name));
    return true;
  } catch {
    return false;
  }
}

const cache = read(besideBundle) ?? read(cacheFolder(false));
const script = new vm.Script(fs.readFileSync(bundle, 'latin1'), {
  filename: bundle,
  cachedData: cache?.subarray(HEADER),
});

process.once('exit', (exitCode) => {
  const milliseconds = process.cpuUsage().user / 1000;
  // A run that did far more than the cached one has compiled more, so its cache is the better.
  const isGood = cache && !script.cachedDataRejected && milliseconds < 1.5 * cache.readFloatLE(0);
  if (isGood || exitCode === 2) return;
  const bytes = Buffer.concat([Buffer.alloc(HEADER), script.createCachedData()]);
  bytes.writeFloatLE(milliseconds);
  if (!write(besideBundle, bytes)) write(cacheFolder(true), bytes);
});

script.runInThisContext()(require, path.dirname(__dirname));
