import { type ClientFault, clientFaults } from '../items/client-faults.ts';
import type { Item } from '../items/item.ts';
import { isMisplaced } from './placement.ts';
import type { Context, Problem } from './rule.ts';

/** The client loads a plugin's agent whatever its name, with no frontmatter at all, and without reading its hooks. */
export const HARMLESS_IN_PLUGIN: readonly ClientFault['code'][] = [
  'no-frontmatter',
  'no-name',
  'bad-name',
  'no-description',
  'bad-hooks',
];

/** After these the client still reads the other fields. After any other it drops the item, or all of its frontmatter. */
const LOSES_PART: readonly ClientFault['code'][] = ['cut-value', 'lost-tools', 'early-end'];

/** Whether the client drops the item or all of its frontmatter, so that no field of it has any effect. */
export function hasUnreadFields(item: Item, { originOf }: Context): boolean {
  const harmless = [...LOSES_PART, ...(originOf(item)?.layout === 'plugin' ? HARMLESS_IN_PLUGIN : [])];
  return clientFaults(item.document, item.kind).some(({ code, isForgiven }) => !isForgiven && !harmless.includes(code));
}

/** Mending a field changes nothing while the client reads none, so until then a warning about one is a note. An install repairs the frontmatter first. */
export function weighUnreadFields(found: Iterable<Problem>, item: Item, context: Context): Problem[] {
  const problems = [...found];
  if (problems.length === 0 || context.atGate || item.native) return problems;
  const isUnread = hasUnreadFields(item, context) || (item.kind === 'skill' && isMisplaced(item, context));
  return isUnread ? problems.map((problem) => ({ ...problem, severity: 'info' })) : problems;
}
