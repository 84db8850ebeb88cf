import type { Box } from '../box.ts';
import type { Brand } from '../brand.ts';
import type { TemplateLayout } from '../read/layouts.ts';
import { columns, figure, list, shortList } from './arrangements.ts';
import { type Arrangement, Grid, type Patch } from './grid.ts';
import { INK, legibleOn } from './theme.ts';

export interface Layout extends Arrangement {
  name: string;
  /** The frame that the logo must fit, against its right edge. */
  logo?: Box;
  /** Where the footer's text goes. The slide number comes before it. */
  footer?: Box;
  /** Panels that each slide draws for itself. */
  drawn?: Patch[];
  /** The template's layout that it stands for. */
  source?: TemplateLayout;
}

export type Layouts = Record<
  | 'cover'
  | 'section'
  | 'bullets'
  | 'shortList'
  | 'columns'
  | 'comparison'
  | 'threeColumns'
  | 'threeHeadedColumns'
  | 'figure'
  | 'figureWithText'
  | 'titleOnly',
  Layout
>;

/** All that decides how a deck looks. */
export interface Design {
  brand: Brand;
  grid: Grid;
  layouts: Layouts;
  language: string;
}

export const PAGE: Box = { x: 0, y: 0, w: 960, h: 540 };
const TITLE_HEIGHT = 72;
const FOOTER_HEIGHT = 26;

/** The layout, with an arrangement that it has no placeholders for. */
export function drawnOn(layout: Layout, { panels, slots, ...rest }: Arrangement): Layout {
  const boxes = slots.map((slot) => ({ ...slot, onSlide: {} }));
  return { ...layout, ...rest, drawn: panels, slots: [...layout.slots, ...boxes] };
}

/** A row of the page, between the brand's margins. */
function row({ body }: Grid, y: number, h: number): Box {
  return { ...body, y, h };
}

function cover(grid: Grid): Layout {
  const { brand } = grid;
  const band = { ...PAGE, h: PAGE.h - brand.margins.bottom - 84 };
  const ink = legibleOn(brand, 'primary', 'background');
  const below = row(grid, band.h + 34, 44);
  return {
    name: 'Title Slide',
    panels: [
      { box: band, ink: INK.primary },
      { box: { ...PAGE, y: band.h, h: 6 }, ink: INK.accent },
    ],
    slots: [
      grid.slot('Title', row(grid, band.h - 300, 170), [46, 40, 34, 28], { anchor: 'b', ink, style: 'heading' }),
      grid.slot('Subtitle', row(grid, band.h - 114, 84), [22, 20, 18], { ink }),
      grid.slot('Byline', { ...below, w: below.w - 220 }, [16, 14], {
        anchor: 'ctr',
        ink: legibleOn(brand, 'background', 'muted'),
      }),
    ],
    logo: { ...below, x: below.x + below.w - 180, w: 180 },
  };
}

function footerTop({ margins }: Brand): number {
  return PAGE.h - margins.bottom - FOOTER_HEIGHT;
}

function page(grid: Grid, name: string, { panels, slots, ...rest }: Arrangement = { panels: [], slots: [] }): Layout {
  const { brand } = grid;
  const [title, footer] = [row(grid, brand.margins.top, TITLE_HEIGHT), row(grid, footerTop(brand), FOOTER_HEIGHT)];
  const ink = legibleOn(brand, 'background', 'primary');
  return {
    ...rest,
    name,
    panels: [{ box: { ...row(grid, title.y + title.h + 8, 4), w: 56 }, ink: INK.accent }, ...panels],
    slots: [grid.slot('Title', title, [30, 28, 24, 20], { anchor: 'b', ink, style: 'heading' }), ...slots],
    logo: { ...footer, x: footer.x + footer.w - 110, w: 110 },
    footer: { ...footer, x: footer.x + 36, w: footer.w - 170 },
  };
}

function section(grid: Grid): Layout {
  const { brand } = grid;
  const band = { ...PAGE, y: 130, h: Math.min(260, footerTop(brand) - 140) };
  const ink = legibleOn(brand, 'surface', 'primary');
  return {
    ...page(grid, 'Section Header'),
    panels: [
      { box: band, ink: INK.surface },
      { box: { ...band, w: 12 }, ink: INK.primary },
    ],
    slots: [
      grid.slot('Title', row(grid, band.y + 24, 120), [40, 34, 28], { anchor: 'b', ink, style: 'heading' }),
      grid.slot('Subtitle', row(grid, band.y + 156, 76), [20, 18], { ink: legibleOn(brand, 'surface', 'muted') }),
    ],
  };
}

/** The layouts of a deck that has no template. */
export function layoutsFor(brand: Brand): Pick<Design, 'grid' | 'layouts'> {
  const { top, right, left } = brand.margins;
  const y = top + TITLE_HEIGHT + 32;
  const grid = new Grid(brand, { x: left, y, w: PAGE.w - left - right, h: footerTop(brand) - 12 - y });
  const layouts = {
    cover: cover(grid),
    section: section(grid),
    bullets: page(grid, 'Title and Content', list(grid)),
    columns: page(grid, 'Two Content', columns(grid, 2, false)),
    comparison: page(grid, 'Comparison', columns(grid, 2, true)),
    figure: page(grid, 'Figure', figure(grid, false)),
    figureWithText: page(grid, 'Figure with Text', figure(grid, true)),
    threeColumns: page(grid, 'Three Content', columns(grid, 3, false)),
    threeHeadedColumns: page(grid, 'Three Columns', columns(grid, 3, true)),
    titleOnly: page(grid, 'Title Only'),
    shortList: page(grid, 'Title and Short List', shortList(grid)),
  };
  return { grid, layouts };
}
