import type { OutlineSlide } from '../../../generated/slides/outline.ts';
import type { Box } from '../box.ts';
import { addChart } from './chart.ts';
import type { Design } from './finish.ts';
import { type Layout, PAGE } from './layouts.ts';
import { contain, type Picture } from './picture.ts';
import type { DeckSlide } from './pptx.ts';
import { addTable, paginateTable } from './table.ts';
import { inInches } from './template.ts';
import { type Line, linesOf, paginate } from './text.ts';

/** One slide of the deck. A slide of the outline gives several if its list or table is too long for one. */
export interface Page {
  layout: Layout;
  /** By the name of the slot. */
  texts: Record<string, Line[]>;
  /** Where its numbered list starts. */
  firstNumber?: number;
  drawFigure?(slide: DeckSlide): void;
}

export type PictureLoader = (file: string) => Picture;

function bulletPages({ bullets, numbered }: OutlineSlide, { layouts, brand }: Design): Page[] {
  const layout = layouts.bullets;
  const [, slot] = layout.slots;
  let next = 1;
  return (slot ? paginate(linesOf(bullets), slot, brand) : []).map((lines) => {
    const firstNumber = next;
    next += lines.filter(({ level }) => level === 0).length;
    return { layout, texts: { Text: lines }, ...(numbered && { firstNumber }) };
  });
}

function columnsPage({ columns: [left, right] = [] }: OutlineSlide, { layouts }: Design): Page {
  return {
    layout: left?.heading || right?.heading ? layouts.comparison : layouts.columns,
    texts: {
      'Left heading': linesOf(left?.heading),
      'Left text': linesOf(left?.bullets),
      'Right heading': linesOf(right?.heading),
      'Right text': linesOf(right?.bullets),
    },
  };
}

function figurePages(source: OutlineSlide, { layouts, brand }: Design, load: PictureLoader): Page[] {
  const { table, chart, image, bullets, caption } = source;
  const layout = bullets ? layouts.figureWithText : layouts.figure;
  const frame: Box = layout.figure ?? PAGE;
  const page = (drawFigure: (slide: DeckSlide) => void): Page => ({
    layout,
    texts: { Text: linesOf(bullets), Caption: linesOf(caption) },
    drawFigure,
  });
  if (table) {
    return paginateTable(table, frame, brand).map((part) => page((slide) => addTable(slide, part, frame, brand)));
  }
  if (chart) return [page((slide) => addChart(slide, chart, frame, brand))];
  if (!image) return [];
  const picture = load(image.path);
  const props = {
    ...inInches(contain(picture, frame, bullets ? 0 : 0.5)),
    data: picture.data,
    altText: image.alt,
    objectName: 'Picture',
  };
  return [page((slide) => slide.addImage(props))];
}

function bodyPages(source: OutlineSlide, design: Design, load: PictureLoader): Page[] {
  const texts = { Subtitle: linesOf(source.subtitle), Byline: linesOf(source.byline) };
  switch (source.type) {
    case 'title':
      return [{ layout: design.layouts.cover, texts }];
    case 'section':
      return [{ layout: design.layouts.section, texts }];
    case 'bullets':
      return bulletPages(source, design);
    case 'two-columns':
      return [columnsPage(source, design)];
    default:
      return figurePages(source, design, load);
  }
}

export function pagesOf(source: OutlineSlide, design: Design, load: PictureLoader): Page[] {
  return bodyPages(source, design, load).map((page, index, { length }) => {
    const title = length > 1 ? `${source.title} (${index + 1}/${length})` : source.title;
    return { ...page, texts: { ...page.texts, Title: linesOf(title) } };
  });
}
