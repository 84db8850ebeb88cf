import type { Brand } from '../brand.ts';
import type { SlidePage } from './pages.ts';
import { movedTo, rowsAt, spaced } from './rows.ts';
import { fittingSize, LIST } from './text.ts';

/** The space between two rows, as a multiple of the size of their text. */
const GAP = { least: 0.6, most: 2 };

/** Starts the points of all columns level with each other. Columns that are too full for that are left as they are. */
export function alignColumns(page: SlidePage, brand: Brand): SlidePage {
  const { layout, texts } = page;
  const lists = layout.slots.filter(({ style }) => style === 'list');
  const columns = lists.map((slot) => ({ slot, lines: texts[slot.name] ?? [] }));
  const headings = layout.slots.filter(({ name }) => name.endsWith(' heading'));
  const most = Math.min(...headings.map((slot) => fittingSize([texts[slot.name] ?? []], slot, brand)));
  const room = Math.min(...lists.map(({ box }) => box.h)) * LIST.fill;
  const sizes = new Set(lists[0]?.sizes.map((size) => Math.min(size, most)));
  for (const size of sizes) {
    const rows = rowsAt(size, columns, brand);
    if (!rows || rows.heights.length < 2) continue;
    const gaps = rows.heights.length - 1;
    const gap = Math.floor(Math.min((room - rows.height) / gaps, size * GAP.most));
    if (gap < size * GAP.least) continue;
    const slots = layout.slots.map((slot) => {
      if (!lists.includes(slot) || slot.anchor === 't') return slot;
      const above = (slot.box.h - rows.height - gap * gaps) / 2;
      return movedTo(slot, { ...slot.box, y: slot.box.y + above, h: slot.box.h - above });
    });
    const aligned = lists.map(({ name }, at) => [name, spaced(rows, at, gap)]);
    return { ...page, layout: { ...layout, slots }, texts: { ...texts, ...Object.fromEntries(aligned) } };
  }
  return page;
}
