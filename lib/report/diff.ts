import { printable } from '../core/text.ts';
import type { DiffReport } from '../generated/output/diff.ts';
import type { Style } from './style.ts';

export function paintPatch(patch: string, style: Style): string {
  const paints: Record<string, Style['dim']> = { '+': style.green, '-': style.red, '@': style.cyan };
  const lines = printable(patch).replace(/\n$/, '').split('\n');
  return lines.map((line) => (paints[line[0] ?? ''] ?? String)(line)).join('\n');
}

export function renderDiff({ diffs, unreachable }: DiffReport, style: Style): string {
  const shown = diffs.map(({ kind, name, scope, side, patch }) => {
    const heading = `${kind} ${name} (${scope}): ${side === 'local' ? 'your edit' : 'pending update'}`;
    return `${style.bold(heading)}\n${paintPatch(patch, style)}`;
  });
  return shown.join('\n\n') || (unreachable.length > 0 ? 'No edits.' : 'No edits, and no pending updates.');
}
