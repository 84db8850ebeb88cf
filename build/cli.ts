import { createHash } from 'node:crypto';
import path from 'node:path';
import { build, type Metafile, type Plugin, type PluginBuild } from 'esbuild';
import fs from 'fs-extra';
import { unicodeEscape } from '../lib/core/text.ts';
import { COMMON, licencesOf, REQUIRE_BANNER } from './bundle.ts';

/** CommonJS, because Node's ESM loader alone would use most of the time that `registry status` may take. */
const COMMON_JS = { ...COMMON, format: 'cjs', supported: { 'dynamic-import': false } } as const;

/** These print and write nothing before their first `await import()`, so they can be started again from there. */
const QUICK_COMMANDS = ['status', 'update'];

/** Makes any other `await import()` start the whole bundle, and never return. */
const handOver: Plugin = {
  name: 'hand-over',
  setup(bundler: PluginBuild): void | Promise<void> {
    bundler.onResolve({ filter: /\.ts$/ }, ({ kind, path: file }) => {
      const isQuick = QUICK_COMMANDS.some((command) => file === `./commands/${command}.ts`);
      return kind === 'dynamic-import' && !isQuick ? { path: 'rest', namespace: 'hand-over' } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: 'hand-over' }, () => ({
      contents: 'export const then = () => START_WHOLE();',
    }));
  },
};

/** inquirer loads every kind of prompt, and its editor prompt brings half a megabyte of text encodings. We never show one. */
const noEditor: Plugin = {
  name: 'no-editor',
  setup(bundler: PluginBuild): void | Promise<void> {
    bundler.onResolve({ filter: /^@inquirer\/editor$/ }, () => ({ path: 'editor', namespace: 'no-editor' }));
    bundler.onLoad({ filter: /./, namespace: 'no-editor' }, () => ({ contents: 'export default undefined;' }));
  },
};

/** One function for `bin/launch.ts` to call. A module behind `await import()` does not run until it is asked for. */
async function bundleProgram(name: string, plugins: Plugin[]): Promise<{ code: string; metafile: Metafile }> {
  const { outputFiles, metafile } = await build({
    ...COMMON_JS,
    entryPoints: ['bin/registry.ts'],
    plugins: [...plugins, noEditor, ...COMMON.plugins],
    banner: { js: "(function (require, PACKAGE_ROOT, START_WHOLE) { 'use strict';" },
    footer: { js: '})' },
    write: false,
  });
  // It is read as Latin-1, which is fastest. esbuild escapes what is not ASCII in strings, but not in patterns.
  const code = outputFiles.map(({ text }) => text.replace(/[\u0080-\uffff]/g, unicodeEscape)).join('');
  await fs.outputFile(path.join('dist', name), code);
  return { code, metafile };
}

export async function buildCli(): Promise<void> {
  await fs.remove('dist/compiled');
  const whole = await bundleProgram('cli.cjs', []);
  const quick = await bundleProgram('quick.cjs', [handOver]);
  const hash = createHash('sha256').update(whole.code).update(quick.code).digest('hex').slice(0, 12);
  const define = { BUILD_HASH: JSON.stringify(hash), QUICK_COMMANDS: JSON.stringify(QUICK_COMMANDS) };
  await build({ ...COMMON_JS, entryPoints: ['bin/launch.ts'], outfile: 'dist/registry.cjs', define });
  await fs.chmod('dist/registry.cjs', 0o755);

  const api = await build({
    ...COMMON,
    entryPoints: ['bin/api.ts'],
    outfile: 'dist/index.js',
    banner: { js: REQUIRE_BANNER },
  });
  await fs.writeFile('dist/LICENSES.txt', licencesOf([whole.metafile, api.metafile]));
}
