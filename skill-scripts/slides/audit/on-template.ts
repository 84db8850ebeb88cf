import { area, type Box, coverage, isNear } from '../box.ts';
import type { Brand } from '../brand.ts';
import { hasSameDesign, isTitle, type Slide } from '../deck.ts';
import type { TemplateLayout } from '../read/layouts.ts';
import { innerBox, titleIn } from '../template/choose-layouts.ts';
import { clearTitleBox } from '../template/clear-title.ts';
import { inkOf } from './ink.ts';
import { type Fault, type SlideRule, shown } from './rule.ts';

/** A title that is this near its place was only nudged. */
const NUDGE = 12;
/** A picture on a master that takes no more of the page than this is a logo. */
const LOGO_SHARE = 0.05;

function* coveredLogos(slide: Slide): Generator<Fault> {
  const logos = slide.scenery.filter(
    ({ kind, box }) => kind === 'picture' && area(box) <= area(slide.box) * LOGO_SHARE,
  );
  for (const shape of shown(slide)) {
    const isFilled = shape.kind !== 'shape' || shape.fill.length > 0;
    if (shape.kind === 'line' || (!isFilled && !shape.text)) continue;
    const drawn = isFilled ? shape.box : inkOf(shape);
    if (logos.some(({ box }) => coverage(box, drawn) > 0.2))
      yield { shape, severity: 'warning', issue: 'covers the logo' };
  }
}

function titlePlaces(layout: TemplateLayout): Box[] {
  const title = titleIn(layout);
  return title ? [innerBox(title), clearTitleBox(layout) ?? []].flat() : [];
}

export const offTemplate: SlideRule = {
  fix: "Apply one of the template's layouts and reset the slide, or generate the deck again with --template.",
  *find(slide: Slide, { template }: Brand): Iterable<Fault> {
    if (!template) return;
    if (!isNear(slide.box, template.content.box)) {
      yield { severity: 'error', issue: "the page is not the template's size" };
      return;
    }
    const title = shown(slide).find((shape) => isTitle(shape) && shape.text);
    const layouts = template.layouts.filter((layout) => hasSameDesign(layout, slide) && (!title || titleIn(layout)));
    if (layouts.length === 0) {
      yield {
        severity: 'error',
        issue: "its background, artwork or logo is not that of any of the template's layouts",
      };
      return;
    }
    const corner = (box: Box): Box => ({ ...box, w: 0, h: 0 });
    const places = layouts.flatMap(titlePlaces).map(corner);
    if (title && !places.some((place) => isNear(place, corner(innerBox(title)), NUDGE))) {
      yield { shape: title, severity: 'warning', issue: 'is not where the template puts the title' };
    }
    yield* coveredLogos(slide);
  },
};
