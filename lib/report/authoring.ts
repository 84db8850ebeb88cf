import path from 'node:path';
import { printable } from '../core/text.ts';
import type { AuthoringOutput } from '../generated/output/authoring.ts';
import type { Style } from './style.ts';

const DONE = { create: 'created', update: 'updated', keep: 'unchanged' };
const PLANNED = { create: 'would create', update: 'would update', keep: 'unchanged' };

export function renderAuthoring({ root, written, files }: AuthoringOutput, cwd: string, style: Style): string {
  const lines = files.map(({ action, path: file }) => {
    const verb = (written ? DONE : PLANNED)[action];
    const shown = printable(path.relative(cwd, path.join(root, file)));
    return `${(action === 'keep' ? style.dim : style.green)(verb)} ${shown}`;
  });
  return lines.join('\n');
}
