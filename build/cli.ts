import path from 'node:path';
import { build, transform } from 'esbuild';
import fs from 'fs-extra';
import { COMMON, licencesOf } from './bundle.ts';

const FILE_URL = "require('node:url').pathToFileURL(__filename).href";

/**
 * Node's ESM loader alone would use most of the time that `registry status` may take, and esbuild splits only ESM.
 * So the code is split as ESM and each chunk is then rewritten as CommonJS.
 */
async function toCommonJs(code: string): Promise<string> {
  const { code: out } = await transform(code, {
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    minify: true,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': '__fileUrl' },
  });
  return out.replaceAll('__fileUrl', FILE_URL);
}

export async function buildCli(): Promise<void> {
  const { outputFiles, metafile } = await build({
    ...COMMON,
    entryPoints: { registry: 'bin/registry.ts', api: 'bin/api.ts' },
    splitting: true,
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    chunkNames: 'chunks/[name]-[hash]',
    write: false,
  });
  await fs.remove('dist/chunks');
  for (const file of outputFiles) {
    const mode = path.basename(file.path) === 'registry.cjs' ? 0o755 : 0o644;
    await fs.outputFile(file.path, await toCommonJs(file.text), { mode });
  }
  await fs.writeFile('dist/index.js', "export * from './api.cjs';\n");
  await fs.writeFile('dist/LICENSES.txt', licencesOf([metafile]));
}
