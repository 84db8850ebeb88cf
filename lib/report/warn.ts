import { oneLine } from '../core/text.ts';
import type { WarnOutput } from '../generated/output/warn.ts';
import type { Style } from './style.ts';

export function renderWarn({ kind, name, above, siblings }: WarnOutput, style: Style): string {
  if (siblings.length === 0) return `No ${kind} overlaps with ${oneLine(name)} at ${above} or more.`;
  const lines = siblings.map(
    ({ name, score, file }) => `  ${score.toFixed(3)}  ${oneLine(name)}  ${style.dim(oneLine(file))}`,
  );
  return [`The ${kind} ${style.bold(oneLine(name))} overlaps with:`, ...lines].join('\n');
}
