import { oneLine } from '../../../lib/core/text.ts';
import type { SlideFinding } from '../../../lib/generated/slides/report.ts';
import type { Brand } from '../brand.ts';
import type { Shape, Slide } from '../deck.ts';

export interface Fault extends Pick<SlideFinding, 'severity' | 'issue'> {
  shape?: Shape;
}

/** What the person should know, though it does not fail the deck. */
export interface Remark {
  shape: Shape;
  issue: string;
}

export interface SlideRule {
  fix: string;
  find(slide: Slide, brand: Brand): Iterable<Fault>;
  remark?(slide: Slide): Iterable<Remark>;
}

export function shown({ shapes }: Slide): Shape[] {
  return shapes.filter(({ hidden }) => !hidden);
}

/** The opening of a text, enough to find it on the slide. */
export function excerpt(text: string): string {
  const characters = [...oneLine(text.slice(0, 200))];
  return `"${characters.slice(0, 32).join('').trimEnd()}${characters.length > 32 ? '…' : ''}"`;
}
