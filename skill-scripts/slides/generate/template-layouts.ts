import type { Outline } from '../../../lib/generated/slides/outline.ts';
import { backdropOf } from '../backdrop.ts';
import { type Box, coverage } from '../box.ts';
import type { Brand } from '../brand.ts';
import { BLACK, CONTRAST, contrast, contrastNeeded, type Rgb, toHex, WHITE } from '../color.ts';
import type { Placeholder, TemplateLayout } from '../read/layouts.ts';
import type { Template } from '../template/apply-template.ts';
import { bodiesIn, columnsIn, innerBox, titleIn } from '../template/choose-layouts.ts';
import { clearTitleBox } from '../template/clear-title.ts';
import { firstRun, textColor } from '../template/derive-look.ts';
import { columnNames, columns, figure, list, shortList } from './arrangements.ts';
import { Grid, type Slot } from './grid.ts';
import { type Design, drawnOn, type Layout, PAGE } from './layouts.ts';
import { fittingSize, type Line, linesOf } from './text.ts';
import type { Ink } from './theme.ts';

/** Body text is kept this much smaller than the title above it. */
const BODY_TO_TITLE = 0.88;
/** A template with a shallow title frame has small titles. A short list may be this much larger than those. */
const SHORT_LIST_TO_TITLE = 1.1;
const FOOTER_SIZE = 12;
/** The most for titles that are too long for the template's own size. */
const SENTENCE_TITLE_SIZE = 32;

/** `wanted`, unless it cannot be read on what the layout has at `box`. */
function inkAt(box: Box, layout: TemplateLayout, wanted: Rgb, ratio: number): Ink {
  const behind = backdropOf(box, layout, layout.scenery);
  const best = (color: Rgb): number => Math.max(...behind.map((paper) => contrast(color, paper)));
  if (behind.length === 0 || best(wanted) >= ratio) return toHex(wanted);
  return toHex(best(BLACK) > best(WHITE) ? BLACK : WHITE);
}

function stepsDown(from: number, to: number): Slot['sizes'] {
  const count = Math.max(0, Math.ceil((from - to) / 2));
  return [from, ...Array.from({ length: count }, (_, at) => Math.max(to, from - 2 * (at + 1)))];
}

function centred(slot: Slot): Slot {
  return { ...slot, anchor: 'ctr', onSlide: { ...slot.onSlide, centred: true } };
}

/** Makes slots of a template's placeholders. */
class Binder {
  readonly grid: Grid;
  readonly template: Template;
  /** The titles of the slides that have content. */
  readonly titles: Line[][];

  constructor(grid: Grid, template: Template, titles: Line[][]) {
    this.grid = grid;
    this.template = template;
    this.titles = titles;
  }

  slot(name: string, shape: Placeholder, layout: TemplateLayout, style: Slot['style'], most: number = Infinity): Slot {
    const { brand, scale } = this.grid;
    const { size = 18, font, bold } = firstRun(shape) ?? {};
    const { anchor, paragraphs = [] } = shape.text ?? {};
    const box = innerBox(shape);
    const least = Math.max(brand.fonts.minimum, Math.round((name === 'Title' ? 18 : 16) * scale));
    const ratio = style === 'heading' ? CONTRAST.large : CONTRAST.normal;
    return {
      name,
      box,
      style,
      sizes: stepsDown(Math.max(brand.fonts.minimum, Math.min(size, Math.max(least, Math.round(most)))), least),
      anchor: anchor === 'ctr' || anchor === 'b' ? anchor : 't',
      ink: inkAt(box, layout, textColor(shape) ?? brand.colors.text, ratio),
      align: paragraphs[0]?.align ?? 'l',
      bold: Boolean(bold) && (layout.inheritable || style === 'heading'),
      ...(font && { font }),
      onSlide: { role: shape.role, ...(layout.inheritable && { inherited: paragraphs }) },
    };
  }

  /** Titles keep clear of the artwork, in a colour that is legible at the size which the longest of them needs. */
  title(shape: Placeholder, source: TemplateLayout, most: number | undefined, titles: Line[][]): Slot {
    const { brand } = this.grid;
    const slot = {
      ...this.slot('Title', shape, source, 'heading', most),
      box: clearTitleBox(source) ?? innerBox(shape),
    };
    const ratio = contrastNeeded(fittingSize(titles, slot, brand), slot.bold);
    return { ...slot, ink: inkAt(slot.box, source, textColor(shape) ?? brand.colors.text, ratio) };
  }

  /** The layout's title, footer and slide number. The last two may be under the smallest size. */
  frame(source: TemplateLayout, titleSize?: number, titles: Line[][] = this.titles): Layout {
    const title = titleIn(source);
    const footers = Object.entries({ ftr: 'Footer', sldNum: 'Slide number' }).flatMap(([type, name]): Slot[] => {
      const shape = source.shapes.find(({ role, box }) => role.type === type && box.w > 0);
      const size = Math.min(firstRun(shape)?.size ?? FOOTER_SIZE, source.inheritable ? Infinity : FOOTER_SIZE);
      return shape ? [{ ...this.slot(name, shape, source, 'plain'), sizes: [size] }] : [];
    });
    const slots = [...(title ? [this.title(title, source, titleSize, titles)] : []), ...footers];
    return { name: source.name, source, panels: [], slots };
  }

