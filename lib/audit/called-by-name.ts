import { rememberedFor } from '../core/remembered.ts';
import type { Item } from '../items/item.ts';

/** A prompt that names more than this many of its peers is a directory of them. */
const MOST_CALLED = 12;

/** For each item, the prompts that have its name in backticks or quotes. */
const callersIn = rememberedFor((items: readonly Item[]): Map<string, Set<Item>> => {
  const callers = new Map(items.map(({ name }) => [name, new Set<Item>()]));
  for (const caller of items) {
    const names = new Set(caller.document.body.match(/(?<=[`"':])[a-z][\w-]{2,60}(?=[`"'])/g));
    const called = [...names].flatMap((name) => callers.get(name) ?? []);
    if (called.length <= MOST_CALLED) for (const each of called) each.add(caller);
  }
  return callers;
});

/** A third prompt starts each of the two by its name, so the model is not left to choose between them. */
export function areCalledByName(a: Item, b: Item, items: readonly Item[]): boolean {
  if (a.name === b.name || a.document.body === b.document.body) return false;
  const [first, second] = [a, b].map(({ name }) => callersIn(items).get(name));
  return [...(first ?? [])].some((caller) => caller !== a && caller !== b && second?.has(caller));
}
