import path from 'node:path';
import { groupBy } from '../../../core/lists.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import { type Cost, costOf, LISTING_BUDGETS } from '../../../roster/cost.ts';
import { isLoadedInPlace, isShowpiece } from '../../placement.ts';
import type { Context, Examples, Origin, Rule, SetProblem, Stray } from '../../rule.ts';
import { hasUnreadFields } from '../../unread-fields.ts';

type Priced = Cost & { item: Item; origin: Origin | undefined };

const MANIFESTS = ['.claude-plugin/plugin.json', 'registry.source.json', 'registry.json'];
const NAMED = 3;
const CLIENTS_BUDGET = "the client's listing budget";
/** The count of tokens is an estimate, so a set must be this far over the client's budget for that to be sure. */
const MARGIN = 1.1;

/** The sets that the client lists at once: the user scope and the installed plugins with each project, or one root. */
function listingsOf(priced: readonly Priced[]): Priced[][] {
  const isEverywhere = ({ origin }: Priced): boolean => origin?.scope === 'user' || origin?.plugin !== undefined;
  const isProject = ([first]: Priced[]): boolean => first?.origin?.scope === 'project';
  const everywhere = priced.filter(isEverywhere);
  const local = priced.filter((entry) => !isEverywhere(entry));
  const roots = [...groupBy(local, ({ origin }) => origin?.folder ?? '').values()];
  if (!roots.some(isProject)) return [everywhere, ...roots];
  return roots.map((root) => (isProject(root) ? [...root, ...everywhere] : root));
}

/** Of a skill and a command with one name, the client lists only one. */
function withoutHidden(priced: readonly Priced[]): Priced[] {
  const keyOf = ({ item, origin }: Priced): string => `${origin?.plugin} ${item.name}`;
  const skills = new Set(priced.filter(({ item }) => item.kind === 'skill').map(keyOf));
  return priced.filter((one) => one.item.kind !== 'command' || !skills.has(keyOf(one)));
}

/** The manifest of the root that all the items are from, if there is one. */
function manifestOf(priced: readonly Priced[]): Stray | undefined {
  const origin = priced[0]?.origin;
  if (!origin || priced.some((entry) => entry.origin?.folder !== origin.folder)) return undefined;
  const file = MANIFESTS.find((name) => origin.exists(name));
  return file ? { name: origin.plugin ?? path.basename(origin.folder), path: file, origin } : undefined;
}

/** The largest item is blamed if the rest would fit without it, or if the set has no file of its own. */
function overBudget(
  priced: readonly Priced[],
  what: string,
  budget: number | undefined,
  whose: string,
  margin: number = 1,
): SetProblem[] {
  const total = priced.reduce((sum, { perTurn }) => sum + perTurn, 0);
  if (budget === undefined || total <= budget * margin) return [];
  const largest = priced.toSorted((a, b) => b.perTurn - a.perTurn).slice(0, NAMED);
  const names = largest.map(({ item, perTurn }) => `${item.name} (${perTurn})`).join(', ');
  const issue = `${what} add about ${total} tokens to every turn, over ${whose} of ${budget}; the largest of ${priced.length}: ${names}`;
  return largest.slice(0, 1).map(({ item, perTurn }) => {
    const manifest = total - perTurn > budget ? manifestOf(priced) : undefined;
    return {
      item: manifest ?? item,
      line: manifest ? 1 : item.document.lineOf('description'),
      severity: 'medium',
      issue,
    };
  });
}

function overSkillBudgets(skills: readonly Priced[]): SetProblem[] {
  const what = 'the skills and commands';
  const today = overBudget(skills, what, LISTING_BUDGETS.skills, CLIENTS_BUDGET, MARGIN);
  if (today.length > 0) return today;
  const older = overBudget(
    skills,
    what,
    LISTING_BUDGETS.skillsOfOlderModels,
    "an older model's listing budget",
    MARGIN,
  );
  return older.map((problem) => ({ ...problem, severity: 'info' }));
}

export const rule: Rule = {
  id: 'roster/cost',
  severity: 'info',
  category: 'performance',
  summary: "The tokens that each item adds. WARN past the client's listing budgets or the manifest's `budget`.",
  reason:
    'Every description is sent in every turn, used or not. Past its budget the client shortens the skill listing.',
  fix: 'Remove what `registry usage` shows to be unused, and shorten long descriptions.',
  appliesTo: isCallable,
  *checkAll(items: readonly Item[], context: Context): Iterable<SetProblem> {
    const { budget, originOf } = context;
    const priced = items.map((item) => ({ item, origin: originOf(item), ...costOf(item) }));
    for (const { item, perTurn, whenUsed } of priced) {
      yield { item, issue: `It adds about ${perTurn} tokens to every turn, and ${whenUsed} when used` };
    }
    // People pick from a plain folder of items, so its whole is never listed at once.
    const listed = priced.filter(
      ({ item }) =>
        isLoadedInPlace(item, context) &&
        !isShowpiece(item, context) &&
        !(item.kind === 'agent' && hasUnreadFields(item, context)),
    );
    for (const listing of listingsOf(listed).map(withoutHidden)) {
      const agents = listing.filter(({ item }) => item.kind === 'agent');
      const skills = listing.filter(({ item }) => item.kind !== 'agent');
      yield* overBudget(agents, 'the agents', LISTING_BUDGETS.agents, CLIENTS_BUDGET, MARGIN);
      yield* overSkillBudgets(skills);
    }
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
