import { descriptionOf } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import { isReviewAgent } from '../../house/agents.ts';
import { label, labelled, says, titleLine } from '../../house/prose.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

/** The words that name a language in an agent's name, and in its description; then its file types. */
const LANGUAGES: [inName: string, inDescription: RegExp, types: string][] = [
  [
    'js ts javascript typescript node react angular',
    /\b(?:JavaScript|TypeScript|JS|TS|React|Angular)\b/,
    'js ts jsx tsx mjs',
  ],
  ['py python django', /\b(?:Python|Django)\b/, 'py'],
  ['go golang', /\b(?:Golang|Go (?:code|files)|in Go)\b/, 'go'],
  ['rust', /\bRust\b/, 'rs'],
  ['java', /\bJava\b/, 'java'],
  ['kotlin', /\bKotlin\b/, 'kt'],
  ['swift', /\bSwift\b/, 'swift'],
  ['ruby rails', /\b(?:Ruby|Rails)\b/, 'rb'],
  ['php', /\bPHP\b/, 'php'],
  ['csharp dotnet', /\bC#/, 'cs'],
  ['cpp', /\bC\+\+/, 'cpp cc hpp'],
  ['svelte', /\bSvelte\b/, 'svelte'],
  ['vue', /\bVue\b/, 'vue'],
  ['css', /\bCSS (?:code|files)\b/, 'css scss'],
  ['sql', /\bSQL (?:code|files)\b/, 'sql'],
  ['bash shell', /\b(?:Bash|[Ss]hell) scripts\b/, 'sh'],
  ['terraform', /\bTerraform\b/, 'tf'],
];

const SCOPE_LABEL = label('(?:file )?scope|file types');

function fileTypesOf(item: Item): string[] | undefined {
  const words = item.name.split('-');
  const byName = LANGUAGES.filter(([inName]) => inName.split(' ').some((word) => words.includes(word)));
  const found = byName.length > 0 ? byName : LANGUAGES.filter(([, named]) => named.test(descriptionOf(item)));
  return found.length === 1 ? found[0]?.[2].split(' ') : undefined;
}

export const rule: Rule = {
  id: 'review/file-scope',
  severity: 'medium',
  category: 'structure',
  summary: 'A review agent for one language names the file types that it covers.',
  reason: 'Otherwise it is started on, and comments on, files in other languages.',
  fix: 'Add a line such as "Scope: `.py` files only".',
  appliesTo: (item) => isReviewAgent(item) && fileTypesOf(item) !== undefined,
  *check(item: Item): Iterable<Problem> {
    const { document } = item;
    const types = fileTypesOf(item) ?? [];
    if (says(document, new RegExp(`(?<!\\w)\\.(?:${types.join('|')})\\b`))) return;
    if (/\bfiles\b/i.test(labelled(document, SCOPE_LABEL)?.value ?? '')) return;
    const fix = `Add a line such as "Scope: \`.${types[0]}\` files only".`;
    yield { issue: 'It reviews one language, and does not name its file types', line: titleLine(document), fix };
  },
};

export const examples: Examples = {
  pass: {
    'agents/python-review.md':
      '---\nname: python-review\ndescription: Use when testing.\n---\nScope: `.py` files only.\n',
  },
  fail: {
    'agents/python-review.md': '---\nname: python-review\ndescription: Use when testing.\n---\nReview the code.\n',
  },
};
