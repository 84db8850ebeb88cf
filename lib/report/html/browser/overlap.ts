import type { HeatMap, PageData } from '../page-data.ts';
import { element, empty, scroller, withShare } from './dom.ts';
import { itemLink } from './route.ts';
import type { View } from './view.ts';

function drawHeatMap(data: PageData, { title, items, scores }: HeatMap, warnFrom: number): HTMLElement {
  const names = items.map((index) => data.items[index]?.name ?? '');
  const drawCell = (score: number, row: number, column: number): HTMLElement => {
    if (row === column) return element('td', { class: 'self' });
    const pair = `${names[row]} and ${names[column]}: ${score.toFixed(2)}`;
    const percent = String(Math.floor(score * 100 + 1e-9));
    return withShare(element('td', { title: pair, class: score >= warnFrom && 'twin' }, percent), score);
  };
  const columns = names.map((name, at) => element('th', { scope: 'col', title: name }, String(at + 1)));
  const rows = items.map((index, row) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, itemLink(data, index), element('span', { class: 'note' }, String(row + 1))),
      ...(scores[row] ?? []).map((score, column) => drawCell(score, row, column)),
    ),
  );
  const head = element('thead', {}, element('tr', {}, element('td'), ...columns));
  const table = element('table', { class: 'heat' }, head, element('tbody', {}, ...rows));
  return element('section', {}, element('h2', {}, title), scroller(`Overlap of ${title.toLowerCase()}`, table));
}

export const overlapView: View = {
  id: 'overlap',
  title: 'Overlap',
  searchable: false,
  choices: () => [],
  draw(data: PageData): { status: string; content: Node[] } {
    const maps = data.heatMaps.map((map) => drawHeatMap(data, map, data.twinsFrom));
    return {
      status: `How alike the closest items are, in percent. From ${data.twinsFrom * 100}, in red, two are near twins.`,
      content: maps.length > 0 ? maps : [empty('There are no two items to compare.')],
    };
  },
};
