import fs from 'fs-extra';

/** `gates.mjs` runs where the package is gone, so the criteria and profiles are compiled in. */
export async function generateBundledCriteria(): Promise<void> {
  const files = ['criteria', 'profiles'].flatMap((folder) => fs.readdirSync(folder).map((name) => `${folder}/${name}`));
  const texts = files.sort().map((file) => [file, /^---\n[\s\S]*?\n---\n/.exec(fs.readFileSync(file, 'utf8'))?.[0]]);
  const literal = JSON.stringify(Object.fromEntries(texts), null, 2);
  const source = `// Generated from criteria/ and profiles/.\nexport const FRONTMATTER: Record<string, string> = ${literal};\n`;
  await fs.outputFile('lib/generated/bundled-criteria.ts', source);
}
