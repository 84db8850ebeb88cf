import type { PageData } from '../page-data.ts';
import { element, empty, figure, paged, withShare } from './dom.ts';
import { chosenItems, itemLink, type Route } from './route.ts';
import { kindChoice, type View } from './view.ts';

export const costView: View = {
  id: 'cost',
  title: 'Cost',
  searchable: true,
  choices: (data) => [
    kindChoice(data),
    {
      key: 'sort',
      label: 'Tokens',
      options: [
        ['', 'On every turn'],
        ['used', 'When used'],
      ],
    },
  ],
  draw(data: PageData, route: Route): { status: string; content: Node[] } {
    const measure = route.sort === 'used' ? 'whenUsed' : 'perTurn';
    const chosen = chosenItems(data, route).filter((item) => item[measure] > 0);
    chosen.sort((a, b) => b[measure] - a[measure]);
    const most = chosen[0]?.[measure] ?? 1;
    const total = chosen.reduce((sum, item) => sum + item[measure], 0);
    const chart = element('ol', { class: 'chart' });
    const more = paged(chart, chosen, (item) =>
      element(
        'li',
        {},
        itemLink(data, item.index),
        element('span', { class: 'note wide' }, item.kind),
        withShare(element('span', { class: `bar kind-${item.kind}` }), item[measure] / most),
        element('span', { class: 'number' }, figure(item[measure])),
      ),
    );
    const when = measure === 'perTurn' ? 'on every turn, used or not' : 'if each is used once';
    return {
      status: `${figure(total)} tokens ${when}. Estimated at four characters a token.`,
      content: [chosen.length > 0 ? element('div', { class: 'card' }, chart, more) : empty('No item matches.')],
    };
  },
};
