import { type Box, coverage, type Point } from './box.ts';
import type { Shape } from './deck.ts';

/** A place is tested at this many points across, and as many down. */
const SAMPLES = 10;

/** A point is inside if a ray from it crosses the edge an odd number of times. */
function encloses(corners: Point[], [x, y]: Point): boolean {
  const crossed = corners.filter(([x1, y1], at) => {
    const [x2, y2] = corners.at(at - 1) ?? [x1, y1];
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  });
  return crossed.length % 2 === 1;
}

/** A shape that has no outline of its own is taken to fill its bounds. */
export function isOnShape(point: Point, { box, outline }: Shape): boolean {
  const [x, y] = point;
  if (x < box.x || x > box.x + box.w || y < box.y || y > box.y + box.h) return false;
  return !outline || outline.some((corners) => encloses(corners, point));
}

/** The share of `place` that lies on the shape. */
export function shareOnShape(place: Box, shape: Shape): number {
  if (!shape.outline) return coverage(place, shape.box);
  const shares = Array.from({ length: SAMPLES }, (_, at) => (at + 0.5) / SAMPLES);
  const points = shares.flatMap((x) => shares.map((y): Point => [place.x + x * place.w, place.y + y * place.h]));
  return points.filter((point) => isOnShape(point, shape)).length / points.length;
}
