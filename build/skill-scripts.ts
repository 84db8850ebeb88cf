import type { Metafile } from 'esbuild';
import fs from 'fs-extra';
import { bundleScript, licencesOf } from './bundle.ts';

const ENTRIES = 'bin/skills';

export function skillsWithScripts(): string[] {
  return fs.existsSync(ENTRIES) ? fs.readdirSync(ENTRIES) : [];
}

/** `bin/skills/SKILL/NAME.ts` becomes `skills/SKILL/scripts/NAME.mjs`. */
export async function buildSkillScripts(skill: string): Promise<void> {
  const out = `skills/${skill}/scripts`;
  await fs.emptyDir(out);
  const metafiles: Metafile[] = [];
  for (const entry of await fs.readdir(`${ENTRIES}/${skill}`)) {
    metafiles.push(await bundleScript(`${ENTRIES}/${skill}/${entry}`, `${out}/${entry.replace(/\.ts$/, '.mjs')}`));
  }
  const licences = licencesOf(metafiles);
  if (licences) await fs.writeFile(`${out}/LICENSES.txt`, licences);
}
