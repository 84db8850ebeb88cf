import { createHash } from 'node:crypto';
import { build } from 'esbuild';
import fs from 'fs-extra';
import { COMMON, licencesOf, REQUIRE_BANNER } from './bundle.ts';

/** CommonJS, because Node's ESM loader alone would use most of the time that `registry status` may take. */
const COMMON_JS = { ...COMMON, format: 'cjs', supported: { 'dynamic-import': false } } as const;

export async function buildCli(): Promise<void> {
  await fs.remove('dist/compiled');
  // A module behind `await import()` is in the bundle, but does not run until it is asked for.
  const cli = await build({
    ...COMMON_JS,
    entryPoints: ['bin/registry.ts'],
    outfile: 'dist/cli.cjs',
    banner: { js: "(function (require, PACKAGE_ROOT) { 'use strict';" },
    footer: { js: '})' },
  });
  const code = await fs.readFile('dist/cli.cjs', 'utf8');
  // The launcher reads it as Latin-1, which is fastest. esbuild escapes strings, but not patterns or tagged templates.
  const ascii = code.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  await fs.writeFile('dist/cli.cjs', ascii);

  const BUILD = JSON.stringify(createHash('sha256').update(ascii).digest('hex').slice(0, 12));
  await build({
    ...COMMON_JS,
    entryPoints: ['bin/launch.ts'],
    outfile: 'dist/registry.cjs',
    define: { BUILD },
    minify: false,
  });
  await fs.chmod('dist/registry.cjs', 0o755);

  const api = await build({
    ...COMMON,
    entryPoints: ['bin/api.ts'],
    outfile: 'dist/index.js',
    banner: { js: REQUIRE_BANNER },
  });
  await fs.writeFile('dist/LICENSES.txt', licencesOf([cli.metafile, api.metafile]));
}
