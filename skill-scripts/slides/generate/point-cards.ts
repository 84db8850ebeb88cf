import type { Patch, Slot } from './grid.ts';
import type { Design } from './layouts.ts';
import type { SlidePage } from './pages.ts';
import { movedTo, type Rows, rowsAt, spaced } from './rows.ts';
import { type Line, pointsOf } from './text.ts';
import { INK, largeOn } from './theme.ts';

const POINTS = { least: 2, most: 6 };
/** The space above and below a point together, as a multiple of the size of its text. */
const AIR = { least: 0.7, most: 3 };
/** Text is made smaller by no more than this to keep each point on one line. */
const ONE_LINE_SHRINK = 0.8;
/** The widths of the block that holds a number, of the stripe beside a bullet, and of the space between two cards. */
const [BLOCK, STRIPE, GUTTER] = [64, 8, 12];
/** Half the width of a digit, as a share of its size. */
const HALF_DIGIT = 0.3;

/**
 * A short list with a card behind each point. The list is still one text in the layout's placeholder, with its own
 * bullets or numbers. Nothing is given for a list that is too long for cards, or whose wrapping is in doubt.
 */
export function pointCards(lines: Line[], numbered: boolean, { layouts, grid, brand }: Design): SlidePage | undefined {
  const [layout, { body, scale }, count] = [layouts.shortList, grid, pointsOf(lines).length];
  const list = layout.slots.find(({ name }) => name === 'Text');
  if (!list || list.align === 'ctr' || list.align === 'r') return undefined;
  if (count < POINTS.least || count > POINTS.most) return undefined;

  const hasBlocks = numbered && lines.every(({ level }) => level === 0);
  const [edge, gutter] = [(hasBlocks ? BLOCK : STRIPE) * scale, Math.round(GUTTER * scale)];
  const slotAt = (size: number): Slot => {
    const [start, end] = [body.x + edge + 24 * scale, body.x + body.w - 16 * scale];
    const x = hasBlocks ? body.x + edge / 2 - size * HALF_DIGIT : start;
    const numbers = { ink: largeOn(brand, 'primary', 'background'), indent: start - x };
    return { ...list, box: { ...body, x, w: end - x }, ...(hasBlocks && { numbers }) };
  };
  const airIn = ({ height }: Rows): number => Math.floor((body.h - height - gutter * (count - 1)) / count);
  const fitting = list.sizes
    .flatMap((size) => rowsAt(size, [{ slot: slotAt(size), lines }], brand) ?? [])
    .filter((rows) => airIn(rows) >= rows.size * AIR.least);
  const isUnwrapped = ({ size, heights }: Rows): boolean =>
    size >= list.sizes[0] * ONE_LINE_SHRINK && heights.every((height) => height < 2 * size);
  const rows = fitting.find(isUnwrapped) ?? fitting[0];
  if (!rows) return undefined;

  const air = Math.min(airIn(rows), rows.size * AIR.most);
  const height = rows.height + air * count + gutter * (count - 1);
  const top = body.y + (body.h - height) / 2;
  const drawn = rows.heights.flatMap((own, row): Patch[] => {
    const y = rows.heights.slice(0, row).reduce((sum, above) => sum + above + air + gutter, top);
    const box = { ...body, y, h: own + air };
    return [
      { box, ink: INK.surface, decorative: true },
      { box: { ...box, w: edge }, ink: INK.primary, decorative: true },
    ];
  });
  const slot = slotAt(rows.size);
  const text = movedTo(slot, { ...slot.box, y: top + air / 2, h: height - air / 2 });
  return {
    layout: { ...layout, drawn, slots: layout.slots.map((each) => (each === list ? text : each)) },
    texts: { Text: spaced(rows, 0, air + gutter) },
    ...(numbered && { firstNumber: 1 }),
  };
}
