import { plural } from '../../../core/text.ts';
import type { Item } from '../../../items/item.ts';
import { isListed } from '../../../items/listing.ts';
import { isManual } from '../../../items/references/read-surroundings.ts';
import { TWIN_SCORE } from '../../../roster/overlap.ts';
import { CHECKS } from '../../../roster/same-job.ts';
import { areCalledByName } from '../../called-by-name.ts';
import { shownPath } from '../../finding.ts';
import { overlapIn } from '../../roster-summary.ts';
import type { Context, Examples, Rule, SetProblem } from '../../rule.ts';
import { weighTwins } from '../../weigh-twins.ts';

/** Two long prompts from one author and one field score up to this without being interchangeable. */
const SURE_SCORE = 0.9;
const APART = 'They come from different plugins or collections. Install only one, or give each a job of its own.';

/** Neither is installed, and whoever owns one may not own the other. */
function areApart(a: Item, b: Item, { originOf }: Context): boolean {
  const [first, second] = [originOf(a), originOf(b)];
  return first?.folder !== second?.folder && [first, second].every((origin) => !origin?.scope && !origin?.plugin);
}

/** Such as `create-agent` and `create-command`. Their author tells them apart by the rest of their names. */
function areOfOneFamily(a: Item, b: Item): boolean {
  return a.name !== b.name && a.name.split('-', 1)[0] === b.name.split('-', 1)[0];
}

/** The model never chooses between the two, or they are only somewhat alike and are long or of one family, or one checks what the other makes. */
function isUnlikelyRival(a: Item, b: Item, score: number): boolean {
  if (!isListed(a.document) || !isListed(b.document)) return true;
  const checksOther = CHECKS.test(a.name) !== CHECKS.test(b.name);
  if (score < SURE_SCORE && (areOfOneFamily(a, b) || checksOther)) return true;
  if (!isManual(a.document) || !isManual(b.document)) return false;
  return score < SURE_SCORE || checksOther;
}

export const rule: Rule = {
  id: 'roster/overlap',
  severity: 'medium',
  category: 'consistency',
  summary:
    'Two agents, or two skills, that do the same job and whose TF-IDF cosine similarity is 0.7 or more. ' +
    'Info if the model cannot pick one of them, if they do not load together, if another prompt calls both by name, or if both are long and score under 0.9. FAIL above `--fail-above`, by the score alone.',
  reason: 'The model cannot tell near twins apart, and each of them costs tokens in every turn.',
  fix: 'Merge the two, remove one, or give each a job that the other does not claim.',
  appliesTo: ({ kind }) => kind === 'agent' || kind === 'skill',
  *checkAll(items: readonly Item[], context: Context): Iterable<SetProblem> {
    const { failAbove = Infinity } = context;
    for (const { item, twin, score, others } of overlapIn(items, context).twins) {
      const fails = score > failAbove;
      if (!fails && score < TWIN_SCORE) continue;
      const limit = fails ? `, above the limit of ${failAbove}` : '';
      const rest = others > 0 ? `, and with ${plural(others, `other ${item.kind}`)}` : '';
      const weighed = weighTwins(item, twin, context);
      const isUnsure = isUnlikelyRival(item, twin, score) || areCalledByName(item, twin, items);
      yield {
        item,
        issue: `${item.name} overlaps with ${twin.name} (${shownPath(twin, context)}) at ${score.toFixed(3)}${limit}${rest}`,
        fix: areApart(item, twin, context) ? APART : undefined,
        ...(fails ? { severity: 'high' } : { ...weighed, ...(isUnsure && { severity: 'info' }) }),
      };
    }
  },
};

export const examples: Examples = {
  pass: {
    'agents/queries.md':
      '---\nname: queries\ndescription: Use when a query is slow.\ntools: Read\n---\n\nRead its plan and propose an index.\n',
    'agents/notes.md':
      '---\nname: notes\ndescription: Use when releasing.\ntools: Read\n---\n\nWrite release notes from merged commits.\n',
  },
  fail: {
    'agents/queries.md':
      '---\nname: queries\ndescription: Use when a query is slow.\ntools: Read\n---\n\nRead its plan and propose an index.\n',
    'agents/tuner.md':
      '---\nname: tuner\ndescription: Use when a database is slow.\ntools: Read\n---\n\nRead its plan and propose an index.\n',
  },
};
