import { printable } from '../core/text.ts';
import type { DiffReport } from '../generated/output/diff.ts';
import type { Style } from './style.ts';

export function paintPatchLine(line: string, style: Style): string {
  const paint = { '+': style.green, '-': style.red, '@': style.cyan }[line[0] ?? ''];
  return paint ? paint(line) : line;
}

function paintPatch(patch: string, style: Style): string {
  const lines = printable(patch).replace(/\n$/, '').split('\n');
  return lines.map((line) => paintPatchLine(line, style)).join('\n');
}

export function renderDiff({ diffs, unreachable }: DiffReport, style: Style): string {
  const shown = diffs.map(({ kind, name, scope, side, patch }) => {
    const heading = `${kind} ${name} (${scope}): ${side === 'local' ? 'your edit' : 'pending update'}`;
    return `${style.bold(heading)}\n${paintPatch(patch, style)}`;
  });
  return shown.join('\n\n') || (unreachable.length > 0 ? 'No edits.' : 'No edits, and no pending updates.');
}
