import type { Box } from '../box.ts';
import type { Brand } from '../brand.ts';
import { INK, type Ink, legibleOn } from './theme.ts';

/** A placeholder of a layout. */
export interface Slot {
  /** Its name in the selection pane. The one named `Title` is the slide's title. */
  name: string;
  box: Box;
  anchor: 't' | 'ctr' | 'b';
  /** The layout's size, then those that a long text may step down to. */
  sizes: [number, ...number[]];
  ink: Ink;
  style: 'heading' | 'plain' | 'list';
}

export interface Layout {
  name: string;
  /** Flat rectangles behind the content. */
  panels: { box: Box; ink: Ink }[];
  slots: Slot[];
  /** The frame that the logo must fit, against its right edge. */
  logo: Box;
  /** Where the footer's text goes. The slide number comes before it. */
  footer?: Box;
  /** Where a table, chart or picture goes. */
  figure?: Box;
}

export type Layouts = Record<
  'cover' | 'section' | 'bullets' | 'columns' | 'comparison' | 'figure' | 'figureWithText',
  Layout
>;

export const PAGE: Box = { x: 0, y: 0, w: 960, h: 540 };
const GUTTER = 32;
const TITLE_HEIGHT = 72;
const FOOTER_HEIGHT = 26;

/** The brand's margins and smallest size, as the means to build layouts. */
class Grid {
  readonly brand: Brand;
  /** The page inside its margins. */
  readonly frame: Box;
  readonly footer: Box;
  /** What is left between the title and the footer. */
  readonly body: Box;

  constructor(brand: Brand) {
    const { top, right, bottom, left } = brand.margins;
    this.brand = brand;
    this.frame = { x: left, y: top, w: PAGE.w - left - right, h: PAGE.h - top - bottom };
    this.footer = this.row(PAGE.h - bottom - FOOTER_HEIGHT, FOOTER_HEIGHT);
    const bodyTop = top + TITLE_HEIGHT + 32;
    this.body = this.row(bodyTop, this.footer.y - 12 - bodyTop);
  }

  row(y: number, h: number): Box {
    return { ...this.frame, y, h };
  }

  slot(name: string, box: Box, sizes: Slot['sizes'], look: Partial<Slot> = {}): Slot {
    const { minimum } = this.brand.fonts;
    const [first, ...smaller] = sizes;
    return {
      name,
      box,
      sizes: [Math.max(first, minimum), ...smaller.filter((size) => size >= minimum)],
      anchor: 't',
      ink: legibleOn(this.brand, 'background'),
      style: 'plain',
      ...look,
    };
  }
}

function cover(grid: Grid): Layout {
  const { brand, frame } = grid;
  const band = { ...PAGE, h: frame.y + frame.h - 84 };
  const ink = legibleOn(brand, 'primary', 'background');
  const below = grid.row(band.h + 34, 44);
  return {
    name: 'Title Slide',
    panels: [
      { box: band, ink: INK.primary },
      { box: { ...PAGE, y: band.h, h: 6 }, ink: INK.accent },
    ],
    slots: [
      grid.slot('Title', grid.row(band.h - 300, 170), [46, 40, 34, 28], { anchor: 'b', ink, style: 'heading' }),
      grid.slot('Subtitle', grid.row(band.h - 114, 84), [22, 20, 18], { ink }),
      grid.slot('Byline', { ...below, w: below.w - 220 }, [16, 14], {
        anchor: 'ctr',
        ink: legibleOn(brand, 'background', 'muted'),
      }),
    ],
    logo: { ...below, x: below.x + below.w - 180, w: 180 },
  };
}

function page(grid: Grid, name: string, slots: Slot[], panels: Layout['panels'] = []): Layout {
  const { brand, frame, footer } = grid;
  const ink = legibleOn(brand, 'background', 'primary');
  return {
    name,
    panels: [{ box: { ...grid.row(frame.y + TITLE_HEIGHT + 8, 4), w: 56 }, ink: INK.accent }, ...panels],
    slots: [
      grid.slot('Title', grid.row(frame.y, TITLE_HEIGHT), [28, 24, 20], { anchor: 'b', ink, style: 'heading' }),
      ...slots,
    ],
    logo: { ...footer, x: footer.x + footer.w - 110, w: 110 },
    footer: { ...footer, x: footer.x + 36, w: footer.w - 170 },
  };
}

function section(grid: Grid): Layout {
  const { brand, footer } = grid;
  const band = { ...PAGE, y: 130, h: Math.min(260, footer.y - 140) };
  const ink = legibleOn(brand, 'surface', 'primary');
  return {
    ...page(grid, 'Section Header', []),
    panels: [
      { box: band, ink: INK.surface },
      { box: { ...band, w: 12 }, ink: INK.primary },
    ],
    slots: [
      grid.slot('Title', grid.row(band.y + 24, 120), [40, 34, 28], { anchor: 'b', ink, style: 'heading' }),
      grid.slot('Subtitle', grid.row(band.y + 156, 76), [20, 18], { ink: legibleOn(brand, 'surface', 'muted') }),
    ],
  };
}

function columns(grid: Grid, withHeadings: boolean): Layout {
  const { brand, body } = grid;
  const w = (body.w - GUTTER) / 2;
  const cards = { Left: { ...body, w }, Right: { ...body, x: body.x + w + GUTTER, w } };
  const above = withHeadings ? 68 : 24;
  const slots = Object.entries(cards).flatMap(([side, card]) => {
    const inner = { x: card.x + 22, w: w - 44 };
    const heading = grid.slot(`${side} heading`, { ...inner, y: card.y + 16, h: 44 }, [24, 20, 18], {
      anchor: 'ctr',
      ink: legibleOn(brand, 'surface', 'primary'),
      style: 'heading',
    });
    const text = grid.slot(
      `${side} text`,
      { ...inner, y: card.y + above, h: card.h - above - 14 },
      [22, 20, 18, 16, 14],
      {
        ink: legibleOn(brand, 'surface'),
        style: 'list',
      },
    );
    return withHeadings ? [heading, text] : [text];
  });
  const panels = Object.values(cards).map((box) => ({ box, ink: INK.surface }));
  return page(grid, withHeadings ? 'Comparison' : 'Two Content', slots, panels);
}

function figure(grid: Grid, withText: boolean): Layout {
  const { brand, body } = grid;
  const side = { ...body, x: body.x + body.w * 0.69, w: body.w * 0.31 };
  const box = { ...body, w: withText ? side.x - GUTTER - body.x : body.w, h: body.h - 32 };
  const caption = grid.slot('Caption', { ...box, y: box.y + box.h + 4, h: 28 }, [12], {
    anchor: 'b',
    ink: legibleOn(brand, 'background', 'muted'),
  });
  if (!withText) return { ...page(grid, 'Figure', [caption]), figure: box };
  const text = grid.slot('Text', { x: side.x + 18, y: side.y + 18, w: side.w - 36, h: side.h - 36 }, [18, 16, 14], {
    anchor: 'ctr',
    ink: legibleOn(brand, 'surface'),
    style: 'list',
  });
  return { ...page(grid, 'Figure with Text', [text, caption], [{ box: side, ink: INK.surface }]), figure: box };
}

export function layoutsFor(brand: Brand): Layouts {
  const grid = new Grid(brand);
  return {
    cover: cover(grid),
    section: section(grid),
    bullets: page(grid, 'Title and Content', [grid.slot('Text', grid.body, [24, 22, 20, 18], { style: 'list' })]),
    columns: columns(grid, false),
    comparison: columns(grid, true),
    figure: figure(grid, false),
    figureWithText: figure(grid, true),
  };
}
