import { oneLine, plural } from '../core/text.ts';
import type { AuditOutput } from '../generated/output/audit.ts';
import { KINDS } from '../items/item.ts';
import { renderFindings, renderTotals } from './findings.ts';
import type { Style } from './style.ts';

export interface AuditView {
  /** Show each `info` finding and each waiver, not just how many there are. */
  everything: boolean;
}

function census({ items }: AuditOutput): string {
  const counts = [...KINDS, 'hook'].flatMap((kind) => {
    const count = items.filter((item) => item.kind === kind).length;
    return count > 0 ? plural(count, kind, kind === 'criterion' ? 'criteria' : undefined) : [];
  });
  return counts.join(', ') || 'no items';
}

function renderFolded({ summary, waived }: AuditOutput, { everything }: AuditView, style: Style): string[] {
  if (everything) {
    return waived.map(({ finding, reason }) =>
      style.dim(oneLine(`Waived ${finding.rule} for ${finding.item}: ${reason}`)),
    );
  }
  const folded = [
    ...(summary.info > 0 ? [plural(summary.info, 'note')] : []),
    ...(waived.length > 0 ? [plural(waived.length, 'waived finding')] : []),
  ];
  return folded.length > 0 ? [style.dim(`--verbose shows ${folded.join(' and ')}.`)] : [];
}

export function renderAudit(output: AuditOutput, view: AuditView, style: Style): string {
  const { findings, items } = output;
  if (items.length + findings.length === 0) {
    return `Found no agent, skill, command or hook script in ${oneLine(output.agent_path)}.`;
  }
  const shown = findings.filter(({ severity }) => view.everything || severity !== 'info');
  return [
    ...renderFindings(shown, style),
    renderTotals(findings, census(output), style),
    ...renderFolded(output, view, style),
  ].join('\n');
}
