import { oneLine, plural } from '../core/text.ts';
import type { DoccheckOutput } from '../generated/output/doccheck.ts';
import type { Style } from './style.ts';

export function renderDoccheck({ pages, blocks, findings }: DoccheckOutput, style: Style): string {
  if (pages === 0) return 'No README.md and no docs/ here, so there is nothing to check.';
  const lines = findings.flatMap(({ location, issue, rule, fix }) => [
    `${style.bold(`${oneLine(location.file)}:${location.line}`)}  ${oneLine(issue)}  ${style.dim(rule)}`,
    `  ${style.dim(oneLine(fix))}`,
  ]);
  const verdict = findings.length > 0 ? style.red(plural(findings.length, 'finding')) : style.green('No findings');
  return [...lines, `${verdict} in ${plural(blocks, 'shell block')} of ${plural(pages, 'page')}.`].join('\n');
}
