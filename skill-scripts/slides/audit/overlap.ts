import { type Box, coverage, inset, intersection, isNear } from '../box.ts';
import type { Shape, Slide } from '../deck.ts';
import { inkOf } from './ink.ts';
import { type Fault, type SlideRule, shown } from './rule.ts';

interface Placed {
  shape: Shape;
  /** What a reader must see: the letters of a text, or the whole of anything else. */
  ink: Box;
}

/** Boxes that share less than this only touch. */
const SLACK = 4;
const CONTAINED = 0.95;
const MUCH = 0.2;
/** A pile of shapes would otherwise give a finding for every pair. */
const MOST_FINDINGS = 20;

function meet(a: Box, b: Box): boolean {
  const { w, h } = intersection(a, b);
  return w > SLACK && h > SLACK;
}

function isSolid({ kind, fill, rectangular }: Shape): boolean {
  if (kind !== 'shape') return true;
  return rectangular && (fill === 'unknown' || (fill.length > 0 && fill.every(({ alpha }) => alpha >= 1)));
}

function isContent({ text, kind }: Shape): boolean {
  return text !== undefined || kind === 'table' || kind === 'chart';
}

/** The space that a shape was given. A placeholder's frame is the layout's choice, so only its letters count. */
function claimOf({ shape, ink }: Placed): Box {
  if (isSolid(shape) || !shape.text) return shape.box;
  return shape.placeholder ? ink : inset(shape.box, shape.text.insets);
}

function hidesContent(back: Placed, front: Placed): boolean {
  const covering = isSolid(front.shape) ? front.shape.box : front.ink;
  const annotates =
    back.shape.kind === 'chart' && coverage(covering, back.ink) >= CONTAINED && coverage(back.ink, covering) < MUCH;
  return isContent(back.shape) && meet(back.ink, covering) && !annotates;
}

/** Layers that are meant: a group, text on its card or photograph, an inset picture. */
function isLayered(back: Placed, front: Placed): boolean {
  if (back.shape.group && back.shape.group === front.shape.group) return true;
  const bothPictures = back.shape.kind === 'picture' && front.shape.kind === 'picture';
  if (bothPictures && coverage(back.ink, front.ink) >= 0.5) return false;
  return coverage(isSolid(back.shape) ? front.ink : claimOf(front), back.shape.box) >= CONTAINED;
}

/** The cards of one width, each above the next, that a list runs down from its first line to its last. */
function stackUnder({ shape, ink }: Placed, placed: Placed[]): Box[] {
  if (isSolid(shape) || !shape.text || shape.text.paragraphs.length < 2) return [];
  const cards = placed
    .filter((each) => each.shape.kind === 'shape' && !each.shape.text && meet(each.ink, ink))
    .map((each) => each.ink)
    .filter((box) => intersection(box, ink).w >= ink.w * CONTAINED)
    .sort((a, b) => a.y - b.y);
  const [first, last] = [cards[0], cards.at(-1)];
  if (!first || !last || first.y > ink.y + SLACK || last.y + last.h < ink.y + ink.h - SLACK) return [];
  return cards.every(({ x, w }) => isNear({ ...first, x, w }, first)) ? cards : [];
}

function judge(back: Placed, front: Placed): Fault['severity'] | undefined {
  if (!meet(back.shape.box, front.shape.box) && !meet(back.ink, front.ink)) return undefined;
  if (hidesContent(back, front)) return 'error';
  if (isLayered(back, front)) return undefined;
  const [a, b] = [claimOf(back), claimOf(front)];
  return Math.max(coverage(a, b), coverage(b, a)) >= MUCH ? 'warning' : undefined;
}

function takesPart(shape: Shape, slide: Box): boolean {
  // The upright bounds of a turned shape say little about what it touches.
  if (shape.rotated || shape.kind === 'line') return false;
  if (isContent(shape)) return true;
  return isSolid(shape) && !shape.decorative && coverage(shape.box, slide) > 0;
}

/** A band or backdrop that runs from edge to edge is there to be drawn on. */
function isBackdrop({ shape }: Placed, slide: Box): boolean {
  return !isContent(shape) && (shape.box.w >= slide.w * CONTAINED || shape.box.h >= slide.h * CONTAINED);
}

export const overlap: SlideRule = {
  fix: 'Move or resize one of them. Group shapes that are layered on purpose.',
  *find(slide: Slide): Iterable<Fault> {
    const placed = shown(slide)
      .filter((shape) => takesPart(shape, slide.box))
      .map((shape): Placed => ({ shape, ink: inkOf(shape) }));
    const stacks = new Map<Placed, Box[]>();
    const runsDown = (back: Placed, front: Placed): boolean => {
      if (!stacks.has(front)) stacks.set(front, stackUnder(front, placed));
      return stacks.get(front)?.some((card) => coverage(back.shape.box, card) >= CONTAINED) ?? false;
    };
    let found = 0;
    for (const [index, back] of placed.entries()) {
      if (isBackdrop(back, slide.box)) continue;
      for (const front of placed.slice(index + 1)) {
        const severity = judge(back, front);
        if (!severity || (severity === 'warning' && (isBackdrop(front, slide.box) || runsDown(back, front)))) continue;
        yield {
          shape: front.shape,
          severity,
          issue: `${severity === 'error' ? 'covers part of' : 'overlaps'} "${back.shape.name}"`,
        };
        if (++found === MOST_FINDINGS) return;
      }
    }
  },
};
