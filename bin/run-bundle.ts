import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { cacheFolder } from './cache-folder.ts';

/** A cache starts with the processor time of the run that made it. */
const HEADER = 4;

let saveCache = (_exitCode: number): void => {};

function read(folder: string | undefined, name: string): Buffer | undefined {
  try {
    const bytes = folder === undefined ? undefined : fs.readFileSync(path.join(folder, name));
    return bytes && bytes.length > HEADER ? bytes : undefined;
  } catch {
    return undefined;
  }
}

function write(folder: string | undefined, name: string, bytes: Buffer): boolean {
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

/**
 * Runs a bundle, which is one function, with V8's code cache: compiling takes longer than most commands do.
 * The cache holds what earlier runs under `key` compiled. It is kept beside the bundle, where that can be written.
 */
export function runBundle(bundle: string, key: string, ...args: unknown[]): void {
  const beside = path.join(path.dirname(bundle), 'compiled');
  const name = `${key}-${process.version}-${process.arch}`;
  const cache = read(beside, name) ?? read(cacheFolder(false), name);
  const cachedData = cache?.subarray(HEADER);
  const script = new vm.Script(fs.readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });

  // A bundle that hands over to another has not run what its cache should hold.
  process.removeListener('exit', saveCache);
  saveCache = (exitCode) => {
    const milliseconds = process.cpuUsage().user / 1000;
    // A run that did far more than the cached one has compiled more, so its cache is the better.
    const isGood = cache && !script.cachedDataRejected && milliseconds < 1.5 * cache.readFloatLE(0);
    if (isGood || exitCode === 2) return;
    const bytes = Buffer.concat([Buffer.alloc(HEADER), script.createCachedData()]);
    bytes.writeFloatLE(milliseconds);
    if (!write(beside, name, bytes)) write(cacheFolder(true), name, bytes);
  };
  process.once('exit', saveCache);
  script.runInThisContext()(...args);
}
