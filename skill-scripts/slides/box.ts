/** A rectangle on a slide. Every length in this skill is in points. */
export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

export type Point = [x: number, y: number];

export interface Sides {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export const POINTS_PER_INCH = 72;
export const EMU_PER_POINT = 12_700;

export function emu(points: number): number {
  return Math.round(points * EMU_PER_POINT);
}

export function isNear(a: Box, b: Box, slack: number = 2): boolean {
  return (['x', 'y', 'w', 'h'] as const).every((side) => Math.abs(a[side] - b[side]) <= slack);
}

export function area({ w, h }: Box): number {
  return w * h;
}

export function intersection(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const w = Math.min(a.x + a.w, b.x + b.w) - x;
  const h = Math.min(a.y + a.h, b.y + b.h) - y;
  return { x, y, w: Math.max(0, w), h: Math.max(0, h) };
}

/** The share of `box` that lies inside `cover`. */
export function coverage(box: Box, cover: Box): number {
  return area(intersection(box, cover)) / (area(box) || 1);
}

export function inset({ x, y, w, h }: Box, { top, right, bottom, left }: Sides): Box {
  return { x: x + left, y: y + top, w: w - left - right, h: h - top - bottom };
}
