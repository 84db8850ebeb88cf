import fs from 'node:fs';
import path from 'node:path';
import { PACKAGE_ROOT } from './world.ts';

/** Each line of the README's shell fences. */
export function readmeCommands(): string[] {
  const readme = fs.readFileSync(path.join(PACKAGE_ROOT, 'README.md'), 'utf8');
  return [...readme.matchAll(/^```sh\n([\s\S]*?)\n```$/gm)].flatMap(([, block]) => block.split('\n'));
}
