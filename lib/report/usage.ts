import { oneLine, plural } from '../core/text.ts';
import type { PluginUsage, UnusedItem, UsageOutput } from '../generated/output/usage.ts';
import type { Style } from './style.ts';

function section(title: string, rows: readonly string[][], style: Style): string[] {
  if (rows.length === 0) return [];
  const cells = rows.map((row) => row.map(oneLine));
  const widthOf = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const widths = cells[0]?.map((_, column) => widthOf(column)) ?? [];
  const lines = cells.map((row) => `  ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ')}`.trimEnd());
  return [[style.bold(title), ...lines].join('\n')];
}

function unusedRow({ name, kind, scope, tokens }: UnusedItem): string[] {
  return [name, kind, scope, `${plural(tokens, 'token')} a turn`];
}

function pluginRow({ name, version, scope, status, usedCount, agentCount, command = '' }: PluginUsage): string[] {
  return [
    name,
    version,
    scope,
    status,
    agentCount > 0 ? `${usedCount} of ${plural(agentCount, 'agent')}` : '',
    command,
  ];
}

function footer({ days, transcripts: { files, skippedLines, unreadable } }: UsageOutput): string {
  const window = `the last ${plural(days, 'day')}`;
  return [
    files > 0
      ? `Read ${plural(files, 'transcript')} from ${window}.`
      : `No transcripts from ${window}, so nothing shows as used.`,
    skippedLines > 0 ? `Skipped ${plural(skippedLines, 'torn or huge line')}.` : '',
    unreadable > 0 ? `Could not read ${plural(unreadable, 'file')}.` : '',
  ]
    .filter(Boolean)
    .join(' ');
}

export function renderUsage(usage: UsageOutput, style: Style): string {
  const { counts, unusedItems, ghosts, plugins } = usage;
  const wasted = unusedItems.reduce((sum, { tokens }) => sum + tokens, 0);
  return [
    ...section(
      'Used:',
      counts.map(({ name, kind, count }) => [name, kind, plural(count, 'call')]),
      style,
    ),
    ...section(`Unused (about ${plural(wasted, 'token')} in every turn):`, unusedItems.map(unusedRow), style),
    ...section(
      'Ghosts (called, not defined):',
      ghosts.map((name) => [name]),
      style,
    ),
    ...(plugins?.length === 0
      ? ['No plugins are installed.']
      : section('Plugins:', plugins?.map(pluginRow) ?? [], style)),
    footer(usage),
  ].join('\n\n');
}
