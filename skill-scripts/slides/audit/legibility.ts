import { backdropOf, layOver } from '../backdrop.ts';
import type { Brand } from '../brand.ts';
import { CONTRAST, contrast, contrastNeeded, mix, type Rgb, toHex } from '../color.ts';
import { isFooter, panelsOf, type Run, type Shape, type Slide, visibleRuns } from '../deck.ts';
import { colorsOf } from '../read/paint.ts';
import { inkOf } from './ink.ts';
import { excerpt, type Fault, type SlideRule, shown } from './rule.ts';

/** PowerPoint's own charts use 11.97 points where they say 12. */
const SIZE_ROUNDING = 0.05;

export const smallText: SlideRule = {
  fix: 'Cut words or split the slide, then raise the size.',
  *find(slide: Slide, { fonts: { minimum } }: Brand): Iterable<Fault> {
    for (const shape of shown(slide).filter((each) => !isFooter(each))) {
      const runs = panelsOf(shape).flatMap(visibleRuns);
      const [smallest] = [...runs, ...shape.labels.map(({ size = Infinity }) => ({ size, text: '' }))]
        .filter(({ size }) => size < minimum - SIZE_ROUNDING)
        .sort((a, b) => a.size - b.size);
      if (!smallest) continue;
      const what = smallest.text ? excerpt(smallest.text) : 'chart text';
      yield {
        shape,
        severity: 'error',
        issue: `${what} is ${Number(smallest.size.toFixed(1))} pt, under ${minimum} pt`,
      };
    }
  },
};

interface TextMeasure {
  run: Run;
  ratio: number;
  ink: Rgb;
  paper: Rgb;
}

/** The run at its most legible: over a gradient, it is at fault only if it is faint everywhere. */
function bestReading(run: Run, backdrop: Rgb[]): TextMeasure | undefined {
  const readings = (run.highlight ? [run.highlight.rgb] : backdrop).flatMap((paper) =>
    colorsOf(run.paint).map(({ rgb, alpha }) => {
      const ink = mix(paper, rgb, alpha);
      return { run, ink, paper, ratio: contrast(ink, paper) };
    }),
  );
  return readings.sort((a, b) => b.ratio - a.ratio)[0];
}

function ratioNeeded({ size, bold }: Run, shape: Shape): number {
  return isFooter(shape) ? CONTRAST.large : contrastNeeded(size, bold);
}

export const lowContrast: SlideRule = {
  fix: 'Darken or lighten the text, or change what is behind it.',
  *find(slide: Slide): Iterable<Fault> {
    const shapes = shown(slide);
    for (const [index, shape] of shapes.entries()) {
      const panels = panelsOf(shape).filter(({ text }) => text);
      if (panels.length === 0) continue;
      const beneath = [...slide.scenery, ...shapes.slice(0, index)];
      const [worst] = panels
        .flatMap((panel) => {
          const backdrop = layOver(backdropOf(inkOf(panel), slide, beneath), panel.fill);
          return visibleRuns(panel).flatMap((run) => bestReading(run, backdrop) ?? []);
        })
        .filter(({ run, ratio }) => ratio < ratioNeeded(run, shape))
        .sort((a, b) => a.ratio - b.ratio);
      if (!worst) continue;
      const { run, ink, paper, ratio } = worst;
      const measured = `${Math.floor(ratio * 10) / 10}:1, under ${ratioNeeded(run, shape)}:1`;
      yield {
        shape,
        severity: 'error',
        issue: `${excerpt(run.text)} is #${toHex(ink)} on #${toHex(paper)}: ${measured}`,
      };
    }
  },
};
