import { dirname, join } from 'node:path/posix';
import { withoutBom } from '../../../core/text.ts';
import type { Item, ItemFile } from '../../../items/item.ts';
import { importsOf } from '../../../syntax/imports.ts';
import type { Context, Examples, Origin, Rule, SetProblem } from '../../rule.ts';
import { inProject } from '../../settings-files.ts';

const INSTRUCTIONS = /^(?:\.\.\/)?CLAUDE(?:\.local)?\.md$|^rules\/.*\.md$/;
/** A page by a relative path. Any other `@word` may be a person, a package or a file of another machine. */
const PAGE = /^(?!\/|.*path\/to\/)[\p{L}\w./-]+\.md(?=[.,;:]?$|#)/u;
const OPTIONAL = /\b(?:if (?:it )?(?:exists|present|available)|optional)\b|\.local\./i;

/** The client imports nothing from frontmatter, a comment, an indented block of code or a span in double backticks. */
const UNREAD =
  /(?<![\s\S])---[\s\S]{0,4000}?\n---|<!--[\s\S]*?(?:-->|(?![\s\S]))|^(?: {4}|\t)(?![ \t]*(?:[-*+\d]|```)).*|(?<!`)``[^`\n].{0,200}?``/gm;

function deadImportsIn({ path, read }: ItemFile, origin: Origin): SetProblem[] {
  const text = withoutBom(read().toString()).replace(UNREAD, (part) => part.replace(/.+/g, ''));
  const lines = text.split('\n');
  return importsOf(text).flatMap(({ target, line }): SetProblem[] => {
    const [page] = PAGE.exec(target) ?? [];
    const file = page && join(dirname(path), page);
    if (!page || !file || origin.exists(file) || origin.leftOut(file) || OPTIONAL.test(lines[line - 1] ?? ''))
      return [];
    const place = { item: { name: path, path, origin }, line };
    if (origin.scope !== 'user' && origin.exists(inProject(page, origin)))
      return [
        {
          ...place,
          issue: `The client looks for @${page} beside this file, not at the top of the project, so it imports nothing`,
          fix: `Write @${join('../'.repeat(path.split('/').length), page)}.`,
          cause: `imports from the top in ${origin.shownAs}`,
          // The client loads a rule without any import.
          severity: page.includes('.claude/rules/') ? 'info' : undefined,
        },
      ];
    // Instructions at the top of a collection that is no project are often meant for another folder.
    const severity = origin.layout === 'scope' || origin.exists('.claude/') ? undefined : 'info';
    return [{ ...place, issue: `@${page} is not there`, severity, cause: `dead imports in ${origin.shownAs}` }];
  });
}

export const rule: Rule = {
  id: 'refs/import',
  severity: 'medium',
  category: 'consistency',
  summary:
    "An `@path` to a page, in a scope's `CLAUDE.md` or rules, that leads nowhere. Info: one at the top of a collection.",
  reason: 'The client leaves the page out without a word, so the model never sees those instructions.',
  fix: 'Add the page, or correct or remove the import.',
  appliesTo: () => false,
  checkAll: (_: readonly Item[], { origins }: Context) =>
    origins
      .filter(({ layout }) => layout === 'scope' || layout === 'folder')
      .flatMap((origin) =>
        origin.looseFiles.filter(({ path }) => INSTRUCTIONS.test(path)).flatMap((file) => deadImportsIn(file, origin)),
      ),
};

export const examples: Examples = {
  pass: { '.claude/settings.json': '{}\n', '.claude/CLAUDE.md': '@../docs/tone.md\n', 'docs/tone.md': 'Be plain.\n' },
  fail: { '.claude/settings.json': '{}\n', '.claude/CLAUDE.md': '@docs/tone.md\n', 'docs/tone.md': 'Be plain.\n' },
};
