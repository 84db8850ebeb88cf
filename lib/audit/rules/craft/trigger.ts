import { descriptionOf, textField } from '../../../items/fields.ts';
import { isListed } from '../../../roster/cost.ts';
import { isAgentOrSkill } from '../../house/skills.ts';
import type { Examples, Rule } from '../../rule.ts';

const TRIGGER =
  /\b(?:use[ds]?|invoked?|trigger(?:s|ed)?|activates?)\b[^.]{0,40}\b(?:when|whenever|after|before|if|during|any time)\b/i;

const OTHER_WORDING = /\bUse (?:this |it )?(?:at|for|to|on|periodically)\b/;

export const rule: Rule = {
  id: 'craft/trigger',
  severity: 'low',
  category: 'consistency',
  summary: 'A description says "Use when ...".',
  reason: 'The description is all that the model sees when it chooses what to start.',
  fix: 'Add a sentence that starts "Use when".',
  appliesTo: (item, context) =>
    (item.kind === 'agent' || (isAgentOrSkill(item, context) && isListed(item.document))) && descriptionOf(item) !== '',
  *check(item) {
    const description = descriptionOf(item);
    if (TRIGGER.test(description) || OTHER_WORDING.test(description) || textField(item, 'when_to_use')) return;
    yield { issue: 'The description does not say when to use it', line: item.document.lineOf('description') };
  },
};

export const examples: Examples = {
  pass: {
    'skills/tidy/SKILL.md': `---
name: tidy
description: Sorts imports. Use when they are out of order.
---
Sort them.
`,
  },
  fail: {
    'skills/tidy/SKILL.md': `---
name: tidy
description: Sorts imports.
---
Sort them.
`,
  },
};
