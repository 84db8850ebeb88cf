import { matchesAt } from '../../../core/search.ts';
import type { Item } from '../../../items/item.ts';
import { isManual } from '../../../items/references/read-surroundings.ts';
import { type ItemPage, otherPagesWith, withoutCodeSpans } from '../../pages.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const LEFTOVER =
  /(?<![${])\{(?:\/?if-[\w-]{1,60}|(?:display|skill|agent)Name|(?:skill|agent)-description)\}(?!\})|TODO\(registry\)/;

function hasSign(text: string): boolean {
  return matchesAt(text, '{', /\{(?:\/?if-|displayName|skill|agent)/y) || text.includes('TODO(r');
}

export const rule: Rule = {
  id: 'refs/template',
  severity: 'medium',
  category: 'consistency',
  summary:
    'Template leftovers outside code and template files: `{if-...}`, `{displayName}`, and the `TODO(registry)` ' +
    'placeholders that `--fix` writes.',
  reason: 'The model takes the placeholder for part of its instructions.',
  fix: 'Write the text that belongs there, or delete the placeholder.',
  appliesTo: ({ kind }) => kind !== 'hook',
  *check(item: Item): Iterable<Problem> {
    const entry: ItemPage[] = hasSign(item.document.text) ? [{ document: item.document }] : [];
    for (const { file, document } of [...entry, ...otherPagesWith(hasSign, item)]) {
      for (const [index, text] of document.lines.entries()) {
        if (!hasSign(text) || document.isFenced(index + 1)) continue;
        const [leftover] = LEFTOVER.exec(withoutCodeSpans(text)) ?? [];
        if (!leftover) continue;
        // A long prompt has slots of its own, which the model fills in as it works.
        const mayBeSlot = !item.native && isManual(document) && /Name\}$/.test(leftover) && !text.startsWith('# ');
        const issue = `The placeholder ${leftover} is unfinished`;
        yield { file, line: index + 1, issue, severity: mayBeSlot ? 'info' : undefined };
      }
    }
  },
};

export const examples: Examples = {
  pass: { 'skills/notes/SKILL.md': '---\nname: notes\ndescription: Use when releasing.\n---\n\n# Release notes\n' },
  fail: { 'skills/notes/SKILL.md': '---\nname: notes\ndescription: Use when releasing.\n---\n\n# {displayName}\n' },
};
