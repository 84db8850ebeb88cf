import type { Item } from '../../../items/item.ts';
import { memorySystemOf, missingSections, pathsUnder, ZONE_TITLES } from '../../house/memory.ts';
import { codeList } from '../../house/prose.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const TITLES = Object.values(ZONE_TITLES);

export const rule: Rule = {
  id: 'craft/boundaries',
  severity: 'medium',
  category: 'security',
  summary: 'A `memory-system.md` lists what may be read, what may be written and what is denied.',
  reason: 'An agent that keeps memory writes to the project unasked, so its limits must be on record.',
  fix: 'Give it `## Read Access`, `## Write Access` and `## Deny Zones`, with paths that start `{project-root}` or `./`.',
  appliesTo: (item) => memorySystemOf(item) !== undefined,
  *check(item: Item): Iterable<Problem> {
    const { file, document } = memorySystemOf(item) ?? { document: item.document };
    const missing = missingSections(document, TITLES);
    if (missing.length > 0) yield { issue: `It lacks ${codeList(missing)}`, file };
    for (const { path, line } of TITLES.flatMap((title) => pathsUnder(document, title))) {
      if (/^(?:\{project-root\}|\.\/)/.test(path) && !path.split('/').includes('..')) continue;
      yield {
        issue: `The zone \`${path}\` is not anchored in the project`,
        file,
        line,
        fix: 'Start it with `{project-root}/` or `./`, and use no `..`.',
      };
    }
  },
};

export const examples: Examples = {
  pass: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use when tidying.\n---\nSort them.\n',
    'skills/tidy/ref/memory-system.md':
      '## Read Access\n\n- `{project-root}/src/`\n\n## Write Access\n\n- `./memory/`\n\n## Deny Zones\n',
  },
  fail: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use when tidying.\n---\nSort them.\n',
    'skills/tidy/ref/memory-system.md': '## Read Access\n\n- `src/`\n',
  },
};
