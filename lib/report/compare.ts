import { oneLine } from '../core/text.ts';
import type { Comparison, Difference, Side } from '../generated/output/compare.ts';
import type { Style } from './style.ts';

const TITLES: Record<Difference['area'], string> = {
  frontmatter: 'Frontmatter',
  capability: 'Capabilities',
  section: 'Sections',
  file: 'Files',
  permission: 'Permissions',
};

const VALUE_WIDTH = 60;

function clipped(value: string): string {
  const text = oneLine(value);
  return text.length > VALUE_WIDTH ? `${text.slice(0, VALUE_WIDTH - 1)}…` : text;
}

function differenceLine({ change, name, before, after, step }: Difference, style: Style): string {
  const edit = style.yellow('~');
  const mark = { added: style.green('+'), removed: style.red('-'), changed: edit, renamed: edit }[change];
  const values = [before, after].flatMap((value) => (value === undefined ? [] : clipped(value))).join(' -> ');
  const detail = values && (change === 'renamed' ? ` -> ${values}` : `: ${values}`);
  return `  ${mark} ${oneLine(name)}${detail}${step === 'none' ? '' : style.dim(`  (${step})`)}`;
}

function tokenLine(label: string, before: number, after: number): string {
  const change = after - before;
  return `  ${label} ${change === 0 ? after : `${before} -> ${after} (${change > 0 ? '+' : ''}${change})`}`;
}

function verdict({ before, after, step, nextVersion, versionFits }: Comparison, style: Style): string {
  if (step === 'none') return 'No change that needs a new version.';
  const advice = `This is a ${style.bold(step)} step${nextVersion ? `: ${before.version} -> ${nextVersion}` : ''}.`;
  return versionFits === false ? `${advice} ${style.yellow(`Its version says ${after.version}.`)}` : advice;
}

export function renderComparison(comparison: Comparison, style: Style): string {
  const { before, after, changes } = comparison;
  const label = ({ name, version, source }: Side): string => oneLine(`${name} ${version ?? ''} (${source})`);
  const areas = Object.entries(TITLES).flatMap(([area, title]) => {
    const lines = changes.filter((change) => change.area === area).map((change) => differenceLine(change, style));
    return lines.length > 0 ? [style.bold(title), ...lines].join('\n') : [];
  });
  const tokens = [
    style.bold('Tokens (estimated)'),
    tokenLine('every turn', before.tokens.perTurn, after.tokens.perTurn),
    tokenLine('when used ', before.tokens.whenUsed, after.tokens.whenUsed),
  ];
  return [`${label(before)} -> ${label(after)}`, ...areas, tokens.join('\n'), verdict(comparison, style)].join('\n\n');
}
