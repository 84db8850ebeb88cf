import { descriptionOf, textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import { isListed } from '../../../items/listing.ts';
import { isAgentOrSkill } from '../../house/skills.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

/** Any wording that names an occasion will do. */
const TRIGGER =
  /\b(?:when(?! to\b)|whenever|any time|(?:after|once) (?:[\w-]{1,30} ){1,3}(?:pass|fail|finish|complete)(?:e?s)?|(?:used?|invoked?|run|call(?:ed)?|trigger(?:s|ed)?|proactively)\b[^.]{0,60}\b(?:after|before)|use (?:this |it )?(?:at|for|to|on|if|during|periodically))\b/i;

export const rule: Rule = {
  id: 'craft/trigger',
  severity: 'low',
  category: 'consistency',
  summary: 'A description says "Use when ...".',
  reason: 'The description is all that the model sees when it chooses what to start.',
  fix: 'Add a sentence that starts "Use when".',
  appliesTo: (item, context) =>
    (item.kind === 'agent' || (isAgentOrSkill(item, context) && isListed(item.document))) && descriptionOf(item) !== '',
  *check(item: Item): Iterable<Problem> {
    if (TRIGGER.test(descriptionOf(item)) || textField(item, 'when_to_use')) return;
    yield { issue: 'The description does not say when to use it', line: item.document.lineOf('description') };
  },
};

export const examples: Examples = {
  pass: {
    'skills/tidy/SKILL.md':
      '---\nname: tidy\ndescription: Sorts imports. Use when they are out of order.\n---\nSort them.\n',
  },
  fail: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Sorts imports.\n---\nSort them.\n',
  },
};
