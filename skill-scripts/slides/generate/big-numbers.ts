import type { Box } from '../box.ts';
import { measure } from '../measure.ts';
import { captioned } from './arrangements.ts';
import type { Arrangement, Grid, Patch, Slot } from './grid.ts';
import { fittingSize, greatestHeight, type Line, setIn } from './text.ts';
import { INK, legibleOn, strongOn } from './theme.ts';

export interface Figures {
  values: Line[][];
  labels: Line[][];
}

/** The cards in one of the ways in which they could be dealt, and the size that it allows their numbers. */
interface Deal extends Arrangement {
  size: number;
  /** How much too tall and too wide its texts are for a card, at their smallest. */
  excess: number;
}

const NUMBER_SIZES: Slot['sizes'] = [
  160, 144, 128, 112, 104, 96, 88, 80, 76, 72, 68, 64, 60, 56, 52, 48, 44, 40, 32, 24,
];
const GUTTER = 16;
const PADDING = { across: 20, least: 9, most: 36 };
/** The share of a card's width that its number has, where the label is beside it. */
const NUMBER_SHARE = 0.46;
/** The share of a card's height that a label under the number may take before it is made smaller. */
const LABEL_SHARE = 0.36;

function deal(grid: Grid, room: Box, across: number, { values, labels }: Figures): Deal {
  const { brand, scale } = grid;
  const [down, gutter] = [Math.ceil(values.length / across), GUTTER * scale];
  const isBeside = across === 1 && down > 1;
  const cells = grid.columns({ ...room, h: (room.h - gutter * (down - 1)) / down }, across, GUTTER);
  const inner = grid.pad(cells[0] ?? room, PADDING.across, PADDING.least);
  const numberWidth = isBeside ? inner.w * NUMBER_SHARE : inner.w;
  const labelStart = isBeside ? numberWidth + 28 * scale : 0;

  const labelBox = { ...inner, w: inner.w - labelStart, h: inner.h * (isBeside ? 1 : LABEL_SHARE) };
  const label = grid.slot('Label', labelBox, [down > 1 && !isBeside ? 20 : 26, 20, 18, 16, 14], {
    ...(isBeside ? { anchor: 'ctr' } : { align: 'ctr' }),
    ink: legibleOn(brand, 'surface'),
    onSlide: {},
  });
  const fitted = fittingSize(labels, label, brand);
  const holds = (size: number): boolean => size <= fitted && greatestHeight(labels, label, size, brand) <= inner.h;
  const labelSize = label.sizes.find(holds) ?? Math.min(...label.sizes);
  const labelHeight = greatestHeight(labels, label, labelSize, brand);
  const numberBox = { ...inner, w: numberWidth, h: inner.h - (isBeside ? 0 : labelHeight) };
  const number = grid.slot('Number', numberBox, NUMBER_SIZES, {
    anchor: 'ctr',
    align: isBeside ? 'r' : 'ctr',
    ink: strongOn(brand, 'surface', 'primary'),
    style: 'heading',
    oneLine: true,
    onSlide: {},
  });
  const size = fittingSize(values, number, brand);

  const extents = values.map((lines) =>
    measure(
      lines.map((line) => setIn(number, line, size, brand)),
      Infinity,
    ),
  );
  const valueHeight = Math.max(...extents.map(({ height }) => height));
  const overhang = Math.max(0, ...extents.map(({ width }) => width - numberWidth));
  const needed = isBeside ? Math.max(valueHeight, labelHeight) : valueHeight + labelHeight;
  const content = Math.min(needed, inner.h);
  const h = Math.min(cells[0]?.h ?? room.h, content + 2 * PADDING.most * scale);
  const top = room.y + (room.h - h * down - gutter * (down - 1)) / 2;
  const cards = values.map((_, at) => ({
    ...room,
    ...cells[at % across],
    y: top + Math.floor(at / across) * (h + gutter),
    h,
  }));
  const slots = cards.flatMap((card, at): Slot[] => {
    // A line of digits has more air above it than a label has below, so the pair is set a little high.
    const [x, y] = [card.x + PADDING.across * scale, card.y + (h - content) * (isBeside ? 0.5 : 0.35)];
    const numberHeight = isBeside ? content : (valueHeight * content) / needed;
    const place = isBeside
      ? { x: x + labelStart, y, h: content }
      : { x, y: y + numberHeight, h: content - numberHeight };
    return [
      { ...number, name: `Number ${at + 1}`, sizes: [size], box: { x, y, w: numberWidth, h: numberHeight } },
      { ...label, name: `Label ${at + 1}`, sizes: [labelSize], box: { ...labelBox, ...place } },
    ];
  });
  const panels = cards.flatMap((box): Patch[] => [
    { box, ink: INK.surface },
    { box: { ...box, w: 8 * scale }, ink: INK.primary },
  ]);
  return { size, excess: needed - content + overhang, panels, slots };
}

/** One row of cards, two rows of two, or a card to a row: of those that hold the text, the one with the largest numbers. */
export function bigNumbers(grid: Grid, figures: Figures, hasCaption: boolean): Arrangement {
  const { above, caption } = captioned(grid, grid.body);
  const count = figures.values.length;
  const { panels, slots } = [...(count === 4 ? [2] : []), 1, count]
    .map((across) => deal(grid, hasCaption ? above : grid.body, across, figures))
    .reduce((best, next) => ((best.excess - next.excess || next.size - best.size) > 0 ? next : best));
  return { panels, slots: [...slots, caption] };
}
