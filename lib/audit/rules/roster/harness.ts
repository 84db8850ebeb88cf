import type { Item } from '../../../items/item.ts';
import { isManual } from '../../../items/references/read-surroundings.ts';
import { allowlistOf, misnamedToolsKey, splitTools } from '../../../items/tools.ts';
import { isBuilder, isReviewer, promisesToOnlyRead } from '../../agent-job.ts';
import { isLoadedInPlace } from '../../placement.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { hasUnreadFields } from '../../unread-fields.ts';

/** A page that has only a name, lies in no folder of agents, and lies deep or is long and gives the model no role, may be a command or a note. */
function mayBeAnotherSort({ path, document }: Item): boolean {
  if (/agents?\//i.test(path) || 'model' in document.data) return false;
  const opening = document.body.slice(0, 500);
  return path.split('/').length > 2 || (isManual(document) && !/\bYou(?: are|['’]re) /.test(opening));
}

/** It has no prompt, and lies where the client does not load it. */
function isCatalogueEntry(item: Item, context: Context): boolean {
  return !context.atGate && item.document.body.trim() === '' && !isLoadedInPlace(item, context);
}

/** Another rule says more about an agent that has its list under the wrong key, or whose fields the client does not read. */
function isToldElsewhere(item: Item, context: Context): boolean {
  return misnamedToolsKey(item) !== undefined || hasUnreadFields(item, context);
}

/** A collection that leaves its reviewers open does so by habit, and so does one whose agents promise to change nothing. */
function habitOf(item: Item): string | undefined {
  if (promisesToOnlyRead(item)) return 'readers with every tool';
  return isReviewer(item) ? 'reviewers with every tool' : undefined;
}

function cause(tools: readonly string[]): string {
  if (tools.length === 0) return 'There is no `tools` list';
  return tools.includes('*') ? '`tools` is a wildcard' : '`tools` names only programs, so no allowlist is installed';
}

export const rule: Rule = {
  id: 'roster/harness',
  severity: 'low',
  isSetWhole: true,
  category: 'security',
  summary:
    'An agent with no `tools`, or a wildcard. Info if its job is to build or change things, or if its prompt has over 400 characters and never says that it only reads.',
  reason: 'It gets every tool, so one that should only read can also edit files, run commands and reach the network.',
  fix: 'List the tools that it needs, such as `tools: Read, Grep, Glob`, and Bash only if it runs commands.',
  // With no YAML frontmatter the client drops the agent, so it gets no tool at all.
  appliesTo: ({ kind, document }) => kind === 'agent' && document.frontmatter?.language === 'yaml',
  *check(item: Item, context: Context): Iterable<Problem> {
    if (allowlistOf(item)) return;
    const { document } = item;
    const except = splitTools(document.data.disallowedTools).length > 0 ? ' but those in `disallowedTools`' : '';
    yield {
      line: document.lineOf('tools'),
      issue: `${cause(splitTools(document.data.tools))}: the agent gets every tool${except}`,
      severity:
        except ||
        isBuilder(item) ||
        mayBeAnotherSort(item) ||
        isCatalogueEntry(item, context) ||
        isToldElsewhere(item, context)
          ? 'info'
          : undefined,
      cause: habitOf(item),
    };
  },
};

export const examples: Examples = {
  pass: {
    'agents/reader.md':
      '---\nname: reader\ndescription: Use when code needs explaining.\ntools: Read, Grep\n---\n\nExplain the code.\n',
  },
  fail: {
    'agents/reader.md': '---\nname: reader\ndescription: Use when code needs explaining.\n---\n\nExplain the code.\n',
  },
};
