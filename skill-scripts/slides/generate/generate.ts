import { unzipSync } from 'fflate';
import type { Outline } from '../../../lib/generated/slides/outline.ts';
import { escapeXml } from '../../office/escape-xml.ts';
import { isNear } from '../box.ts';
import type { Brand } from '../brand.ts';
import { DECORATION, finish } from './finish.ts';
import { graft } from './graft.ts';
import type { Slot } from './grid.ts';
import { type Design, type Layout, layoutsFor } from './layouts.ts';
import { inInches, masterProps } from './master.ts';
import { type PictureLoader, pagesOf, type SlidePage } from './pages.ts';
import { loadPicture } from './picture.ts';
import { type Deck, type DeckSlide, emptyDeck } from './pptx.ts';
import { seal } from './seal.ts';
import { layoutsOn } from './template-layouts.ts';
import { fillingGap, fittingSize, linesOf, runsOf, type Setting } from './text.ts';

function startDeck(outline: Outline, { brand, layouts }: Design): Deck {
  const deck = emptyDeck();
  deck.layout = 'LAYOUT_WIDE';
  deck.theme = { headFontFace: escapeXml(brand.fonts.heading), bodyFontFace: escapeXml(brand.fonts.body) };
  deck.title = outline.title ?? outline.slides[0]?.title ?? '';
  deck.author = outline.author ?? '';
  deck.company = escapeXml(brand.name ?? '');
  deck.subject = '';
  if (brand.template) return deck;
  const logo = brand.logo ? loadPicture(brand.logo, brand.logo) : undefined;
  for (const layout of Object.values(layouts)) {
    deck.defineSlideMaster(masterProps(layout, brand, { logo, footer: outline.footer ?? brand.name }));
  }
  return deck;
}

/** The columns of a slide, and the slides that continue a list, are set at one size and spacing. */
function settingFor(slot: Slot, pages: SlidePage[], brand: Brand): Setting {
  const isPeer = ({ style, box }: Slot): boolean =>
    style === slot.style && isNear({ ...slot.box, w: box.w, h: box.h }, slot.box);
  const texts = pages.flatMap(({ layout, texts }) => layout.slots.filter(isPeer).map(({ name }) => texts[name] ?? []));
  const size = fittingSize(texts, slot, brand);
  return { size, gap: fillingGap(texts, slot, size, brand) };
}

/** The largest size at which the titles of all these slides fit. */
function sharedTitleSize(pages: SlidePage[], brand: Brand): number {
  const sizes = pages.flatMap(({ layout, texts }) =>
    layout.slots.filter(({ name }) => name === 'Title').map((slot) => fittingSize([texts.Title ?? []], slot, brand)),
  );
  return Math.min(...sizes);
}

function addPage(deck: Deck, page: SlidePage, siblings: SlidePage[], brand: Brand, titleSize?: number): DeckSlide {
  const { layout, texts, firstNumber, drawFigure } = page;
  const slide = layout.source ? deck.addSlide() : deck.addSlide({ masterName: layout.name });
  for (const { box, ink, round, decorative } of layout.drawn ?? []) {
    const objectName = decorative ? DECORATION : 'Panel';
    slide.addShape(round ? 'ellipse' : 'rect', { ...inInches(box), fill: { color: ink }, objectName });
  }
  // A screen reader follows this order: the title, the figure, what is said about it, and the footer.
  const isFooter = ({ name }: Slot): number => Number(name === 'Footer' || name === 'Slide number');
  for (const slot of layout.slots.toSorted((a, b) => isFooter(a) - isFooter(b))) {
    const shared = slot.name === 'Title' && titleSize && { size: titleSize };
    const setting = { ...settingFor(slot, siblings, brand), ...shared, firstNumber };
    const runs = runsOf(texts[slot.name] ?? [], slot, setting, brand);
    if (runs.length > 0) slide.addText(runs, slot.onSlide ? { objectName: slot.name } : { placeholder: slot.name });
    if (slot.name === 'Title') drawFigure?.(slide);
  }
  return slide;
}

/** The bytes of the `.pptx` for an outline. */
export async function generateDeck(outline: Outline, brand: Brand, load: PictureLoader): Promise<Buffer> {
  const { template } = brand;
  const design: Design = {
    ...(template ? layoutsOn(template, brand, outline) : layoutsFor(brand)),
    brand,
    language: outline.language ?? 'en-US',
  };
  const deck = startDeck(outline, design);
  const layouts: Layout[] = [];
  const planned = outline.slides.map((source) => ({
    source,
    pages: pagesOf(source, design, load),
    opens: source.type === 'title' || source.type === 'section',
  }));
  const titleSize = sharedTitleSize(
    planned.flatMap(({ pages, opens }) => (opens ? [] : pages)),
    brand,
  );
  for (const { source, pages, opens } of planned) {
    for (const page of pages) {
      const footer = outline.footer ?? page.layout.source?.footer ?? brand.name;
      const texts = { ...page.texts, Footer: linesOf(footer), 'Slide number': linesOf(`${layouts.push(page.layout)}`) };
      const slide = addPage(deck, { ...page, texts }, pages, brand, opens ? undefined : titleSize);
      if (source.notes && page === pages[0]) slide.addNotes(source.notes);
    }
  }
  const draft = (await deck.write({ outputType: 'uint8array' })) as Uint8Array;
  const parts = finish(unzipSync(draft), design, layouts);
  return seal(template ? graft(parts, template, brand, layouts) : parts);
}