  /** A cover or a section. Where it has no place for a subtitle that is clear of the title, one goes below the title. */
  opening(source: TemplateLayout, titles: Line[][]): Layout {
    const layout = this.frame(source, undefined, titles);
    const [title] = layout.slots;
    if (!title) return layout;
    const bodies = bodiesIn(source).filter(({ box }) => coverage(title.box, box) < 0.25);
    const body = bodies.find(({ role }) => role.type === 'subTitle') ?? bodies[0];
    const size = Math.min(24 * this.grid.scale, title.sizes[0] * BODY_TO_TITLE);
    const align = title.align ?? 'l';
    if (body) {
      const subtitle = { ...this.slot('Subtitle', body, source, 'plain', Math.min(size, body.box.w / 14)), align };
      const isTall = body.box.h > Math.min(source.box.h / 2, body.box.w / 2);
      return { ...layout, slots: [title, isTall ? centred(subtitle) : subtitle] };
    }
    const y = title.box.y + title.box.h + 8;
    const box = { ...title.box, y, h: Math.min(90, source.box.h - y) };
    const ink = inkAt(box, source, textColor(titleIn(source)) ?? BLACK, CONTRAST.normal);
    const look = { ink, align, onSlide: {} };
    return { ...layout, slots: [title, this.grid.slot('Subtitle', box, [22, 20, 18, 16, 14], look)] };
  }

  bullets(titleSize: number): Layout {
    const { content, room } = this.template;
    const [layout, [body]] = [this.frame(content, titleSize), bodiesIn(content)];
    if (!body) return drawnOn(layout, list(this.grid));
    const most = Math.min(titleSize * BODY_TO_TITLE, 28 * this.grid.scale);
    const text = this.slot('Text', body, content, 'list', most);
    // A size that suits a full page is raised for a short list.
    const sizes = stepsDown(
      Math.max(text.sizes[0], Math.round(Math.min(most, 24 * this.grid.scale))),
      Math.min(...text.sizes),
    );
    return { ...layout, slots: [...layout.slots, centred({ ...text, box: room, sizes })] };
  }

  /** The content layout, with the larger sizes that a list of a few points can take. */
  shortList(titleSize: number, fitted: number): Layout {
    const { content } = this.template;
    const { brand, scale } = this.grid;
    const [layout, [body]] = [this.frame(content, titleSize), bodiesIn(content)];
    if (!body) return drawnOn(layout, shortList(this.grid));
    const sizes = stepsDown(
      Math.max(brand.fonts.minimum, Math.round(Math.min(fitted * SHORT_LIST_TO_TITLE, 27 * scale))),
      Math.max(brand.fonts.minimum, Math.round(18 * scale)),
    );
    return { ...layout, slots: [...layout.slots, { ...this.slot('Text', body, content, 'list'), sizes }] };
  }

  /** The template's own layout for these columns if it has one, or else cards. */
  columns(count: number, headed: boolean, titleSize: number): Layout {
    for (const source of this.template.layouts) {
      const found = source.inheritable && columnsIn(source, count, headed);
      if (!found) continue;
      const slots = found.flatMap((column, at) =>
        column.map((shape) => {
          const [part, style] =
            shape === column.at(-1) ? (['text', 'list'] as const) : (['heading', 'heading'] as const);
          return this.slot(`${columnNames(count)[at]} ${part}`, shape, source, style, titleSize * BODY_TO_TITLE);
        }),
      );
      const layout = this.frame(source, titleSize);
      return { ...layout, slots: [...layout.slots, ...slots] };
    }
    return drawnOn(this.frame(this.template.canvas, titleSize), columns(this.grid, count, headed));
  }
}

/** The layouts of a deck on a template. Templates set titles for a word or two, so one size is found that fits all. */
export function layoutsOn(template: Template, brand: Brand, { slides }: Outline): Pick<Design, 'grid' | 'layouts'> {
  const { content, room } = template;
  const grid = new Grid(brand, room, Math.min(content.box.h / PAGE.h, room.w / 760));
  const titles = slides.filter(({ type }) => type !== 'title' && type !== 'section').map(({ title }) => linesOf(title));
  const binder = new Binder(grid, template, titles);
  const titlesOf = (wanted: string): Line[][] =>
    slides.filter(({ type }) => type === wanted).map(({ title }) => linesOf(title));
  const [title] = binder.frame(content).slots;
  const fitted = title ? fittingSize(titles, title, brand) : Infinity;
  const most = fitted === title?.sizes[0] ? fitted : Math.min(fitted, SENTENCE_TITLE_SIZE * grid.scale);
  const size = Math.round(Math.max(most, 24 * grid.scale));
  const titleOnly = binder.frame(template.canvas, size);
  const layouts = {
    cover: binder.opening(template.cover, titlesOf('title')),
    section: binder.opening(template.section, titlesOf('section')),
    bullets: binder.bullets(size),
    shortList: binder.shortList(size, fitted),
    columns: binder.columns(2, false, size),
    comparison: binder.columns(2, true, size),
    threeColumns: binder.columns(3, false, size),
    threeHeadedColumns: binder.columns(3, true, size),
    figure: drawnOn(titleOnly, figure(grid, false)),
    figureWithText: drawnOn(titleOnly, figure(grid, true)),
    titleOnly,
  };
  return { grid, layouts };
}
