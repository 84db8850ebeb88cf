import { oneLine, printable } from '../core/text.ts';
import type { InfoReport } from '../generated/output/info.ts';
import type { ListedItem, ListReport } from '../generated/output/list.ts';
import { clip, widthOf } from './columns.ts';
import type { Style } from './style.ts';

const HEADINGS = {
  agent: 'Agents:',
  skill: 'Skills:',
  command: 'Commands:',
  behavior: 'Behaviors:',
  criterion: 'Criteria:',
  profile: 'Profiles:',
};

function rows(items: ListedItem[], showSource: boolean, columns: number, style: Style): string[] {
  const names = items.map(({ name, source }) => oneLine(showSource ? `${source}/${name}` : name));
  const versions = items.map(({ version }) => oneLine(version ?? ''));
  const [nameWidth, versionWidth] = [widthOf(names), widthOf(versions, 12)];
  return items.map(({ description, path }, index) => {
    const name = names[index] ?? '';
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    const version = versionWidth > 0 ? `${versions[index]?.padEnd(versionWidth)}  ` : '';
    const room = Math.max(20, columns - Math.max(nameWidth, name.length) - version.length - 4);
    const about = shared ? oneLine(path) : clip(oneLine(description), room);
    return `  ${style.bold(name.padEnd(nameWidth))}  ${version}${style.dim(about)}`;
  });
}

/** Descriptions are cut to fit a terminal. Items that share a name show their paths instead. */
export function renderList({ items }: ListReport, columns: number | undefined, style: Style): string {
  const showSource = new Set(items.map(({ source }) => source)).size > 1;
  const sections = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const ofKind = items.filter((item) => item.kind === kind);
    return ofKind.length > 0 ? [heading, ...rows(ofKind, showSource, columns ?? Infinity, style)].join('\n') : [];
  });
  return sections.join('\n\n') || 'Nothing matches.';
}

export function renderInfo(info: InfoReport, style: Style): string {
  const { kind, name, version, description, source, path, tags, needs, permissions, programs, cost, files } = info;
  const needed = (needKind: string): string[] =>
    needs.flatMap((need) => (need.kind === needKind ? need.name + (need.range === '*' ? '' : `@${need.range}`) : []));
  const tools = permissions.flatMap((power) => /^tool: (.*)/.exec(power)?.[1] ?? []);
  const facts: [string, string[]][] = [
    ['source', [`${source}, ${path}`]],
    ['tags', tags],
    [kind === 'agent' ? 'subagents' : 'agents', needed('agent')],
    ['skills', needed('skill')],
    ['behaviors', needed('behavior')],
    ['criteria', [...new Set(needed('criterion'))]],
    ['tools', tools.map((tool) => (tool === '*' ? 'every tool' : tool))],
    ['permissions', permissions.filter((power) => !power.startsWith('tool: '))],
    ['programs', programs],
    ['context', files.length > 0 ? [`about ${cost.perTurn} tokens on every turn, ${cost.whenUsed} when used`] : []],
    ['installs', files.length > 8 ? [...files.slice(0, 8), `${files.length - 8} more`] : files],
  ];
  const lines = facts.flatMap(([label, values]) =>
    values.length > 0 ? `${style.dim(label.padEnd(12))}${oneLine(values.join(', '))}` : [],
  );
  return [`${kind} ${style.bold(name)} ${oneLine(version ?? '')}`.trimEnd(), printable(description), '', ...lines].join(
    '\n',
  );
}
