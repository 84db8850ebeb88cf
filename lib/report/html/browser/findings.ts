import { groupBy } from '../../../core/lists.ts';
import type { Level, PageData, PageFinding } from '../page-data.ts';
import { badge, element, empty, figure, paged } from './dom.ts';
import { addressOf, itemLink, matchesSearch, type Route } from './route.ts';
import { choiceOf, kindChoice, type View } from './view.ts';

const LEVELS: Level[] = ['FAIL', 'WARN', 'INFO'];

/** Up to this many findings are laid open. More would bury the themes. */
const OPEN_UP_TO = 30;

function isChosen({ items, rules }: PageData, route: Route, finding: PageFinding): boolean {
  const { name = '', kind } = items[finding.item] ?? {};
  const rule = rules[finding.rule]?.id ?? '';
  return (
    (!route.level || route.level === finding.level) &&
    (!route.kind || route.kind === kind) &&
    (!route.rule || route.rule === rule) &&
    (!route.item || route.item === String(finding.item)) &&
    matchesSearch(route, name, rule, finding.place, finding.issue)
  );
}

/** Text whose `code spans` are set as code. */
function prose(text: string): (Node | string)[] {
  const parts = text.split('`');
  return parts.length % 2 === 0 ? [text] : parts.map((part, at) => (at % 2 ? element('code', {}, part) : part));
}

function drawFinding(data: PageData, { item, level, place, issue, fix }: PageFinding): HTMLElement {
  return element(
    'li',
    { class: 'finding' },
    element('p', { class: 'where' }, badge(level), itemLink(data, item), element('span', { class: 'path' }, place)),
    element('p', {}, ...prose(issue)),
    element('p', { class: 'note' }, element('b', {}, 'Fix '), ...prose(fix)),
  );
}

function drawRule(data: PageData, findings: PageFinding[], open: boolean): HTMLElement {
  const { id = '', summary = '', reason = '' } = data.rules[findings[0]?.rule ?? 0] ?? {};
  const counts = LEVELS.map((level) => {
    const count = findings.filter((finding) => finding.level === level).length;
    return count > 0 && element('span', { class: `badge ${level}` }, `${figure(count)} ${level}`);
  });
  const list = element('ul');
  const heading = element(
    'summary',
    {},
    element('span', { class: 'rule' }, id),
    element('span', { class: 'note' }, ...prose(summary)),
    element('span', { class: 'counts' }, ...counts),
  );
  const more = paged(list, findings, (finding) => drawFinding(data, finding));
  return element('details', { open }, heading, element('p', { class: 'why' }, ...prose(reason)), list, more);
}

function drawChosenItem(data: PageData, route: Route): Node[] {
  const item = route.item ? data.items[Number(route.item)] : undefined;
  if (!item) return [];
  const all = element('a', { href: addressOf({ ...route, item: '' }) }, 'Show every item');
  const path = element('span', { class: 'path' }, item.file);
  return [element('p', { class: 'card where chosen' }, badge(item.health), element('b', {}, item.name), path, all)];
}

export const findingsView: View = {
  id: 'findings',
  title: 'Findings',
  searchable: true,
  choices: (data) => [
    choiceOf('level', 'Level', LEVELS),
    kindChoice(data),
    choiceOf('rule', 'Rule', data.rules.map(({ id }) => id).sort()),
  ],
  draw(data: PageData, route: Route): { status: string; content: Node[] } {
    const chosen = data.findings.filter((finding) => isChosen(data, route, finding));
    chosen.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
    const open = chosen.length <= OPEN_UP_TO || route.rule !== '';
    const themes = [...groupBy(chosen, ({ rule }) => data.rules[rule]?.theme ?? '')].map(([theme, findings]) => {
      const rules = [...groupBy(findings, ({ rule }) => rule)].map(([, ofRule]) => drawRule(data, ofRule, open));
      return element('section', {}, element('h2', {}, theme), element('div', { class: 'card' }, ...rules));
    });
    const nothing = empty(data.findings.length > 0 ? 'No finding matches.' : 'Every item passes every rule.');
    return {
      status: `${figure(chosen.length)} of ${figure(data.findings.length)} findings`,
      content: [...drawChosenItem(data, route), ...(themes.length > 0 ? themes : [nothing])],
    };
  },
};
