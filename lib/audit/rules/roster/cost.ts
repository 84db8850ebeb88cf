import { type Item, isInstallable } from '../../../items/item.ts';
import { type Cost, costOf, LISTING_BUDGETS } from '../../../roster/cost.ts';
import type { Context, Examples, Rule, SetProblem } from '../../rule.ts';

type Priced = Cost & { item: Item };

/** A total has no file of its own, so the finding goes to the item that adds most to it. */
function overBudget(priced: readonly Priced[], what: string, budget: number | undefined, whose: string): SetProblem[] {
  const total = priced.reduce((sum, { perTurn }) => sum + perTurn, 0);
  if (budget === undefined || total <= budget) return [];
  const { item, perTurn } = priced.reduce((most, next) => (next.perTurn > most.perTurn ? next : most));
  const issue = `${what} add about ${total} tokens to every turn, over ${whose} of ${budget}; ${item.name} adds most (${perTurn})`;
  return [{ item, line: item.document.lineOf('description'), severity: 'medium', issue }];
}

export const rule: Rule = {
  id: 'roster/cost',
  severity: 'info',
  category: 'performance',
  summary: "The tokens that each item adds. WARN past the client's listing budgets or the manifest's `budget`.",
  reason:
    'Every description is sent in every turn, used or not. Past its budget the client shortens the skill listing.',
  fix: 'Remove what `registry usage` shows to be unused, and shorten long descriptions.',
  appliesTo: isInstallable,
  *checkAll(items: readonly Item[], { budget }: Context): Iterable<SetProblem> {
    const priced = items.map((item) => ({ item, ...costOf(item) }));
    for (const { item, perTurn, whenUsed } of priced) {
      yield { item, issue: `It adds about ${perTurn} tokens to every turn, and ${whenUsed} when used` };
    }
    const agents = priced.filter(({ item }) => item.kind === 'agent');
    const skills = priced.filter(({ item }) => item.kind !== 'agent');
    yield* overBudget(agents, 'the agents', LISTING_BUDGETS.agents, "the client's listing budget");
    yield* overBudget(skills, 'the skills and commands', LISTING_BUDGETS.skills, "the client's listing budget");
    yield* overBudget(priced, 'these items', budget, "the manifest's budget");
  },
};

export const examples: Examples = {
  pass: {
    'registry.json': '{ "budget": 100 }\n',
    'agents/reader.md':
      '---\nname: reader\ndescription: Use when code needs explaining.\ntools: Read\n---\n\nExplain the code.\n',
  },
  fail: {
    'registry.json': '{ "budget": 10 }\n',
    'agents/reader.md':
      '---\nname: reader\ndescription: Use when code needs explaining.\ntools: Read\n---\n\nExplain the code.\n',
  },
};
