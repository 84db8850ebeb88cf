import fs from 'node:fs';
import { expect, test } from 'vitest';
import { skill } from '../support/items.ts';
import { BINARY, world } from '../support/world.ts';

const ENTRY = 'source/skills/big/SKILL.md';
const withFrontmatter = (lines: string) => ({ [ENTRY]: `---\nname: big\ndescription: Big.\n${lines}\n---\nBody.\n` });
const REPORT_MEMORY = "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));";

/** Names cost no blocks when they are links to a few files. */
function manyFiles(w, folder: string, count: number) {
  for (let index = 0; index < count; index++) {
    const batch = w.at(folder, String(Math.floor(index / 5000)));
    if (index % 5000 === 0) w.write({ [`${batch.slice(w.root.length + 1)}/first.txt`]: '' });
    else fs.linkSync(`${batch}/first.txt`, `${batch}/${index}.txt`);
  }
}

const laughs = Array.from(
  { length: 9 },
  (_, level) => `l${level + 1}: &l${level + 1} [${Array(12).fill(`*l${level}`)}]`,
);

const LIMITS = {
  '2 MB': (w) => fs.truncateSync(w.at(ENTRY), 2 ** 30),
  '64 KB': (w) => w.write(withFrontmatter(`notes: ${'x'.repeat(2 ** 20)}`)),
  '32': (w) => w.write(withFrontmatter(`deep: ${'['.repeat(20_000)}${']'.repeat(20_000)}`)),
  '100': (w) => w.write(withFrontmatter(['l0: &l0 x', ...laughs].join('\n'))),
  '200 MB': (w) => {
    w.write({ 'source/skills/big/data.bin': '' });
    fs.truncateSync(w.at('source/skills/big/data.bin'), 2 ** 30);
  },
  '20,000 files': (w) => manyFiles(w, 'source/skills/big', 20_001),
  '200,000 files': (w) => manyFiles(w, 'source/other', 200_001),
};

test.each(Object.keys(LIMITS))('input past the limit of %s is refused by name, in under 512 MB', async (limit) => {
  const w = world({ [ENTRY]: skill('big'), 'memory.cjs': REPORT_MEMORY });
  LIMITS[limit](w);
  const node = ['--max-old-space-size=512', '--require', w.at('memory.cjs')];
  const { code, stderr } = await w.exec(process.execPath, [...node, BINARY, 'install', '--all', '--from', '../source']);
  expect(code, stderr).toBe(limit === '200,000 files' ? 2 : 1);
  const [message, peak] = stderr.split('peak ');
  expect(message.replaceAll(w.root, '')).toContain(limit);
  expect(Number(peak)).toBeLessThan(512 * 1024);
  expect(w.snapshot('home')).toEqual({});
});
