import { dirname } from 'node:path/posix';
import { errorMessage } from '../../../core/errors.ts';
import { type ClientFault, clientFaults, DROPS_AGENT } from '../../../items/client-faults.ts';
import { parseDocument } from '../../../items/create-item.ts';
import { descriptionOf } from '../../../items/fields.ts';
import type { Item, Kind } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import { isListed } from '../../../items/listing.ts';
import { isManual } from '../../../items/references/read-surroundings.ts';
import type { Document } from '../../../syntax/document.ts';
import { isMisplaced } from '../../placement.ts';
import { repairOr } from '../../repair-fix.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { HARMLESS_IN_PLUGIN } from '../../unread-fields.ts';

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

/** A plugin's agent whose frontmatter cannot be read is loaded without it. */
const OUTCOME_IN_PLUGIN = 'the agent loads without its description, and with every tool';

/** The model is never sent the description of what only a person can start. */
function cutsUnsentText({ code, line }: ClientFault, document: Document): boolean {
  return code === 'cut-value' && line === document.lineOf('description') && !isListed(document);
}

/** A long description loses only its last few words, such as the name of a `#channel`. */
function cutsLastWords({ code, line }: ClientFault, document: Document): boolean {
  const isDescription = code === 'cut-value' && line === document.lineOf('description');
  return isDescription && /^description: [^#]{200,} #[^#]{1,30}$/.test(document.index.slice(line));
}

/** The client takes a value that it cannot read for false, which is what was written. */
function misreadsDefault({ code, line }: ClientFault, { index }: Document): boolean {
  return code === 'cut-value' && /^(?:disable-model-invocation|background): +false +#/.test(index.slice(line));
}

/** Where a skill has a list in place of a text, the client joins its entries, and loses nothing. */
function isListOfText({ code, line }: ClientFault, { frontmatter }: Document): boolean {
  const [first = '', ...rest] = frontmatter?.entries.find((entry) => entry.line === line)?.lines ?? [];
  const isList =
    /^(?:description|when_to_use):\s*$/.test(first) && rest.every((text) => /^\s*(?:- (?!.*(?:: | #))|$)/.test(text));
  return code === 'cut-value' && isList;
}

function problemsIn(
  document: Document,
  file: string,
  kind: Kind,
  native: boolean = false,
  inPlugin: boolean = false,
): Problem[] {
  const faults = clientFaults(document, kind);
  const endsEarly = faults.some(({ code }) => code === 'early-end');
  return faults
    .filter((fault) => !isToldElsewhere(fault, native) && !(inPlugin && HARMLESS_IN_PLUGIN.includes(fault.code)))
    .filter((fault) => !fault.isForgiven && (kind === 'agent' || !isListOfText(fault, document)))
    .map((fault) => ({
      line: fault.line,
      issue: inPlugin ? fault.message.replace(DROPS_AGENT, OUTCOME_IN_PLUGIN) : fault.message,
      fix: FIXES[fault.code],
      cause:
        fault.code === 'early-end' || (fault.code === 'lost-tools' && endsEarly) ? `early end of ${file}` : undefined,
      isForInstaller:
        !native &&
        ((kind !== 'agent' && cutsUnsentText(fault, document)) ||
          cutsLastWords(fault, document) ||
          misreadsDefault(fault, document)),
    }));
}

function* inCommands({ files }: Item): Iterable<Problem> {
  for (const { path: file, read } of files.filter(({ path }) => /^commands\/.*\.md$/.test(path))) {
    try {
      for (const problem of problemsIn(parseDocument(read(), file), file, 'command')) yield { ...problem, file };
    } catch (error) {
      yield { file, issue: errorMessage(error), fix: 'Make it smaller.' };
    }
  }
}

/** It is left where a skill used to be, and only leads to that skill's new place. */
function isSignpost({ name, document }: Item): boolean {
  const leadsOn =
    document.text.includes(`/${name}/SKILL.md)`) || /^\W*(?:moved|deprecated)(?: to |[:.\n])/i.test(document.body);
  return leadsOn && !isManual(document);
}

const IN_LOWER_CASE = /(?<![^/])(?!SKILL)[Ss][Kk][Ii][Ll][Ll]\.md$/;

/** It has no folder of its own, so the client does not take it for a skill. */
const UNNAMED = /(?<![^/])(?:\.claude[^/]*|(?<!skills\/)skills)\/SKILL\.md$/;

/** A bare page beside the skills' folders is more often a document than a skill. */
function isBarePage({ path }: Item): boolean {
  return !/(?<![^/])SKILL\.md$/i.test(path);
}

/** The client reads nothing of it, so the faults of its frontmatter fail nothing, and are told with the move that it needs. */
function* ofUnseenSkill(item: Item, problems: Problem[], context: Context): Iterable<Problem> {
  const shelf = dirname(item.path).split('/', 2).join('/');
  const cause = `nested in ${context.originOf(item)?.shownAs} ${shelf}`;
  const hasStandIn = isBarePage(item) && context.originOf(item)?.exists(`commands/${item.name}.md`);
  yield {
    issue: 'The client loads a skill only from a folder directly under skills/, so it never sees this one',
    fix: `Move it to skills/${item.name}/SKILL.md.`,
    severity: (item.document.frontmatter || !isBarePage(item)) && !hasStandIn ? 'medium' : 'info',
    cause,
  };
  for (const problem of problems) yield { ...problem, severity: 'medium', cause };
}

function* ofSkill(item: Item, problems: Problem[], { atGate }: Context): Iterable<Problem> {
  yield* problems;
  // A file that was twice converted to CRLF keeps a CR on each line, and the client still finds its description.
  if (problems.length === 0 && !descriptionOf(item) && !/^description: .+\r$/m.test(item.document.text)) {
    const issue = 'There is no "description", so the client offers the skill by the first line of its body';
    // The model never chooses a skill that only a person may start.
    const isHarmless = isSignpost(item) || isBarePage(item) || !isListed(item.document) || UNNAMED.test(item.path);
    yield { issue, fix: FIXES['no-description'], severity: isHarmless ? 'info' : 'medium' };
  }
  if (!atGate && IN_LOWER_CASE.test(item.path)) {
    const issue = 'The client looks for SKILL.md in capitals, so it misses this skill on Linux';
    yield { issue, fix: 'Rename the file to SKILL.md.', severity: 'medium', cause: 'skill.md in lower case' };
  }
}

function* check(item: Item, context: Context): Iterable<Problem> {
  const { document, kind, native } = item;
  if (item.commandSkill) {
    if (!context.atGate) yield* inCommands(item);
    return;
  }
  const problems = problemsIn(
    document,
    item.path,
    kind,
    native && !context.atGate,
    context.originOf(item)?.layout === 'plugin',
  );
  if (kind !== 'skill' || native) yield* problems;
  else if (isMisplaced(item, context) && !IN_LOWER_CASE.test(item.path)) yield* ofUnseenSkill(item, problems, context);
  else yield* ofSkill(item, problems, context);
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
  appliesTo: isCallable,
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
