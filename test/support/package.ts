import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { PACKAGE_ROOT, type world } from './world.ts';

type World = ReturnType<typeof world>;

const NOT_COPIED = new Set(['.git', 'node_modules']);

/**
 * Packs the package as it is built now, and installs the tarball in the world's `app/`. Gives the installed binary.
 * It packs a copy with no `prepare` script, which would rebuild `dist/` under the other tests.
 */
export async function installPackedPackage(w: World) {
  const filter = (file: string) => !NOT_COPIED.has(path.relative(PACKAGE_ROOT, file));
  fs.cpSync(PACKAGE_ROOT, w.at('checkout'), { recursive: true, filter });
  const manifest = { ...JSON.parse(w.read('checkout/package.json')), scripts: {} };
  w.write({ 'checkout/package.json': JSON.stringify(manifest), 'app/package.json': '{ "type": "module" }' });

  const env = { npm_config_cache: w.at('npm-cache'), npm_config_offline: 'true', npm_config_update_notifier: 'false' };
  const packed = await w.exec('npm', ['pack', '--pack-destination', w.root], { cwd: 'checkout', env });
  const installed = await w.exec('npm', ['install', w.at(packed.stdout.trim())], { cwd: 'app', env });
  expect(installed.code, packed.stderr + installed.stderr).toBe(0);
  w.write({ checkout: null, 'npm-cache': null });
  return w.at('app/node_modules/.bin/registry');
}
