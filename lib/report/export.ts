import { shellWord } from '../core/shell-word.ts';
import { oneLine, plural } from '../core/text.ts';
import type { ExportReport } from '../generated/output/export.ts';
import { BLOCKED_ADVICE } from './changes.ts';
import type { Style } from './style.ts';

export function renderExport(report: ExportReport, verbose: boolean, style: Style): string {
  const { status, dryRun, name, source, out, items, files } = report;
  if (status === 'refused') return BLOCKED_ADVICE;
  const changed = files.filter(({ action }) => action !== 'keep');
  const lines = [
    ...items.flatMap((item) =>
      item.notes.map((note) => `${item.kind} ${style.bold(item.name)} ${style.dim(oneLine(note))}`),
    ),
    ...(verbose || dryRun ? changed : []).map(
      ({ action, path }) => `${style.green(action.padEnd(6))} ${oneLine(path)}`,
    ),
  ];
  const what = oneLine(
    `${plural(items.length, 'item')} from ${source} to ${out} (${plural(changed.length, 'file')} changed)`,
  );
  if (dryRun) return [...lines, `Dry run, so nothing was written. The plan: export ${what}.`].join('\n');
  return [
    ...lines,
    `Exported ${what}. To install it:`,
    `  claude plugin marketplace add ${oneLine(shellWord(out))}`,
    `  claude plugin install ${name}@${name}`,
  ].join('\n');
}
