import { child, childrenNamed, descendants, type XmlElement } from '../../office/xml.ts';
import type { Box, Point } from '../box.ts';
import type { Shape } from '../deck.ts';
import { isOn, points } from './inherit.ts';

/** From a group's own coordinates to the slide's. */
export type Projection = (point: Point) => Point;

export const ON_SLIDE = (point: Point): Point => point;

function boxOf(transform: XmlElement | undefined, offset: string, extent: string): Box {
  const { x, y } = child(transform, offset)?.attributes ?? {};
  const { cx, cy } = child(transform, extent)?.attributes ?? {};
  return { x: points(x), y: points(y), w: points(cx), h: points(cy) };
}

/** Flips and turns a point about the centre of the shape. */
function orient(transform: XmlElement | undefined): Projection {
  const { x, y, w, h } = boxOf(transform, 'off', 'ext');
  const { rot, flipH, flipV } = transform?.attributes ?? {};
  const angle = ((Number(rot) || 0) / 60_000 / 180) * Math.PI;
  const [centreX, centreY, cos, sin] = [x + w / 2, y + h / 2, Math.cos(angle), Math.sin(angle)];
  return ([pointX, pointY]) => {
    const across = (pointX - centreX) * (isOn(flipH) ? -1 : 1);
    const down = (pointY - centreY) * (isOn(flipV) ? -1 : 1);
    return [centreX + across * cos - down * sin, centreY + across * sin + down * cos];
  };
}

export function enterGroup(transform: XmlElement | undefined, outer: Projection): Projection {
  const frame = boxOf(transform, 'off', 'ext');
  const inner = boxOf(transform, 'chOff', 'chExt');
  const [scaleX, scaleY] = [inner.w ? frame.w / inner.w : 1, inner.h ? frame.h / inner.h : 1];
  const turn = orient(transform);
  return ([x, y]) => outer(turn([frame.x + (x - inner.x) * scaleX, frame.y + (y - inner.y) * scaleY]));
}

/** Nothing is given for a path whose corners take arcs or formulas to find. */
export function outlineOf(properties: XmlElement | undefined, outer: Projection): Shape['outline'] {
  const transform = child(properties, 'xfrm');
  const [{ x, y, w, h }, turn] = [boxOf(transform, 'off', 'ext'), orient(transform)];
  const paths = childrenNamed(child(properties, 'custGeom', 'pathLst'), 'path');
  const pieces = paths.map((path) =>
    descendants(path, 'pt').map(({ attributes }) => {
      const across = Number(attributes.x) / Number(path.attributes.w);
      const down = Number(attributes.y) / Number(path.attributes.h);
      return outer(turn([x + across * w, y + down * h]));
    }),
  );
  const isPlain = paths.every((path) => !child(path, 'arcTo')) && pieces.flat(2).every(Number.isFinite);
  return isPlain && pieces.some((corners) => corners.length > 2) ? pieces : undefined;
}

/** Whether a shape is neither turned nor flipped, by itself or by its groups. */
export function isUpright(transform: XmlElement | undefined, outer: Projection): boolean {
  const turn = orient(transform);
  const [origin, right, below] = [outer(turn([0, 0])), outer(turn([1, 0])), outer(turn([0, 1]))];
  return right[0] > origin[0] && below[1] > origin[1] && Math.abs(right[1] - origin[1]) < 0.01;
}

export function place(transform: XmlElement | undefined, outer: Projection): Pick<Shape, 'box' | 'size' | 'rotated'> {
  const { x, y, w, h } = boxOf(transform, 'off', 'ext');
  const turn = orient(transform);
  const corner = (across: number, down: number): Point => outer(turn([x + across * w, y + down * h]));
  const [origin, right, below] = [corner(0, 0), corner(1, 0), corner(0, 1)];
  const corners = [origin, right, below, corner(1, 1)];
  const [xs, ys] = [corners.map((point) => point[0]), corners.map((point) => point[1])];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const reach = (point: Point): number => Math.hypot(point[0] - origin[0], point[1] - origin[1]);
  return {
    box: { x: left, y: top, w: Math.max(...xs) - left, h: Math.max(...ys) - top },
    size: { w: reach(right), h: reach(below) },
    rotated: Math.abs(right[1] - origin[1]) > 1,
  };
}
