import type { OutlineSlide } from '../../../lib/generated/slides/outline.ts';
import type { Box } from '../box.ts';
import { alignColumns } from './align-columns.ts';
import { columnNames, quotation, timeline } from './arrangements.ts';
import { bigNumbers } from './big-numbers.ts';
import { addChart } from './chart.ts';
import { type Design, drawnOn, type Layout, PAGE } from './layouts.ts';
import { inInches } from './master.ts';
import { contain, type Picture } from './picture.ts';
import { pointCards } from './point-cards.ts';
import type { DeckSlide } from './pptx.ts';
import { addTable, paginateTable } from './table.ts';
import { fits, LINE_BREAK, type Line, linesOf, paginate, spread } from './text.ts';

/** One slide of the deck. A slide of the outline gives several if its list or table is too long for one. */
export interface SlidePage {
  layout: Layout;
  /** By the name of the slot. */
  texts: Record<string, Line[]>;
  /** Where its numbered list starts. */
  firstNumber?: number;
  drawFigure?(slide: DeckSlide): void;
}

export type PictureLoader = (file: string) => Picture;

const MOST_EVENTS_ON_A_SLIDE = 6;

function bulletPages({ bullets, numbered }: OutlineSlide, design: Design): SlidePage[] {
  const cards = pointCards(linesOf(bullets), Boolean(numbered), design);
  if (cards) return [cards];
  const { layouts, brand } = design;
  const layout = layouts.bullets;
  const slot = layout.slots.find(({ name }) => name === 'Text');
  let next = 1;
  return (slot ? paginate(linesOf(bullets), slot, brand) : []).map((lines) => {
    const firstNumber = next;
    next += lines.filter(({ level }) => level === 0).length;
    return { layout, texts: { Text: lines }, ...(numbered && { firstNumber }) };
  });
}

function columnsPage({ columns = [] }: OutlineSlide, { layouts, brand }: Design): SlidePage {
  const [plain, headed] =
    columns.length === 2 ? [layouts.columns, layouts.comparison] : [layouts.threeColumns, layouts.threeHeadedColumns];
  const texts = columnNames(columns.length).flatMap((side, at) => [
    [`${side} heading`, linesOf(columns[at]?.heading)],
    [`${side} text`, linesOf(columns[at]?.bullets)],
  ]);
  const layout = columns.some(({ heading }) => heading) ? headed : plain;
  return alignColumns({ layout, texts: Object.fromEntries(texts) }, brand);
}

/** The texts of slots that are numbered from 1, such as `Date 1` and `Event 1`. */
function numbered(rows: Record<string, string | number>[], caption: string | undefined): SlidePage['texts'] {
  const texts = rows.flatMap((row, at) =>
    Object.entries(row).map(([name, text]) => [`${name} ${at + 1}`, linesOf(`${text}`)]),
  );
  return { ...Object.fromEntries(texts), Caption: linesOf(caption) };
}

function numbersPage({ numbers = [], caption }: OutlineSlide, { layouts, grid }: Design): SlidePage {
  const rows = numbers.map(({ value, label }) => ({ Number: value, Label: label }));
  const figures = {
    values: rows.map((row) => linesOf(`${row.Number}`)),
    labels: rows.map(({ Label }) => linesOf(Label)),
  };
  const layout = drawnOn(layouts.titleOnly, bigNumbers(grid, figures, Boolean(caption)));
  return { layout, texts: numbered(rows, caption) };
}

function timelinePages({ events = [], caption }: OutlineSlide, { layouts, grid }: Design): SlidePage[] {
  const rows = events.map(({ date, text }) => ({ Date: date, Event: text }));
  return spread(rows, ({ length }) => length <= MOST_EVENTS_ON_A_SLIDE).map((page) => ({
    layout: drawnOn(layouts.titleOnly, timeline(grid, page.length)),
    texts: numbered(page, caption),
  }));
}

function quotationPage({ quote = '', attribution }: OutlineSlide, { layouts, grid }: Design): SlidePage {
  const marked = /^["“„«‘「]/.test(quote) ? quote.replace(/^"([^"]*)"$/, '“$1”') : `“${quote}”`;
  return {
    layout: drawnOn(layouts.titleOnly, quotation(grid, linesOf(marked))),
    texts: { Quotation: linesOf(marked), Attribution: linesOf(attribution?.replace(/^[-–—\s]*/, '— ')) },
  };
}

/** A template has no place for a byline, so there it is set apart under the subtitle. */
function openingPage({ subtitle, byline }: OutlineSlide, layout: Layout, { brand }: Design): SlidePage {
  const [Subtitle, Byline] = [linesOf(subtitle), linesOf(byline)];
  if (!layout.source) return { layout, texts: { Subtitle, Byline } };
  const slot = layout.slots.find(({ name }) => name === 'Subtitle');
  if (!slot || !subtitle || !byline) return { layout, texts: { Subtitle: [...Subtitle, ...Byline] } };
  const text = Byline.map((line) => line.text).join(LINE_BREAK);
  const set = (aside: 'apart' | 'close'): Line[] => [...Subtitle, { text, level: 0, aside }];
  const hasRoom = fits(set('apart'), slot, Math.min(...slot.sizes), brand);
  return { layout, texts: { Subtitle: set(hasRoom ? 'apart' : 'close') } };
}

function figurePages(source: OutlineSlide, { layouts, brand }: Design, load: PictureLoader): SlidePage[] {
  const { table, chart, image, bullets, caption } = source;
  const layout = bullets ? layouts.figureWithText : layouts.figure;
  const frame: Box = layout.figure ?? PAGE;
  const page = (drawFigure: (slide: DeckSlide) => void): SlidePage => ({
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

function bodyPages(source: OutlineSlide, design: Design, load: PictureLoader): SlidePage[] {
  switch (source.type) {
    case 'title':
      return [openingPage(source, design.layouts.cover, design)];
    case 'section':
      return [openingPage(source, design.layouts.section, design)];
    case 'bullets':
      return bulletPages(source, design);
    case 'big-number':
      return [numbersPage(source, design)];
    case 'timeline':
      return timelinePages(source, design);
    case 'quotation':
      return [quotationPage(source, design)];
    case 'two-columns':
    case 'three-columns':
      return [columnsPage(source, design)];
    default:
      return figurePages(source, design, load);
  }
}

export function pagesOf(source: OutlineSlide, design: Design, load: PictureLoader): SlidePage[] {
  return bodyPages(source, design, load).map((page, index, { length }) => {
    const title = length > 1 ? `${source.title} (${index + 1}/${length})` : source.title;
    return { ...page, texts: { ...page.texts, Title: linesOf(title) } };
  });
}
