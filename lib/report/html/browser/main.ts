import type { PageData } from '../page-data.ts';
import { costView } from './cost.ts';
import { element, note } from './dom.ts';
import { findingsView } from './findings.ts';
import { graphView } from './graph.ts';
import { itemsView } from './items.ts';
import { overlapView } from './overlap.ts';
import { drawOverview } from './overview.ts';
import { addressOf, currentRoute, type Route } from './route.ts';
import type { View } from './view.ts';

const VIEWS = [findingsView, itemsView, costView, overlapView, graphView];

const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const tabs = VIEWS.map((view) => ({ view, link: element('a', { href: addressOf({ view: view.id }) }, view.title) }));
const filters = element('div', { class: 'filters', role: 'search' });
const status = Object.assign(note(''), { role: 'status' });
const results = element('div', { class: 'results' });

function showResults(view: View, route: Route): void {
  const drawn = view.draw(data, route);
  status.textContent = drawn.status;
  results.replaceChildren(...drawn.content);
}

function drawFilters(view: View, route: Route): HTMLElement[] {
  const field = (key: keyof Route, label: string, control: HTMLInputElement | HTMLSelectElement): HTMLElement => {
    Object.assign(control, { id: key, value: route[key] });
    control.addEventListener('input', () => {
      route[key] = control.value;
      history.replaceState(null, '', addressOf(route));
      showResults(view, route);
    });
    return element('div', { class: key }, element('label', { for: key }, label), control);
  };
  const lists = view
    .choices(data)
    .map(({ key, label, options }) =>
      field(key, label, element('select', {}, ...options.map(([value, text]) => element('option', { value }, text)))),
    );
  const search = element('input', { type: 'search', placeholder: 'Press / to search', autocomplete: 'off' });
  return view.searchable ? [field('search', 'Search', search), ...lists] : lists;
}

function show(): void {
  const route = currentRoute();
  const shown = VIEWS.find(({ id }) => id === route.view) ?? findingsView;
  for (const { view, link } of tabs) link.ariaCurrent = view === shown ? 'page' : null;
  filters.replaceChildren(...drawFilters(shown, route));
  showResults(shown, route);
}

const navigation = element('nav', { 'aria-label': 'Views' }, ...tabs.map(({ link }) => link));
document.body.append(drawOverview(data), navigation, element('main', {}, filters, status, results));
show();

addEventListener('hashchange', () => {
  show();
  // The link that was followed may have gone with the old view, and would take the keyboard's place with it.
  if (document.activeElement === document.body) navigation.querySelector<HTMLElement>('[aria-current]')?.focus();
});

addEventListener('keydown', (event) => {
  const search = document.getElementById('search');
  if (event.key !== '/' || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
