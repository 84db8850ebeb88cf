import path from 'node:path';
import { build, type Metafile } from 'esbuild';
import fs from 'fs-extra';
import { toPosix } from '../lib/core/paths.ts';
import { VERSION } from '../lib/core/version.ts';
import { HOOKS, hookGroup } from '../lib/state/client/hook-settings.ts';
import { COMMON, licencesOf, REQUIRE_BANNER } from './bundle.ts';
import { bundleHooks } from './hooks.ts';

const SKILLS = ['agent-audit', 'roster-audit', 'roster-cleanup', 'roster-usage'];
const CATALOGUE = ['agents', 'behaviors', 'criteria', 'profiles', 'skills'];
const SKILL_ENTRY = /^skills\/[^/]+\/(?:SKILL|README|commands\/.+)\.md$/;
const ROOT = '${CLAUDE_PLUGIN_ROOT}';

function jsonFiles(): Record<string, object> {
  const { owner, plugins } = fs.readJsonSync('.claude-plugin/marketplace.json');
  const { name, description } = plugins[0];
  const groups = HOOKS.map((hook) => [hook.event, [hookGroup(hook, `"${ROOT}/hooks/hook.cjs"`)]]);
  return {
    '.claude-plugin/plugin.json': { name, version: VERSION, description, author: owner, license: 'MIT' },
    '.mcp.json': { mcpServers: { registry: { command: 'node', args: [`${ROOT}/mcp.mjs`] } } },
    'catalogue.json': packedCatalogue(),
    'hooks/hooks.json': { hooks: Object.fromEntries(groups) },
  };
}

/** The scripts and the server are mostly the same code, so here they share it, where each skill alone has a copy. */
async function bundlePrograms(outdir: string): Promise<Metafile> {
  const scripts = SKILLS.flatMap((skill) =>
    fs.readdirSync(`bin/skills/${skill}`).map((entry) => ({
      in: `bin/skills/${skill}/${entry}`,
      out: `skills/${skill}/scripts/${path.basename(entry, '.ts')}`,
    })),
  );
  const { metafile } = await build({
    ...COMMON,
    entryPoints: [{ in: 'bin/mcp.ts', out: 'mcp' }, ...scripts],
    splitting: true,
    outdir,
    outExtension: { '.js': '.mjs' },
    chunkNames: 'lib/[name]-[hash]',
    banner: { js: REQUIRE_BANNER },
  });
  return metafile;
}

/** What `lib/mcp/packed-catalogue.ts` reads: all of the bundled registry but the skills' other files. */
function packedCatalogue(): Record<string, string> {
  const files = CATALOGUE.flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${toPosix(name)}`),
  );
  const wanted = files.filter(
    (file) => file.endsWith('.md') && (!file.startsWith('skills/') || SKILL_ENTRY.test(file)),
  );
  return Object.fromEntries(wanted.sort().map((file) => [file, fs.readFileSync(file, 'utf8')]));
}

function isSource(file: string): boolean {
  return path.basename(file) !== 'scripts';
}

/** The client runs no build, so the plugin is generated whole and committed. */
export async function buildPlugin(): Promise<void> {
  const out = 'plugin';
  await fs.emptyDir(out);
  for (const skill of SKILLS) await fs.copy(`skills/${skill}`, `${out}/skills/${skill}`, { filter: isSource });
  const metafiles = [await bundleHooks(`${out}/hooks`), await bundlePrograms(out)];
  for (const [file, data] of Object.entries(jsonFiles())) await fs.outputJson(`${out}/${file}`, data, { spaces: 2 });
  await fs.copy('LICENSE', `${out}/LICENSE`);
  await fs.writeFile(`${out}/LICENSES.txt`, licencesOf(metafiles));
}
