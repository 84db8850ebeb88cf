import { oneLine } from '../core/text.ts';
import type { ItemStatus, StatusReport } from '../generated/output/status.ts';
import { DEFAULT_TARGET } from '../targets/root.ts';
import { clip } from './columns.ts';
import type { Style } from './style.ts';

const HEADINGS = { agent: 'Agents:', skill: 'Skills:', command: 'Commands:', block: 'Project instructions:' };

const NEXT_STEPS = {
  conflicted: '`registry update` says how to settle a conflict.',
  missing: '`registry sync` restores what is missing, with --user for the user scope.',
  modified: '`registry diff` shows the edits.',
  outdated: '`registry update` brings in what is new.',
};

const COLORS = {
  installed: 'green',
  'not-installed': 'dim',
  outdated: 'cyan',
  modified: 'yellow',
  missing: 'red',
  conflicted: 'red',
} as const;

function list(label: string, names: string[]): string {
  return names.length > 0 ? `${label}: ${names.join(', ')}` : '';
}

function line(item: ItemStatus, columns: number, style: Style): string {
  const { name, state, version, latest, scope, source, targets, usedBy, subagents, behaviors, paths } = item;
  const paint = style[COLORS[state]];
  const details = [
    [version, latest].filter(Boolean).join(' -> '),
    scope === 'project' && state !== 'not-installed' ? 'project' : '',
    source === 'bundled' || !source ? '' : `from ${source}`,
    targets.some((target) => target !== DEFAULT_TARGET) ? list('for', targets) : '',
    list('files', paths.length > 3 ? [...paths.slice(0, 3), `${paths.length - 3} more`] : paths),
    list('used by', usedBy),
    list(
      'subagents',
      subagents.map((subagent) => `${subagent.name} ${subagent.installed ? '✓' : '✗'}`),
    ),
    list('behaviors', behaviors),
  ];
  const tail = clip(details.filter(Boolean).map(oneLine).join('  '), columns - `  ${name}  [${state}]  `.length);
  return `  ${style.bold(name)}  ${paint(`[${state.replace('-', ' ')}]`)}${tail && `  ${style.dim(tail)}`}`;
}

/** Each line is cut to fit `columns`. */
export function renderStatus({ items }: StatusReport, columns: number | undefined, style: Style): string {
  const sections = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const lines = items.filter((item) => item.kind === kind).map((item) => line(item, columns ?? Infinity, style));
    const always = kind === 'agent' || kind === 'skill';
    return lines.length > 0 || always ? [heading, ...(lines.length > 0 ? lines : ['  none'])].join('\n') : [];
  });
  return sections.join('\n\n');
}

export function nextSteps({ items }: StatusReport): string[] {
  return Object.entries(NEXT_STEPS).flatMap(([state, step]) =>
    items.some((item) => item.state === state) ? step : [],
  );
}
