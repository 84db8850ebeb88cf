import type { Health, PageData } from '../page-data.ts';
import { badge, button, element, figure, withShare } from './dom.ts';
import { addressOf, type Route } from './route.ts';

const HEALTHS: Health[] = ['FAIL', 'WARN', 'PASS'];

function themeSwitch(): HTMLElement {
  const root = document.documentElement;
  const toggle = button('', () => show(root.dataset.theme === 'light'));
  function show(dark: boolean): void {
    root.dataset.theme = dark ? 'dark' : 'light';
    toggle.textContent = dark ? 'Light theme' : 'Dark theme';
  }
  const system = matchMedia('(prefers-color-scheme: dark)');
  system.addEventListener('change', () => show(system.matches));
  show(system.matches);
  return toggle;
}

function tile(route: Partial<Route>, value: number, label: string, tone: string = ''): HTMLElement {
  const attributes = { class: `card tile ${value > 0 ? tone : ''}`, href: addressOf(route) };
  return element('a', attributes, element('b', {}, figure(value)), element('span', { class: 'note' }, label));
}

function healthTile({ items }: PageData): HTMLElement {
  const count = (health: Health): number => items.filter((item) => item.health === health).length;
  const node = tile({ view: 'items' }, count('PASS'), `of ${figure(items.length)} items pass`);
  const parts = HEALTHS.filter(count).map((health) =>
    withShare(element('span', { class: health, title: `${count(health)} ${health}` }), count(health)),
  );
  node.append(element('span', { class: 'meter' }, ...parts));
  return node;
}

export function drawOverview(data: PageData): HTMLElement {
  const total = (level: Health): number => data.findings.filter((finding) => finding.level === level).length;
  const tokens = data.items.reduce((sum, item) => sum + item.perTurn, 0);
  const when = `${data.timestamp.slice(0, 16).replace('T', ' ')} UTC`;
  return element(
    'header',
    {},
    element(
      'div',
      { class: 'title' },
      element('h1', {}, 'Agent audit'),
      badge(HEALTHS.find(total) ?? 'PASS'),
      themeSwitch(),
    ),
    element('p', { class: 'note' }, element('code', {}, data.target), ` · ${when} · agent-registry ${data.version}`),
    element(
      'div',
      { class: 'tiles' },
      healthTile(data),
      tile({ view: 'findings', level: 'FAIL' }, total('FAIL'), 'FAIL findings', 'FAIL'),
      tile({ view: 'findings', level: 'WARN' }, total('WARN'), 'WARN findings', 'WARN'),
      tile({ view: 'cost' }, tokens, 'tokens a turn'),
    ),
  );
}
