import type { Item } from '../../../items/item.ts';
import { isReviewAgent } from '../../house/agents.ts';
import { isForbidden, linesUnder } from '../../house/prose.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const CONFIG_FILE =
  /(?:^|\/)config\/|(?:config|settings|thresholds)[\w.-]{0,40}\.(?:json|ya?ml|toml|ini)$|^\.\w{1,30}rc\b/i;
const REVIEWED_PROJECTS_OWN = /\b[jt]sconfig\b|^\.(?:circleci|eslint|prettier|babel|npm)/;
const TAKES_FROM =
  /\b(?:read|load|consult|see|use|from|(?:defined|set|are|is|live|listed|limits?|thresholds?) in|according to|per)\b/i;
const ITS_SETTINGS = /\b(?:thresholds?|limits?|defaults|settings|rules|values|options|configuration)\b/i;

/** In these sections a config file is more likely a thing to review than a thing to obey. */
const SUBJECT_SECTION = /\b(?:detect\w*|skip|ignore|scope|explore)\b/i;

function isReliedOn(file: string, text: string, inSubjectSection: boolean): boolean {
  if (file.includes('review-config')) return true;
  if (!inSubjectSection && /^(?:\.\/|\.claude\/)?config\//.test(file)) return true;
  return TAKES_FROM.test(text) && ITS_SETTINGS.test(text);
}

function configReliedOn(text: string, inSubjectSection: boolean): string | undefined {
  if (!/config|settings|thresholds|rc\b/i.test(text)) return undefined;
  const words = [...text.matchAll(/(?:[\w/-]|\.(?=[\w/]))+/g)];
  const [named] = words.filter(([word]) => CONFIG_FILE.test(word) && !REVIEWED_PROJECTS_OWN.test(word));
  return named && !isForbidden(text, named.index) && isReliedOn(named[0], text, inSubjectSection)
    ? named[0]
    : undefined;
}

export const rule: Rule = {
  id: 'review/self-contained',
  severity: 'high',
  category: 'consistency',
  summary: 'A review agent relies on no config file.',
  reason: 'The file is not installed with the agent, so its thresholds are lost in any other project.',
  fix: 'Write the thresholds and defaults in the agent itself.',
  appliesTo: isReviewAgent,
  *check({ document }: Item): Iterable<Problem> {
    const subject = linesUnder(document, SUBJECT_SECTION);
    for (let line = document.bodyLine; line <= document.lines.length; line++) {
      const file = configReliedOn(document.lines[line - 1] ?? '', subject[line] === 1);
      if (file) yield { issue: `It relies on \`${file}\``, line };
    }
  },
};

export const examples: Examples = {
  pass: {
    'agents/test-review.md':
      '---\nname: test-review\ndescription: Use when testing.\n---\nFlag a test of over 40 lines.\n',
  },
  fail: {
    'agents/test-review.md':
      '---\nname: test-review\ndescription: Use when testing.\n---\nRead the thresholds from `config/review-config.json`.\n',
  },
};
