import { backdropOf, layOver } from '../backdrop.ts';
import type { Brand } from '../brand.ts';
import { CONTRAST, contrast, contrastNeeded, mix, type Rgb, toHex } from '../color.ts';
import { isFooter, type Panel, panelsOf, type Run, type Shape, type Slide, visibleRuns } from '../deck.ts';
import { gradientUnder } from '../gradient.ts';
import { colorsOf } from '../read/paint.ts';
import { inkOf } from './ink.ts';
import { excerpt, type Fault, type Remark, type SlideRule, shown } from './rule.ts';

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

/** The run on each colour that may be behind it, from the most legible to the least. */
function readingsOf(run: Run, backdrop: Rgb[]): TextMeasure[] {
  const readings = (run.highlight ? [run.highlight.rgb] : backdrop).flatMap((paper) =>
    colorsOf(run.paint).map(({ rgb, alpha }) => {
      const ink = mix(paper, rgb, alpha);
      return { run, ink, paper, ratio: contrast(ink, paper) };
    }),
  );
  return readings.sort((a, b) => b.ratio - a.ratio);
}

function ratioNeeded({ size, bold }: Run, shape: Shape): number {
  return isFooter(shape) ? CONTRAST.large : contrastNeeded(size, bold);
}

type Reader = (panel: Panel, slide: Slide, beneath: Shape[]) => TextMeasure[];

/** Each run at its most legible. A template's own title is often faint at one end of its band, and is no fault. */
const atBest: Reader = (panel, slide, beneath) => {
  const backdrop = layOver(backdropOf(inkOf(panel), slide, beneath), panel.fill);
  return visibleRuns(panel).flatMap((run) => readingsOf(run, backdrop)[0] ?? []);
};

/** Each run at its least legible, on the part of a gradient where the letters stand. */
const onGradient: Reader = (panel, slide, beneath) => {
  const backdrop = gradientUnder(inkOf(panel), panel, slide, beneath);
  return backdrop.length > 0 ? visibleRuns(panel).flatMap((run) => readingsOf(run, backdrop).at(-1) ?? []) : [];
};

/** The worst reading of each shape that has one under the limit. */
function* faintText(slide: Slide, read: Reader): Generator<{ shape: Shape; text: string; measured: string }> {
  const shapes = shown(slide);
  for (const [index, shape] of shapes.entries()) {
    const panels = panelsOf(shape).filter(({ text }) => text);
    if (panels.length === 0) continue;
    const beneath = [...slide.scenery, ...shapes.slice(0, index)];
    const [worst] = panels
      .flatMap((panel) => read(panel, slide, beneath))
      .filter(({ run, ratio }) => ratio < ratioNeeded(run, shape))
      .sort((a, b) => a.ratio - b.ratio);
    if (!worst) continue;
    const { run, ink, paper, ratio } = worst;
    const measured = `#${toHex(ink)} on #${toHex(paper)}: ${Math.floor(ratio * 10) / 10}:1, under ${ratioNeeded(run, shape)}:1`;
    yield { shape, text: excerpt(run.text), measured };
  }
}

export const lowContrast: SlideRule = {
  fix: 'Darken or lighten the text, or change what is behind it.',
  *find(slide: Slide): Iterable<Fault> {
    for (const { shape, text, measured } of faintText(slide, atBest)) {
      yield { shape, severity: 'error', issue: `${text} is ${measured}` };
    }
  },
  *remark(slide: Slide): Iterable<Remark> {
    const faint = [...faintText(slide, onGradient)];
    const failed = faint.length > 0 ? Array.from(faintText(slide, atBest), ({ shape }) => shape) : [];
    for (const { shape, measured } of faint) {
      if (!failed.includes(shape)) yield { shape, issue: `on a gradient, at worst ${measured}` };
    }
  },
};
