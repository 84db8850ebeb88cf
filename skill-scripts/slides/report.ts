import type { Cli } from '../../lib/cli/context.ts';
import { oneLine, plural } from '../../lib/core/text.ts';
import type { DeckReport, SlideReport } from '../../lib/generated/slides/report.ts';
import type { Style } from '../../lib/report/style.ts';

function renderSlide({ slide, title, hidden, findings }: SlideReport, style: Style): string[] {
  const heading = `Slide ${slide}${hidden ? ' (hidden)' : ''}${title ? `: ${oneLine(title)}` : ''}`;
  const lines = findings.map(({ severity, rule, shape, issue }) => {
    const level = (severity === 'error' ? style.red : style.yellow)(severity.padEnd(7));
    return `  ${level}  ${rule.padEnd(16)}  ${oneLine(shape ? `${shape}: ${issue}` : issue)}`;
  });
  return [style.bold(heading), ...lines, ''];
}

function renderRemarks(slides: SlideReport[], style: Style): string[] {
  const lines = slides.flatMap(({ slide, remarks = [] }) =>
    remarks.map(({ rule, shape, issue }) => `  Slide ${slide}  ${rule}  ${oneLine(`${shape}: ${issue}`)}`),
  );
  return lines.length > 0 ? [style.bold('Remarks, which do not fail the deck'), ...lines, ''] : [];
}

function renderReport({ file, brand, template, status, summary, slides }: DeckReport, style: Style): string {
  const faulty = slides.filter(({ findings }) => findings.length > 0);
  const fixes = new Map(faulty.flatMap(({ findings }) => findings.map(({ rule, fix }) => [rule, fix])));
  const counts = [
    plural(summary.slides, 'slide'),
    plural(summary.errors, 'error'),
    plural(summary.warnings, 'warning'),
  ];
  const standard = [brand && `brand ${brand}`, template && `template ${template}`].filter(Boolean).join(', ');
  const verdict = status === 'pass' ? style.green('PASS') : style.red('FAIL');
  return [
    ...faulty.flatMap((slide) => renderSlide(slide, style)),
    ...renderRemarks(slides, style),
    ...Array.from(fixes, ([rule, fix]) => style.dim(`${rule}: ${fix}`)),
    `${verdict} ${oneLine(`${file}: ${counts.join(', ')} (${standard || 'no brand.json'})`)}`,
  ].join('\n');
}

/** Prints the report. Any finding makes the exit code 1. */
export function conclude(cli: Cli, report: DeckReport): void {
  cli.print(report, () => renderReport(report, cli.style));
  if (report.status === 'fail') cli.exitCode = 1;
}
