import { backdropOf, layOver } from './backdrop.ts';
import { type Box, coverage } from './box.ts';
import { mix, type Rgb, WHITE } from './color.ts';
import type { Color, Paint, Panel, Shape, Slide } from './deck.ts';
import { shareOnShape } from './on-shape.ts';
import { colorsOf } from './read/paint.ts';

const SAMPLES = 16;

/** Where `ink` starts and ends along a gradient that crosses `box`, as shares of its length. */
function reachOf(ink: Box, box: Box, angle: number): [from: number, to: number] {
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  const middle = ({ x, y, w, h }: Box): number => (x + w / 2) * across + (y + h / 2) * down;
  const length = ({ w, h }: Box): number => Math.abs(w * across) + Math.abs(h * down) || 1;
  const [centre, half] = [0.5 + (middle(ink) - middle(box)) / length(box), length(ink) / length(box) / 2];
  return [centre - half, centre + half];
}

/** The colours of a gradient at `ink`. One that is not straight gives them all, and any other fill gives none. */
function colorsAt(ink: Box, box: Box, fill: Paint): Color[] {
  const stops = colorsOf(fill)
    .flatMap((color) => (color.stop ? { color, ...color.stop } : []))
    .sort((a, b) => a.position - b.position);
  const [first] = stops;
  if (!first) return [];
  const [from, to] = first.angle === undefined ? [0, 1] : reachOf(ink, box, first.angle);
  return Array.from({ length: SAMPLES + 1 }, (_, at) => {
    const position = from + ((to - from) * at) / SAMPLES;
    const before = stops.findLast((stop) => stop.position <= position) ?? first;
    const after = stops.find((stop) => stop.position > position) ?? before;
    const share = after === before ? 0 : (position - before.position) / (after.position - before.position);
    const [a, b] = [before.color, after.color];
    return { ...a, rgb: mix(a.rgb, b.rgb, share), alpha: a.alpha + (b.alpha - a.alpha) * share };
  });
}

/** The colours behind a panel's letters, if what they stand on is a gradient. */
export function gradientUnder(ink: Box, panel: Panel, slide: Slide, beneath: Shape[]): Rgb[] {
  const shownOver = (under: () => Rgb[], { box, fill }: Pick<Panel, 'box' | 'fill'>): Rgb[] => {
    const colors = colorsAt(ink, box, fill);
    return colors.length > 0 ? layOver(under(), colors) : [];
  };
  if (panel.fill.length > 0) return shownOver(() => backdropOf(ink, slide, beneath), panel);
  const at = beneath.findLastIndex(
    (shape) => shape.fill.length > 0 && coverage(ink, shape.box) >= 0.5 && shareOnShape(ink, shape) >= 0.5,
  );
  const paper = beneath[at];
  if (paper) return shownOver(() => backdropOf(ink, slide, beneath.slice(0, at)), paper);
  return shownOver(() => [WHITE], { box: slide.box, fill: slide.background });
}
