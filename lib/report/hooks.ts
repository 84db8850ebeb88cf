import { oneLine } from '../core/text.ts';
import type { HooksOutput } from '../generated/output/hooks.ts';
import type { Style } from './style.ts';

const WORDS = {
  install: { done: 'Added', planned: 'Would add', where: 'to', same: 'are already in' },
  uninstall: { done: 'Removed', planned: 'Would remove', where: 'from', same: 'are not in' },
};

export function renderHooks(result: HooksOutput, verb: keyof typeof WORDS, dryRun: boolean, style: Style): string {
  const { done, planned, where, same } = WORDS[verb];
  const file = oneLine(result.settings);
  const paths = result.changes[0]?.paths ?? [];
  if (paths.length === 0) return `The drift and overlap hooks ${same} ${file}.`;
  const lines = [`${dryRun ? planned : done} the drift and overlap hooks ${where} ${file}.`];
  lines.push(...paths.map((path) => style.dim(`  ${path}`)));
  if (verb === 'install' && result.scope === 'project') {
    lines.push('In another clone they stay silent until `registry hooks install --project` is run there.');
  }
  return lines.join('\n');
}
