import { errorMessage } from '../../../core/errors.ts';
import { type ClientFault, clientFaults } from '../../../items/client-faults.ts';
import { parseDocument } from '../../../items/create-item.ts';
import type { Document } from '../../../items/document.ts';
import { descriptionOf } from '../../../items/fields.ts';
import { type Item, isInstallable, type Kind } from '../../../items/item.ts';
import { repairOr } from '../../repair-fix.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';

const FIXES: Partial<Record<ClientFault['code'], string>> = {
  encoding: 'Save the file as UTF-8.',
  'no-frontmatter': 'Start the file with a name and a description between two --- lines, or move it out of agents/.',
  unclosed: 'End the frontmatter with a --- line.',
  displaced: 'Make --- the very first line.',
  'opening-mark': 'Make --- the very first line.',
  'early-end': 'Take the --- out of the value.',
  'lost-tools': 'Write the tools as one comma-separated line, above any value that holds ---.',
  'no-name': 'Add a name.',
  'bad-name': 'Use a name of lower-case letters, digits and hyphens.',
  'no-description': 'Add a description that says when to use it.',
  'bad-hooks': 'Map each event to a list of entries, each with a "hooks" list.',
};

/** Another rule reports these: `security/frontmatter-code` always, and `schema` for a native item. */
function isToldElsewhere({ code }: ClientFault, native: boolean): boolean {
  return code === 'language' || (native && (code === 'no-name' || code === 'no-description'));
}

function problemsIn(document: Document, kind: Kind, native: boolean = false): Problem[] {
  return clientFaults(document, kind)
    .filter((fault) => !isToldElsewhere(fault, native))
    .map(({ code, line, message }) => ({ line, issue: message, fix: FIXES[code] }));
}

function* inCommands({ files }: Item): Iterable<Problem> {
  for (const { path: file, read } of files.filter(({ path }) => /^commands\/.*\.md$/.test(path))) {
    try {
      for (const problem of problemsIn(parseDocument(read(), file), 'command')) yield { ...problem, file };
    } catch (error) {
      yield { file, issue: errorMessage(error), fix: 'Make it smaller.' };
    }
  }
}

function* check(item: Item, context: Context): Iterable<Problem> {
  const { document, kind, native } = item;
  if (item.commandSkill) {
    if (!context.atGate) yield* inCommands(item);
    return;
  }
  const problems = problemsIn(document, kind, native && !context.atGate);
  yield* problems;
  if (kind !== 'skill' || native) return;
  if (problems.length === 0 && !descriptionOf(item)) {
    const issue = 'There is no "description", so the client offers the skill by the first line of its body';
    yield { issue, fix: FIXES['no-description'], severity: 'medium' };
  }
  if (context.originOf(item)?.layout === 'scope' && !/^skills\/[^/]+\/SKILL\.md$/.test(item.path)) {
    const issue = 'The client loads a skill only from a folder directly under skills/, so it never sees this one';
    yield { issue, fix: `Move it to skills/${item.name}/SKILL.md.`, severity: 'medium' };
  }
}

export const rule: Rule = {
  id: 'load/frontmatter',
  severity: 'high',
  category: 'structure',
  summary:
    'Frontmatter that the client drops or cuts; an agent with no name or description. ' +
    'A skill with no description still loads, so that is a WARN.',
  reason: 'The client says nothing. The agent is missing, is never chosen, or loses its allowlist and gets every tool.',
  fix: 'Put the value in double quotes on one line, or indent it under `key: |`.',
  reads: 'landed',
  appliesTo: isInstallable,
  check,
  autofix: repairOr('what the author meant is not plain'),
};

export const examples: Examples = {
  pass: {
    'agents/triage.md':
      '---\nname: triage\ndescription: "Use when an issue such as #12 needs an owner."\ntools: Read\n---\n\nFind the owner.\n',
  },
  fail: {
    'agents/triage.md':
      '---\nname: triage\ndescription: Use when an issue such as #12 needs an owner.\ntools: Read\n---\n\nFind the owner.\n',
  },
};
