import type { PageData, PageItem } from '../page-data.ts';
import { element } from './dom.ts';

/** What is on show. It lives in the address, so the back button works and a view can be linked to. */
export type Route = Record<(typeof KEYS)[number], string>;

const KEYS = ['view', 'search', 'level', 'kind', 'rule', 'item', 'sort', 'show'] as const;

export function currentRoute(): Route {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, parameters.get(key) ?? ''])) as Route;
}

export function addressOf(route: Partial<Route>): string {
  return `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;
}

export function itemLink({ items }: PageData, index: number): HTMLElement {
  return element('a', { href: addressOf({ view: 'findings', item: String(index) }) }, items[index]?.name ?? '');
}

export function matchesSearch(route: Route, ...texts: string[]): boolean {
  if (!route.search) return true;
  const text = texts.join(' ').toLowerCase();
  return route.search
    .toLowerCase()
    .split(' ')
    .every((word) => text.includes(word));
}

/** The items that the search and the kind leave, each with its position. */
export function chosenItems({ items }: PageData, route: Route): (PageItem & { index: number })[] {
  return items
    .map((item, index) => ({ ...item, index }))
    .filter(({ kind, name, file }) => (!route.kind || kind === route.kind) && matchesSearch(route, name, file));
}
