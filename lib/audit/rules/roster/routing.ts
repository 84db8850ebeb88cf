import { descriptionOf, textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import { isListed } from '../../../items/listing.ts';
import { overlapOf } from '../../../roster/overlap.ts';
import { areCalledByName } from '../../called-by-name.ts';
import { shownPath } from '../../finding.ts';
import { isInOtherScript } from '../../other-script.ts';
import type { Context, Examples, Problem, Rule, SetProblem } from '../../rule.ts';
import { weighTwins } from '../../weigh-twins.ts';

/** Descriptions are short and share stock phrases, so they take a higher score than whole prompts do. */
const CHANCE_SCORE = 0.85;
const LONG_DESCRIPTION = 400;

const CUE =
  /\b(?:when|whenever|proactively|trigger(?:s|ed)?|(?:use|used|invoke|invoked|call|run)(?: this| it)?(?: \w{1,12})? (?:for|to|if|after|before|on|during))\b/i;

function routingText(item: Item): string {
  return `${descriptionOf(item)}\n${textField(item, 'when_to_use') ?? ''}`;
}

/** Its description has a word of its name that the other's lacks. */
function namesOwnSubject(item: Item, other: Item): boolean {
  const has = (one: Item, word: string): boolean => routingText(one).toLowerCase().includes(word);
  return item.name.split('-').some((word) => has(item, word) && !has(other, word));
}

/** In another script a description cannot repeat the words of a name, so any difference may be its subject. */
function tellApart(a: Item, b: Item): boolean {
  if (isInOtherScript(routingText(a))) return routingText(a) !== routingText(b);
  return namesOwnSubject(a, b) && namesOwnSubject(b, a);
}

export const rule: Rule = {
  id: 'roster/routing',
  severity: 'medium',
  category: 'consistency',
  summary: 'Two descriptions so alike that routing is chance. Info: no "use when" cue, or over 400 characters.',
  reason: 'The description is all that the model sees when it picks an agent or a skill.',
  fix: 'Say in each description when to use it, and when to use the other instead.',
  appliesTo: (item) =>
    (item.kind === 'agent' || (item.kind === 'skill' && !item.commandSkill && isListed(item.document))) &&
    descriptionOf(item) !== '',
  *check(item: Item): Iterable<Problem> {
    const description = descriptionOf(item);
    const line = item.document.lineOf('description');
    if (!CUE.test(description) && !isInOtherScript(description) && !textField(item, 'when_to_use')) {
      const fix = 'Add a sentence that starts "Use when".';
      yield { line, severity: 'info', issue: 'The description does not say when to use it', fix };
    }
    if (description.length > LONG_DESCRIPTION) {
      const issue = `The description has ${description.length} characters, over ${LONG_DESCRIPTION}`;
      yield { line, severity: 'info', issue, fix: 'Keep what it does and when to use it. Move the rest to the body.' };
    }
  },
  *checkAll(items: readonly Item[], context: Context): Iterable<SetProblem> {
    const { twins } = overlapOf(items, { top: 0, from: CHANCE_SCORE, textOf: routingText });
    for (const { item, twin, score } of twins) {
      const other = `${twin.name} (${shownPath(twin, context)})`;
      const issue = `The descriptions of ${item.name} and ${other} score ${score.toFixed(3)}, so routing is chance`;
      const weighed = weighTwins(item, twin, context);
      const severity = tellApart(item, twin) || areCalledByName(item, twin, items) ? 'info' : weighed.severity;
      yield { item, line: item.document.lineOf('description'), issue, cause: weighed.cause, severity };
    }
  },
};

export const examples: Examples = {
  pass: {
    'agents/api.md': '---\nname: api\ndescription: Use when an endpoint changes.\ntools: Read\n---\n\nCheck routes.\n',
    'agents/ui.md': '---\nname: ui\ndescription: Use when a page looks wrong.\ntools: Read\n---\n\nInspect styles.\n',
  },
  fail: {
    'agents/api.md': '---\nname: api\ndescription: Use when code needs review.\ntools: Read\n---\n\nCheck routes.\n',
    'agents/ui.md': '---\nname: ui\ndescription: Use when code needs review.\ntools: Read\n---\n\nInspect styles.\n',
  },
};
