import { textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import { isListed } from '../../../items/listing.ts';
import { findMentions, type Mention } from '../../../items/references/find-calls.ts';
import { isCall } from '../../../items/references/judge-call.ts';
import { isInSample, teachesAuthoring } from '../../../items/references/read-surroundings.ts';
import { splitTools } from '../../../items/tools.ts';
import type { Document } from '../../../syntax/document.ts';
import { pluginOf } from '../../plugin-of.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { hasUnreadFields, weighUnreadFields } from '../../unread-fields.ts';

const HIDES = 'disable-model-invocation';

/** The skill or command beside `from` that a name means, if only a person may start it. */
function typedOnly(written: string, from: Item, context: Context): Item | undefined {
  const name = written.replace(`${pluginOf(from, context)?.name}:`, '');
  const called = context.find('skill', name, from) ?? context.find('command', name, from);
  if (!called || called === from || context.originOf(called) !== context.originOf(from)) return undefined;
  return isListed(called.document) || hasUnreadFields(called, context) ? undefined : called;
}

function causeOf(item: Item, { originOf }: Context): string {
  return `hidden skills that are needed in ${originOf(item)?.shownAs ?? item.name}`;
}

function hiddenPreloads(agent: Item, context: Context): Problem[] {
  const { document } = agent;
  const hidden = splitTools(document.data.skills).find((name) => typedOnly(name, agent, context));
  if (hidden === undefined) return [];
  return [
    {
      line: document.lineOf('skills'),
      issue: `The client does not preload ${hidden}, because that skill has "${HIDES}"`,
      fix: `Move the skill's text into the agent, or take "${HIDES}" off it if the model may safely start it.`,
      cause: causeOf(agent, context),
    },
  ];
}

const KNOWS_BETTER = /disable-model-invocation|\b(?:cannot|can't|refuses|(?:ask|tell) the (?:user|person))\b/i;

/** The name is the input of the tool, or stands in one clause with it. */
function usesSkillTool({ form, kinds, name, line }: Mention, document: Document): boolean {
  const text = document.index.slice(line);
  if (line < document.bodyLine || !kinds.includes('skill') || KNOWS_BETTER.test(text)) return false;
  const isTogether = (clause: string): boolean => clause.includes(name) && /\bSkill`? tool/.test(clause);
  return (form === 'tool' || text.split(/[;.] /).some(isTogether)) && !isInSample(document, line);
}

function hiddenCalls(item: Item, context: Context): Problem[] {
  const { document } = item;
  if (!/Skill(?:\(|`? tool)/.test(document.body) || document.derived(teachesAuthoring)) return [];
  const call = document
    .derived(findMentions)
    .find(
      (mention) =>
        usesSkillTool(mention, document) && typedOnly(mention.name, item, context) && isCall(mention, document),
    );
  if (!call) return [];
  return [
    {
      line: call.line,
      issue: `The prompt calls ${call.name} with the Skill tool, which refuses it because it has "${HIDES}"`,
      fix: `Have the prompt ask the person to type the command, or take "${HIDES}" off it if the model may safely start it.`,
      cause: causeOf(item, context),
    },
  ];
}

function* idleFields(item: Item, context: Context): Iterable<Problem> {
  const { document } = item;
  const agent = textField(item, 'agent');
  // Other clients have a field of this name too, for agents of their own.
  const isOurs = agent !== undefined && (/^(?:Explore|Plan)$/.test(agent) || context.find('agent', agent, item));
  if (isOurs && document.data.context === undefined)
    yield {
      line: document.lineOf('agent'),
      issue: `The client ignores "agent" without "context: fork", so ${agent} does not run this prompt`,
      fix: 'Add "context: fork", or remove "agent".',
      cause: `agents with no fork in ${context.originOf(item)?.shownAs ?? item.name}`,
    };
  if (!isListed(document) && document.data['user-invocable'] === false)
    yield {
      line: document.lineOf('user-invocable'),
      issue: 'Neither the model nor a person may start this prompt',
      fix: `Remove "${HIDES}" or "user-invocable".`,
      // Other prompts may read its file, which is often why it is hidden.
      severity: 'info',
    };
}

export const rule: Rule = {
  id: 'load/invocation',
  severity: 'medium',
  category: 'structure',
  summary:
    'A prompt that calls or preloads a skill which only a person may start; `agent` on a skill with no `context: fork`. Info: a skill that nobody may start.',
  reason: 'The work goes on without the skill or the agent that its author meant to do it.',
  fix: 'Change the field that stands in the way.',
  appliesTo: (item) => isCallable(item) && !item.commandSkill,
  check(item: Item, context: Context): Problem[] {
    const inFields = item.kind === 'agent' ? hiddenPreloads(item, context) : idleFields(item, context);
    return [...weighUnreadFields(inFields, item, context), ...hiddenCalls(item, context)];
  },
};

export const examples: Examples = {
  pass: {
    'agents/notes.md': '---\nname: notes\ndescription: Use when releasing.\ntools: Read\nskills: tone\n---\n\nWrite.\n',
    'skills/tone/SKILL.md': '---\ndescription: Use when writing.\nuser-invocable: false\n---\n\nBe plain.\n',
  },
  fail: {
    'agents/notes.md': '---\nname: notes\ndescription: Use when releasing.\ntools: Read\nskills: tone\n---\n\nWrite.\n',
    'skills/tone/SKILL.md': '---\ndescription: Use when writing.\ndisable-model-invocation: true\n---\n\nBe plain.\n',
  },
};
