import { says, titleLine } from '../../house/prose.ts';
import { forEachPrompt } from '../../house/skills.ts';
import type { Examples, Rule } from '../../rule.ts';

const CONCISE =
  /\b(?:concise(?:ly|ness)?|terse(?:ly)?|succinct(?:ly)?|brevity|be brief|an? (?:brief|short|one-line|one-paragraph) (?:summary|report|answer|reply|response)|summari[sz]e briefly|briefly (?:summari[sz]e|report|confirm|answer)|no preambles?|not repeat the (?:full|whole)|keep [^.\n]{1,40} (?:short|brief|under \d+ (?:words|lines)))\b/i;

export const rule: Rule = {
  id: 'skill/concise',
  severity: 'low',
  category: 'performance',
  summary: 'A skill tells the model to be concise.',
  reason: 'Its output stays in the conversation, and every later turn pays for it.',
  fix: 'Add "Be concise" to its constraints.',
  ...forEachPrompt({
    check: (prompt) =>
      says(prompt, CONCISE)
        ? undefined
        : { issue: 'It does not tell the model to be concise', line: titleLine(prompt) },
  }),
};

export const examples: Examples = {
  pass: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use when tidying.\n---\nSort the imports. Be concise.\n',
  },
  fail: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use when tidying.\n---\nSort the imports.\n',
  },
};
