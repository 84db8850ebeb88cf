import { isMap } from '../../core/is-map.ts';
import { oneLine } from '../../core/text.ts';
import { listField, splitRange } from '../../items/fields.ts';
import type { Item } from '../../items/item.ts';
import type { Context } from '../rule.ts';

/** The subagents of an orchestrator that exist. `refs/missing` reports the rest. */
export function membersOf(item: Item, context: Context): Item[] {
  if (item.kind !== 'agent') return [];
  const members = listField(item, 'subagents').map((entry) => context.find('agent', splitRange(entry).name, item));
  return [...new Set(members)].filter((member) => member !== undefined);
}

export function interfaceList(item: Item, key: 'owns' | 'sends' | 'receives'): string[] {
  const declared = item.document.data.interface;
  const value = isMap(declared) ? declared[key] : [];
  return [value].flat().flatMap((entry) => (typeof entry === 'string' ? oneLine(entry) : []));
}
