import { oneLine, printable } from '../core/text.ts';
import type { AuditOutput } from '../generated/output/audit.ts';
import { paintPatchLine } from './diff.ts';
import type { Style } from './style.ts';

/** A line for each fix. A reason that holds for several fixes of a file is given once. */
export function fixLines({ fixes = [], diff }: AuditOutput): string[] {
  const words = { fixed: diff === undefined ? 'FIXED' : 'WOULD FIX', skipped: 'SKIPPED' };
  const distinct = new Map(fixes.map((fix) => [`${fix.file} ${fix.detail}`, fix]));
  return [...distinct.values()].map(({ outcome, item, detail }) => oneLine(`${words[outcome]}: ${item} — ${detail}`));
}

function painted(line: string, style: Style): string {
  if (/^(?:--- a|\+\+\+ b)\//.test(line)) return style.bold(line);
  return paintPatchLine(line, style);
}

/** What goes above the findings: the diff of a dry run, then the fixes. */
export function renderFixes(output: AuditOutput, style: Style): string {
  if (!output.fixes) return '';
  const diff = printable(output.diff ?? '')
    .split('\n')
    .map((line) => painted(line, style));
  const lines = fixLines(output);
  return `${output.diff ? `${diff.join('\n')}\n` : ''}${lines.join('\n') || 'Nothing here has a mechanical fix.'}\n\n`;
}
