import type { Health, Level } from '../page-data.ts';

/** A string always becomes a text node. Nothing on the page is parsed as markup, so an item's text stays text. */
export type Child = Node | string | false;
type Attributes = Record<string, string | number | boolean>;

function fill<T extends Element>(node: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, value === true ? '' : String(value));
  }
  for (const child of children) if (child !== false) node.append(child);
  return node;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function shape(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(label: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const node = element('button', { type: 'button', ...attributes }, label);
  node.addEventListener('click', onClick);
  return node;
}

export function badge(level: Level | Health): HTMLElement {
  return element('span', { class: `badge ${level}` }, level);
}

export function note(text: string): HTMLElement {
  return element('p', { class: 'note' }, text);
}

export function empty(text: string): HTMLElement {
  return element('p', { class: 'card empty' }, text);
}

/** Wide content, which the keyboard can scroll too. */
export function scroller(label: string, content: Node): HTMLElement {
  return element('div', { class: 'card scroller', role: 'region', tabindex: 0, 'aria-label': label }, content);
}

/** Set through the object model, because the page's content security policy refuses `style` attributes. */
export function withShare<T extends HTMLElement>(node: T, share: number): T {
  node.style.setProperty('--share', String(share));
  return node;
}

export function figure(value: number): string {
  return value.toLocaleString('en');
}

const PAGE_SIZE = 50;

/** Draws the first entries into `list`, and returns the button that draws more. */
export function paged<T>(list: HTMLElement, entries: readonly T[], draw: (entry: T) => HTMLElement): HTMLElement {
  let shown = 0;
  const more = button(
    '',
    () =>
      drawNext(PAGE_SIZE * 4)
        ?.querySelector('a')
        ?.focus(),
    { class: 'more' },
  );
  function drawNext(count: number): HTMLElement | undefined {
    const rows = entries.slice(shown, shown + count).map(draw);
    list.append(...rows);
    shown += rows.length;
    more.textContent = `Show more (${figure(entries.length - shown)} left)`;
    more.hidden = shown === entries.length;
    return rows[0];
  }
  drawNext(PAGE_SIZE);
  return more;
}
