import path from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin, type PluginBuild } from 'esbuild';
import fs from 'fs-extra';

/** Most runs never reach these, so a default import of one loads it on first use. */
const LAZY = /^(yaml|gray-matter|semver|fs-extra|picocolors|smol-toml|node:child_process|node:crypto|node:tty)$/;

const lazyPackages: Plugin = {
  name: 'lazy-packages',
  setup(bundler: PluginBuild): void | Promise<void> {
    bundler.onResolve({ filter: LAZY }, ({ path: name, importer, namespace }) => {
      const ours = namespace === 'file' && !importer.includes('node_modules');
      const commander = name === 'node:child_process' && importer.includes('commander');
      return ours || commander ? { path: name, namespace: 'lazy' } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path: name }) => ({
      resolveDir: process.cwd(),
      contents: `let loaded; const load = () => (loaded ??= require('${name}'));
        module.exports = new Proxy(() => {}, {
          get: (_, key) => (key === '__esModule' ? undefined : load()[key]),
          apply: (_, self, args) => load()(...args),
        });`,
    }));
  },
};

/** esbuild would copy every property of these, once for each module that imports them. */
const sharedBuiltins: Plugin = {
  name: 'shared-builtins',
  setup(bundler: PluginBuild): void | Promise<void> {
    if (bundler.initialOptions.format !== 'cjs') return;
    bundler.onResolve({ filter: /^node:(fs|path|os|vm)$/ }, ({ path: name, importer, namespace }) =>
      namespace === 'file' && !importer.includes('node_modules') ? { path: name, namespace: 'builtin' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path: name }) => ({
      contents: `export default require('${name}');`,
    }));
  },
};

export const COMMON = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  mainFields: ['module', 'main'],
  preserveSymlinks: true,
  minify: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  loader: { '.css': 'text' },
  plugins: [lazyPackages, sharedBuiltins],
} satisfies BuildOptions;

/** The licence of every package that has code in the bundles. */
export function licencesOf(metafiles: Metafile[]): string {
  const inputs = metafiles.flatMap(({ outputs }) => Object.values(outputs).flatMap((out) => Object.keys(out.inputs)));
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = fs.readJsonSync(`${folder}/package.json`);
    const file = fs.readdirSync(folder).find((entry) => /^(licen[cs]e|copying)/i.test(entry));
    const text = file ? fs.readFileSync(path.join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim() : '';
    return `${name} ${version} (${license})\n\n${text}\n`;
  });
  return [...new Set(notices)].sort().join(`\n${'='.repeat(80)}\n\n`);
}

/** Bundled CommonJS packages call `require`, which an ES module lacks. */
export const REQUIRE_BANNER =
  "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);";

/** One self-contained `.mjs` file that needs only Node. */
export async function bundleScript(entry: string, outfile: string): Promise<Metafile> {
  const banner = ['#!/usr/bin/env node', `// Built from ${entry} of agent-registry.`, REQUIRE_BANNER];
  const { metafile } = await build({ ...COMMON, entryPoints: [entry], outfile, banner: { js: banner.join('\n') } });
  await fs.chmod(outfile, 0o755);
  return metafile;
}
