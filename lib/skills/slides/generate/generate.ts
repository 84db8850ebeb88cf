import { unzipSync } from 'fflate';
import type { Outline } from '../../../generated/slides/outline.ts';
import { escapeXml } from '../../office/escape-xml.ts';
import type { Brand } from '../brand.ts';
import { type Design, finish } from './finish.ts';
import { type Layout, layoutsFor, type Slot } from './layouts.ts';
import { type Page, type PictureLoader, pagesOf } from './pages.ts';
import { loadPicture } from './picture.ts';
import { type Deck, type DeckSlide, emptyDeck } from './pptx.ts';
import { seal } from './seal.ts';
import { masterProps } from './template.ts';
import { fittingSize, runsOf } from './text.ts';

function startDeck(outline: Outline, { brand, layouts }: Design): Deck {
  const deck = emptyDeck();
  deck.layout = 'LAYOUT_WIDE';
  deck.theme = { headFontFace: escapeXml(brand.fonts.heading), bodyFontFace: escapeXml(brand.fonts.body) };
  deck.title = outline.title ?? outline.slides[0]?.title ?? '';
  deck.author = outline.author ?? '';
  deck.company = escapeXml(brand.name ?? '');
  deck.subject = '';
  const logo = brand.logo ? loadPicture(brand.logo, brand.logo) : undefined;
  for (const layout of Object.values(layouts)) {
    deck.defineSlideMaster(masterProps(layout, brand, { logo, footer: outline.footer ?? brand.name }));
  }
  return deck;
}

/** Both columns of a slide, and the slides that continue a list, are set at one size. */
function sizeFor(slot: Slot, { slots }: Layout, pages: Page[], brand: Brand): number {
  const peers = slots.filter(({ style, box }) => style === slot.style && box.w === slot.box.w && box.h === slot.box.h);
  return fittingSize(
    pages.flatMap(({ texts }) => peers.map(({ name }) => texts[name] ?? [])),
    slot,
    brand,
  );
}

function addPages(deck: Deck, pages: Page[], brand: Brand): DeckSlide[] {
  const layout = pages[0]?.layout;
  if (!layout) return [];
  const slots = layout.slots.map((slot) => ({ slot, size: sizeFor(slot, layout, pages, brand) }));
  return pages.map(({ texts, firstNumber, drawFigure }) => {
    const slide = deck.addSlide({ masterName: layout.name });
    // A screen reader follows this order: the title, the figure, then what is said about it.
    for (const { slot, size } of slots) {
      const runs = runsOf(texts[slot.name] ?? [], slot, size, brand, slot.style === 'list' ? firstNumber : undefined);
      if (runs.length > 0) slide.addText(runs, { placeholder: slot.name });
      if (slot.name === 'Title') drawFigure?.(slide);
    }
    return slide;
  });
}

/** The bytes of the `.pptx` for an outline. */
export async function generateDeck(outline: Outline, brand: Brand, load: PictureLoader): Promise<Buffer> {
  const design: Design = { brand, layouts: layoutsFor(brand), language: outline.language ?? 'en-US' };
  const deck = startDeck(outline, design);
  for (const source of outline.slides) {
    const [first] = addPages(deck, pagesOf(source, design, load), brand);
    if (source.notes) first?.addNotes(source.notes);
  }
  const draft = (await deck.write({ outputType: 'uint8array' })) as Uint8Array;
  return seal(finish(unzipSync(draft), design));
}
