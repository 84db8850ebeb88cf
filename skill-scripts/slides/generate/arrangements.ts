import type { Box } from '../box.ts';
import { CONTRAST, contrast } from '../color.ts';
import { type Arrangement, band, type Grid, type Patch, type Slot } from './grid.ts';
import { fits, type Line } from './text.ts';
import { INK, legibleOn } from './theme.ts';

const CAPTION_HEIGHT = 28;

export function columnNames(count: number): string[] {
  return count === 2 ? ['Left', 'Right'] : ['Left', 'Middle', 'Right'];
}

/** A panel with a stripe along its top. */
function card(box: Box): Patch[] {
  return [
    { box, ink: INK.surface },
    { box: { ...box, h: 4 }, ink: INK.primary },
  ];
}

/** Takes a line for the caption from the foot of `box`. */
export function captioned(grid: Grid, box: Box): { above: Box; caption: Slot } {
  const above = { ...box, h: box.h - CAPTION_HEIGHT - 4 };
  const line = { ...box, y: box.y + box.h - CAPTION_HEIGHT, h: CAPTION_HEIGHT };
  const ink = legibleOn(grid.brand, 'background', 'muted');
  return { above, caption: grid.slot('Caption', line, [12], { anchor: 'b', ink }) };
}

export function list(grid: Grid): Arrangement {
  const { brand, body } = grid;
  const look = { style: 'list', anchor: 'ctr', ink: legibleOn(brand, 'surface') } as const;
  return {
    panels: [{ box: body, ink: INK.surface }],
    slots: [grid.slot('Text', grid.pad(body, 32, 12), [26, 24, 22, 20, 18], look)],
  };
}

/** A list on the bare page, for which each slide draws its own cards. */
export function shortList(grid: Grid): Arrangement {
  return { ...list(grid), panels: [] };
}

export function columns(grid: Grid, count: number, headed: boolean): Arrangement {
  const { brand } = grid;
  const cards = grid.columns(grid.body, count, count === 2 ? 32 : 20);
  const slots = cards.flatMap((box, at) => {
    const side = columnNames(count)[at];
    const inner = grid.pad(box, count === 2 ? 22 : 16, 14);
    const heading = grid.slot(`${side} heading`, band(inner, 0, 0.18), [26, 24, 22, 20, 18], {
      anchor: 'ctr',
      shrinksFirst: true,
      ink: legibleOn(brand, 'surface', 'primary'),
      style: 'heading',
    });
    const sizes: Slot['sizes'] = count === 2 ? [24, 22, 20, 18, 16, 14] : [20, 18, 16, 14];
    const text = grid.slot(`${side} text`, band(inner, headed ? 0.21 : 0, 1), sizes, {
      anchor: headed ? 't' : 'ctr',
      ink: legibleOn(brand, 'surface'),
      style: 'list',
    });
    return headed ? [heading, text] : [text];
  });
  return { panels: cards.flatMap(card), slots };
}

export function figure(grid: Grid, withText: boolean): Arrangement {
  const { brand, body } = grid;
  const side = { ...body, x: body.x + body.w * 0.69, w: body.w * 0.31 };
  const { above, caption } = captioned(grid, { ...body, w: withText ? side.x - 32 * grid.scale - body.x : body.w });
  if (!withText) return { panels: [], slots: [caption], figure: above };
  const text = grid.slot('Text', grid.pad(side, 18, 18), [20, 18, 16, 14], {
    anchor: 'ctr',
    ink: legibleOn(brand, 'surface'),
    style: 'list',
  });
  return { panels: [{ box: side, ink: INK.surface }], slots: [text, caption], figure: above };
}

export function timeline(grid: Grid, count: number): Arrangement {
  const { brand, scale } = grid;
  const { above, caption } = captioned(grid, grid.body);
  const [y, dot] = [above.y + above.h * 0.3, 20 * scale];
  const steps = grid.columns(above, count, 14).map((box, at) => {
    const [middle, panel] = [box.x + box.w / 2, band(box, 0.42, 1)];
    const panels: Patch[] = [
      { box: { x: middle - 0.75, y, w: 1.5, h: panel.y - y }, ink: INK.primary },
      { box: { x: middle - dot / 2, y: y - dot / 2, w: dot, h: dot }, ink: INK.primary, round: true },
      ...card(panel),
    ];
    const slots = [
      grid.slot(`Date ${at + 1}`, band(box, 0, 0.23), [26, 22, 20, 18, 16], {
        anchor: 'b',
        align: 'ctr',
        ink: legibleOn(brand, 'background', 'primary'),
        style: 'heading',
      }),
      grid.slot(`Event ${at + 1}`, grid.pad(panel, 10, 12), [count > 4 ? 20 : 22, 18, 16, 14], {
        anchor: 'ctr',
        align: 'ctr',
        ink: legibleOn(brand, 'surface'),
      }),
    ];
    return { panels, slots };
  });
  return {
    panels: [{ box: { ...above, y: y - 1.5, h: 3 }, ink: INK.accent }, ...steps.flatMap(({ panels }) => panels)],
    slots: [...steps.flatMap(({ slots }) => slots), caption],
  };
}

export function quotation(grid: Grid, quote: Line[]): Arrangement {
  const { brand, body } = grid;
  const inner = grid.pad(body, 56, 24);
  const paper = contrast(brand.colors.primary, brand.colors.background) >= CONTRAST.normal ? 'primary' : 'surface';
  const ink = legibleOn(brand, paper, 'background');
  const look = { anchor: 'ctr', ink, style: 'heading', bold: false } as const;
  const words = grid.slot('Quotation', band(inner, 0, 0.76), [40, 36, 32, 28, 24, 20, 18], look);
  // A quotation that is too long at its smallest size takes the space that parts it from the attribution.
  const hasRoom = fits(quote, words, Math.min(...words.sizes), brand);
  return {
    panels: [
      { box: body, ink: INK[paper] },
      { box: { ...body, w: 10 * grid.scale }, ink: paper === 'primary' ? INK.accent : INK.primary },
    ],
    slots: [
      hasRoom ? words : { ...words, box: band(inner, 0, 0.8) },
      grid.slot('Attribution', band(inner, 0.82, 1), [20, 18, 16, 14], { ink }),
    ],
  };
}
