import { RegistryError } from '../../../lib/core/errors.ts';
import { area, type Box, coverage, inset, isNear } from '../box.ts';
import { hasSameDesign, isFooter, type Shape } from '../deck.ts';
import { shareOnShape } from '../on-shape.ts';
import { familyOf } from '../read/inherit.ts';
import type { Placeholder, TemplateLayout } from '../read/layouts.ts';

/** The layouts that a deck is built on. One layout may serve several ends. */
export interface Choice {
  cover: TemplateLayout;
  section: TemplateLayout;
  content: TemplateLayout;
  /** Looks like `content`, and is drawn on. */
  canvas: TemplateLayout;
  /** The part of both that is free for content. */
  room: Box;
}

const TEXT_TYPES = new Set(['obj', 'body', 'subTitle']);
/** The least share of the page's width and height that content needs. */
const LEAST_ROOM = { w: 0.45, h: 0.35 };
const CLEARANCE = 6;
/** What counts against a layout for content, each as a share of its room that artwork covers. */
const ORNAMENT = 0.03;
const PICTURED_PAGE = 0.5;
const OTHER_USE = 0.25;

export function innerBox({ box, text }: Shape): Box {
  return text ? inset(box, text.insets) : box;
}

export function titleIn({ shapes }: TemplateLayout): Placeholder | undefined {
  return shapes.find(({ role, text, box }) => familyOf(role.type) === 'title' && !text?.vertical && area(box) > 0);
}

/** The placeholders that take text, the largest first. */
export function bodiesIn({ shapes }: TemplateLayout): Placeholder[] {
  const bodies = shapes.filter(({ role, text }) => TEXT_TYPES.has(role.type) && !text?.vertical);
  return bodies.sort((a, b) => area(b.box) - area(a.box));
}

/** The body's frame, or else the page below the title. It stops short of a footer or logo near its foot. */
function roomIn(layout: TemplateLayout): Box {
  const [[body], title, page] = [bodiesIn(layout), titleIn(layout), layout.box];
  const heading = title ? innerBox(title) : page;
  const y = heading.y + heading.h + 2 * CLEARANCE;
  const room = body ? innerBox(body) : { ...heading, y, h: page.h * 0.92 - y };
  const tops = [...layout.shapes.filter(isFooter), ...layout.scenery.filter(({ rectangular }) => rectangular)]
    .map(({ box }) => box)
    .filter((box) => box.y > room.y + room.h * 0.75 && box.x < room.x + room.w && box.x + box.w > room.x)
    .map((box) => box.y - CLEARANCE);
  return { ...room, h: Math.min(room.y + room.h, ...tops) - room.y };
}

function isRoomy(layout: TemplateLayout): boolean {
  const { w, h } = roomIn(layout);
  return w >= layout.box.w * LEAST_ROOM.w && h >= layout.box.h * LEAST_ROOM.h;
}

/** How much lies about where the title and the content would go, as it does on a cover. A clear page gives 0. */
function clutterOf(layout: TemplateLayout): number {
  const places = [roomIn(layout), titleIn(layout)?.box ?? []].flat();
  const costs = places.flatMap((place) =>
    layout.scenery.map((shape) => {
      const share = shareOnShape(place, shape);
      // What is under all of the text is its paper. A line or a small ornament covers little, and still cuts a word.
      return share >= 0.9 ? 0 : Math.max(share, coverage(shape.box, place) > 0.5 ? ORNAMENT : 0);
    }),
  );
  return costs.reduce((sum, cost) => sum + cost, layout.background === 'unknown' ? PICTURED_PAGE : 0);
}

function isCover({ type, shapes, name, inheritable }: TemplateLayout): boolean {
  const isDeclared = type === 'title' || shapes.some(({ role }) => role.type === 'ctrTitle');
  return inheritable && (isDeclared || /^(?:title slide|cover)/i.test(name));
}

/** The template's own choice comes first, where it can be trusted. Otherwise a clear page weighs most, then room. */
function contentAmong(layouts: TemplateLayout[]): TemplateLayout | undefined {
  const cost = (layout: TemplateLayout): number => {
    const [body, other] = bodiesIn(layout);
    if (isCover(layout) || body?.role.type === 'subTitle') return Number.MAX_VALUE;
    const otherUses = [!body || other, layout.opensFile && !layout.inheritable].filter(Boolean).length;
    return clutterOf(layout) + otherUses * OTHER_USE - area(roomIn(layout)) / area(layout.box) / 2;
  };
  const roomy = layouts.filter(isRoomy);
  return (
    roomy.find(({ type, inheritable }) => inheritable && type === 'obj') ?? roomy.sort((a, b) => cost(a) - cost(b))[0]
  );
}

function unusable(file: string, why: string): RegistryError {
  const hint = 'In the slide master view, add a layout with a title above a large content placeholder.';
  return new RegistryError('bad-template', `has no usable layout: ${why}`, { file, hint });
}

export function chooseLayouts(layouts: TemplateLayout[], file: string): Choice {
  const titled = layouts.filter(titleIn);
  if (titled.length === 0) throw unusable(file, 'none has a title placeholder');
  const content = contentAmong(titled);
  if (!content) throw unusable(file, 'none that has a title leaves room for content');
  const opening = titled.filter(({ opensFile, inheritable }) => opensFile && !inheritable);
  const cover = titled.find(isCover) ?? opening.find((layout) => bodiesIn(layout).length > 0) ?? opening[0] ?? content;
  const isCanvas = (layout: TemplateLayout): boolean =>
    layout.type === 'titleOnly' &&
    hasSameDesign(layout, content) &&
    isNear(titleIn(layout)?.box ?? layout.box, titleIn(content)?.box ?? layout.box);
  return {
    cover,
    section: titled.find(({ type, name }) => type === 'secHead' || /section|divider/i.test(name)) ?? cover,
    content,
    canvas: titled.find(isCanvas) ?? content,
    room: roomIn(content),
  };
}

/** The placeholders of `count` columns from left to right, each from top to bottom, if the layout is just that. */
export function columnsIn(layout: TemplateLayout, count: number, headed: boolean): Placeholder[][] | undefined {
  const bodies = bodiesIn(layout).sort((a, b) => a.box.x - b.box.x);
  const each = headed ? 2 : 1;
  const others = layout.shapes.filter((shape) => !isFooter(shape)).length - 1;
  if (!titleIn(layout) || bodies.length !== count * each || others !== bodies.length) return undefined;
  const columns = Array.from({ length: count }, (_, at) =>
    bodies.slice(at * each, (at + 1) * each).sort((a, b) => a.box.y - b.box.y),
  );
  const boxes = columns.map((column) => column.map(({ box }) => box));
  const isColumn = ([heading, text = heading]: Box[], at: number): boolean => {
    const before = boxes[at - 1]?.at(-1);
    if (!heading || !text || text.h < layout.box.h * LEAST_ROOM.h || (headed && heading.h > text.h / 2)) return false;
    return !before || (text.x > before.x + before.w / 2 && Math.abs(text.w - before.w) < text.w / 10);
  };
  return boxes.every(isColumn) ? columns : undefined;
}
