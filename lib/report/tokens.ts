import { oneLine, plural } from '../core/text.ts';
import type { FileTokens, TokensOutput } from '../generated/output/tokens.ts';
import type { Style } from './style.ts';

const HEADINGS = ['every turn', 'when used', 'tokens', 'in code', 'density'];

function row(cells: readonly (string | number | undefined)[], label: string): string {
  return `${HEADINGS.map(({ length }, index) => String(cells[index] ?? '').padStart(length)).join('  ')}  ${label}`;
}

function counts({ tokens, codeTokens, density }: FileTokens | FileTokens['sections'][number]): (string | number)[] {
  return [tokens, codeTokens, density.toFixed(2)];
}

/** Sections are shown for a single item, or when `everything` is asked for. */
export function renderTokens(
  { items, files, totals, agent_path }: TokensOutput,
  everything: boolean,
  style: Style,
): string {
  if (files.length === 0) return `No items in ${oneLine(agent_path)}.`;
  const priced = new Map(items.map((item) => [item.file, item]));
  const withSections = everything || items.length === 1 || files.length === 1;
  const lines = files.flatMap((file) => {
    const { perTurn, whenUsed } = priced.get(file.file) ?? {};
    const sections = (withSections ? file.sections : []).map((section) =>
      style.dim(
        row(['', '', ...counts(section)], `  ${'  '.repeat(Math.max(0, section.level - 1))}${oneLine(section.title)}`),
      ),
    );
    return [row([perTurn, whenUsed, ...counts(file)], oneLine(file.file)), ...sections];
  });
  return [
    style.bold(row(HEADINGS, 'file')),
    ...lines,
    style.bold(
      row(
        [totals.perTurn, '', totals.tokens, totals.codeTokens],
        `${plural(items.length, 'item')}, ${plural(files.length, 'file')}`,
      ),
    ),
    '',
    `Tokens are an estimate: characters / 4.${withSections ? '' : ' --verbose shows each section.'}`,
  ].join('\n');
}
