import { backdropOf, layOver } from '../backdrop.ts';
import { area, type Box, intersection } from '../box.ts';
import { contrast, type Rgb } from '../color.ts';
import type { Shape } from '../deck.ts';
import { isOnShape, shareOnShape } from '../on-shape.ts';
import type { TemplateLayout } from '../read/layouts.ts';
import { innerBox, titleIn } from './choose-layouts.ts';

const STRIPS = 100;
/** The heights in a title's frame at which letters may stand, as shares of it. */
const LETTER_HEIGHTS = [0.15, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85];
/** A frame that would keep less of its width than this is left as it was designed. */
const LEAST_WIDTH = 0.55;
/** Artwork with less contrast than this against the page is a watermark, as is any that is half transparent. */
const WATERMARK = 1.4;

function standsOut({ fill, strokes }: Shape, paper: Rgb[]): boolean {
  if (fill === 'unknown') return true;
  const paint = (fill.length > 0 ? fill : strokes).filter(({ alpha }) => alpha > 0.5);
  if (paint.length === 0 || paper.length === 0) return paint.length > 0;
  return layOver(paper, paint).some((color) => paper.every((behind) => contrast(color, behind) >= WATERMARK));
}

/** What shows in part of the frame. A shape that is under all of it is its paper, and hides what came before. */
function obstaclesIn(frame: Box, layout: TemplateLayout): Shape[] {
  const { scenery } = layout;
  const top = scenery.findLastIndex((shape) => shape.fill.length > 0 && shareOnShape(frame, shape) >= 0.9);
  const paper = backdropOf(frame, layout, scenery.slice(0, top + 1));
  return scenery.slice(top + 1).filter((shape) => area(intersection(frame, shape.box)) > 0 && standsOut(shape, paper));
}

/**
 * LibreOffice's masters have a title frame that spans the page, whatever is drawn at its ends, since a short title
 * never gets there. This gives the widest part of the frame that is clear, for a title that is a sentence.
 */
export function clearTitleBox(layout: TemplateLayout): Box | undefined {
  const title = titleIn(layout);
  if (!title || layout.inheritable) return undefined;
  const frame = innerBox(title);
  const obstacles = obstaclesIn(frame, layout);
  const step = frame.w / STRIPS;
  const isClear = (strip: number): boolean =>
    LETTER_HEIGHTS.every(
      (share) => !obstacles.some((shape) => isOnShape([frame.x + strip * step, frame.y + share * frame.h], shape)),
    );
  let [start, from, to] = [0, 0, 0];
  for (let strip = 0; strip <= STRIPS; strip++) {
    if (!isClear(strip)) start = strip + 2;
    else if (strip - start > to - from) [from, to] = [start, strip];
  }
  const width = to - from;
  if (width === STRIPS || width < STRIPS * LEAST_WIDTH) return undefined;
  return { ...frame, x: frame.x + from * step, w: width * step };
}
