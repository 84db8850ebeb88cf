import type { PageData, PageItem } from '../page-data.ts';
import { badge, element, empty, figure, paged } from './dom.ts';
import { chosenItems, itemLink, type Route } from './route.ts';
import { choiceOf, kindChoice, type View } from './view.ts';

function worstFirst(a: PageItem, b: PageItem): number {
  return b.counts.FAIL - a.counts.FAIL || b.counts.WARN - a.counts.WARN;
}

function byName(a: PageItem, b: PageItem): number {
  return a.name.localeCompare(b.name, 'en');
}

function drawRow(data: PageData, item: PageItem & { index: number }): HTMLElement {
  const count = (value: number, extra: string = ''): HTMLElement =>
    element('td', { class: `number ${extra}` }, value > 0 ? figure(value) : '–');
  return element(
    'tr',
    {},
    element('th', { scope: 'row' }, itemLink(data, item.index), element('span', { class: 'path wide' }, item.file)),
    element('td', { class: 'wide' }, item.kind),
    element('td', {}, badge(item.health)),
    count(item.counts.FAIL),
    count(item.counts.WARN),
    count(item.perTurn, 'wide'),
  );
}

const COLUMNS = { Item: '', Kind: 'wide', Health: '', Fail: 'number', Warn: 'number', 'Tokens a turn': 'number wide' };

export const itemsView: View = {
  id: 'items',
  title: 'Items',
  searchable: true,
  choices: (data) => [
    choiceOf('level', 'Health', ['FAIL', 'WARN', 'PASS']),
    kindChoice(data),
    {
      key: 'sort',
      label: 'Order by',
      options: [
        ['', 'Health'],
        ['name', 'Name'],
      ],
    },
  ],
  draw(data: PageData, route: Route): { status: string; content: Node[] } {
    const chosen = chosenItems(data, route).filter(({ health }) => !route.level || health === route.level);
    chosen.sort(route.sort === 'name' ? byName : worstFirst);
    const head = Object.entries(COLUMNS).map(([title, kind]) => element('th', { scope: 'col', class: kind }, title));
    const rows = element('tbody');
    const table = element('table', { class: 'items' }, element('thead', {}, element('tr', {}, ...head)), rows);
    const more = paged(rows, chosen, (item) => drawRow(data, item));
    return {
      status: `${figure(chosen.length)} of ${figure(data.items.length)} items`,
      content: [chosen.length > 0 ? element('div', { class: 'card' }, table, more) : empty('No item matches.')],
    };
  },
};
