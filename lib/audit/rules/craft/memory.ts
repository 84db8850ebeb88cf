import type { Item } from '../../../items/item.ts';
import { memorySystemOf, missingSections } from '../../house/memory.ts';
import { codeList } from '../../house/prose.ts';
import type { Examples, Problem, Rule } from '../../rule.ts';

const SECTIONS = ['Core Principle', 'File Structure', 'Write Discipline', 'Memory Maintenance'];
const TEMPLATES = ['PERSONA', 'CREED', 'BOND'];
const INIT_SCRIPT = /(?:^|[/-])init[\w-]{0,60}\.(?:py|sh|[cm]?[jt]s)$/;

/** Such as `assets/PERSONA-template.md` or `templates/MEMORY.md`. */
function memoryTemplatesOf({ files }: Item): string[] {
  return files.flatMap(
    ({ path }) =>
      (/template/i.test(path) && /(?:^|\/)(PERSONA|CREED|BOND|MEMORY)[^/]{0,20}\.md$/.exec(path)?.[1]) || [],
  );
}

export const rule: Rule = {
  id: 'craft/memory',
  severity: 'medium',
  category: 'structure',
  summary: 'A memory system is described in full, and its templates come with a script that sets them up.',
  reason: 'Memory with no rules for writing and pruning grows until it crowds out the task.',
  fix: 'Add the sections or the files that are named.',
  appliesTo: (item) => memorySystemOf(item) !== undefined || memoryTemplatesOf(item).length > 0,
  *check(item: Item): Iterable<Problem> {
    const system = memorySystemOf(item);
    const sections = system ? missingSections(system.document, SECTIONS) : [];
    if (sections.length > 0) yield { issue: `It lacks ${codeList(sections)}`, file: system?.file };
    const present = memoryTemplatesOf(item);
    if (present.length === 0) return;
    const templates = TEMPLATES.filter((name) => !present.includes(name));
    if (templates.length > 0) yield { issue: `Its memory templates lack ${codeList(templates)}` };
    if (!item.files.some(({ path }) => INIT_SCRIPT.test(path))) {
      yield { issue: 'It has memory templates and no init script', fix: 'Add one, such as `scripts/init-memory.py`.' };
    }
  },
};

export const examples: Examples = {
  pass: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use when tidying.\n---\nSort them.\n',
    'skills/tidy/ref/memory-system.md':
      '## Core Principle\n\n## File Structure\n\n## Write Discipline\n\n## Memory Maintenance\n',
  },
  fail: {
    'skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Use when tidying.\n---\nSort them.\n',
    'skills/tidy/ref/memory-system.md': '## Core Principle\n',
  },
};
