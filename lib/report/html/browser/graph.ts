import type { PageData, PageEdge } from '../page-data.ts';
import { element, empty, figure, paged, scroller, shape } from './dom.ts';
import { columnsOf, connectedGroups } from './graph-layout.ts';
import { addressOf, chosenItems, itemLink, type Route } from './route.ts';
import type { View } from './view.ts';

const NODE = { width: 208, height: 38, letters: 25 };
const STEP = { x: 288, y: 46 };

interface Point {
  x: number;
  y: number;
}

function drawNode({ items }: PageData, index: number, { x, y }: Point): SVGElement {
  const { name = '', kind = '', health = '' } = items[index] ?? {};
  const label = name.length > NODE.letters ? `${name.slice(0, NODE.letters - 1)}…` : name;
  return shape(
    'a',
    {
      href: addressOf({ view: 'graph', item: String(index) }),
      class: `node ${health}`,
      transform: `translate(${x} ${y})`,
    },
    shape('title', {}, `${name}, ${kind}, ${health}`),
    shape('rect', { width: NODE.width, height: NODE.height, rx: 6 }),
    shape('text', { x: 10, y: 16 }, label),
    shape('text', { x: 10, y: 31, class: 'kind' }, kind),
    shape('text', { x: NODE.width - 10, y: 31, class: 'health' }, health),
  );
}

function drawEdge(from: Point, to: Point, declared: boolean): SVGElement {
  const [x1, y1, x2, y2] = [from.x + NODE.width, from.y + NODE.height / 2, to.x - 6, to.y + NODE.height / 2];
  const bend = (STEP.x - NODE.width) / 2;
  return shape(
    'g',
    { class: 'edge' },
    shape('path', { d: `M${x1} ${y1}C${x1 + bend} ${y1} ${x2 - bend} ${y2} ${x2} ${y2}`, class: !declared && 'prose' }),
    shape('polygon', { points: `${x2},${y2 - 3.5} ${x2 + 6},${y2} ${x2},${y2 + 3.5}` }),
  );
}

/** Lights the edges of a node while it is under the pointer or has the focus. */
function lightOnFocus(node: SVGElement, edges: SVGElement[]): void {
  for (const [event, lit] of Object.entries({ pointerenter: true, focus: true, pointerleave: false, blur: false })) {
    node.addEventListener(event, () => {
      for (const edge of edges) edge.classList.toggle('lit', lit);
    });
  }
}

function drawGroup(data: PageData, edges: PageEdge[], focus: string): HTMLElement {
  const columns = columnsOf(edges);
  const rows = Math.max(...columns.map((column) => column.length));
  const places = new Map<number, Point>();
  columns.forEach((column, across) => {
    const top = (rows - column.length) / 2;
    for (const [down, item] of column.entries())
      places.set(item, { x: across * STEP.x + 2, y: (top + down) * STEP.y + 4 });
  });
  const at = (item: number): Point => places.get(item) ?? { x: 0, y: 0 };
  const lines = edges.map((edge) => ({ ...edge, line: drawEdge(at(edge.from), at(edge.to), edge.declared) }));
  const nodes = [...places].map(([item, place]) => {
    const node = drawNode(data, item, place);
    node.classList.toggle('focused', String(item) === focus);
    lightOnFocus(
      node,
      lines.flatMap(({ from, to, line }) => (from === item || to === item ? line : [])),
    );
    return node;
  });
  const size = { width: (columns.length - 1) * STEP.x + NODE.width + 4, height: rows * STEP.y };
  const drawing = shape('svg', { ...size, class: 'graph' }, ...lines.map(({ line }) => line), ...nodes);
  return scroller(`Dependencies around ${data.items[columns[0]?.[0] ?? 0]?.name}`, drawing);
}

/** Nearly every agent shares these, so their edges would hide the rest. */
const SHARED_KINDS = ['behavior', 'criterion'];

function chosenEdges(data: PageData, route: Route): PageEdge[] {
  const chosen = new Set(chosenItems(data, route).map(({ index }) => index));
  const isShared = ({ to }: PageEdge): boolean => SHARED_KINDS.includes(data.items[to]?.kind ?? '');
  const edges = data.edges.filter(({ from, to }) => !route.item || [from, to].includes(Number(route.item)));
  return edges.filter(
    (edge) => (chosen.has(edge.from) || chosen.has(edge.to)) && (route.show || route.item || !isShared(edge)),
  );
}

function drawFocus(data: PageData, { item }: Route): Node[] {
  const all = element('a', { href: addressOf({ view: 'graph' }) }, 'Show every item');
  return item ? [element('p', { class: 'card where chosen' }, 'Around', itemLink(data, Number(item)), all)] : [];
}

export const graphView: View = {
  id: 'graph',
  title: 'Graph',
  searchable: true,
  choices: () => [
    {
      key: 'show',
      label: 'Behaviors and criteria',
      options: [
        ['', 'Hidden'],
        ['all', 'Shown'],
      ],
    },
  ],
  draw(data: PageData, route: Route): { status: string; content: Node[] } {
    const edges = chosenEdges(data, route);
    const list = element('div', { class: 'groups' });
    const more = paged(list, connectedGroups(edges), (group) => drawGroup(data, group, route.item));
    const nothing = empty(data.edges.length > 0 ? 'No dependency matches.' : 'No item needs another.');
    const legend =
      'An arrow points at what is needed; a dashed one is only in the prose. Choose an item to see only its own.';
    return {
      status: `${figure(edges.length)} of ${figure(data.edges.length)} dependencies. ${legend}`,
      content: [...drawFocus(data, route), ...(edges.length > 0 ? [list, more] : [nothing])],
    };
  },
};
