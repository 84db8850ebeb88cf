import type { Item } from '../items/item.ts';
import { repairItem } from '../items/repair.ts';
import type { FixOutcome } from './rule.ts';

/** The installer's own repair, as a rule's fix. */
export function repairOr(skipped: string): (item: Item) => FixOutcome {
  return (item) => {
    const repair = repairItem(item);
    return repair ? { text: repair.text, done: repair.repairs.join('; ') } : { skipped };
  };
}
