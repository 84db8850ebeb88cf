import { firstFew } from '../../../core/shorten.ts';
import { BUILT_IN_AGENTS, BUILT_IN_COMMANDS } from '../../../items/built-in.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import { findMentions, type Mention } from '../../../items/references/find-calls.ts';
import { isCall } from '../../../items/references/judge-call.ts';
import { IMAGINES, isInSample, surroundingsOf, teachesAuthoring } from '../../../items/references/read-surroundings.ts';
import { splitTools } from '../../../items/tools.ts';
import { type AuditedPlugin, pluginOf } from '../../plugin-of.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { weighUnreadFields } from '../../unread-fields.ts';

const STAND_IN = /(?:^|-)(?:x+|foo|name|command|cmd|skill|agent|example)$/;
const FORBIDS = /(?:\b(?:not|never|instead of|rather than|wrong)|n['’]t)\b[^.;,]{0,40}$|❌/i;

/** The page gives the agent's name to the client as it stands, in a call of the tool or as the agent of a fork. */
function startsAgent({ form, kinds, name, line, offset }: Mention, { document }: Item): boolean {
  if (form === 'field') return line === document.lineOf('agent') && document.data.context === 'fork';
  if (form !== 'tool' || !kinds.includes('agent') || isInSample(document, line)) return false;
  return !FORBIDS.test(surroundingsOf({ offset, written: name }, document, line).before);
}

function* shortAgentNames(item: Item, plugin: AuditedPlugin, context: Context): Iterable<Problem> {
  const { document } = item;
  if (!/subagent_type|^agent:/m.test(document.text) || document.derived(teachesAuthoring)) return;
  for (const mention of document.derived(findMentions)) {
    const { name, line, form } = mention;
    // A built-in agent still answers to its short name, beside a plugin's agent of the same name.
    const agent = BUILT_IN_AGENTS.has(name) ? undefined : context.find('agent', name, item);
    if (!agent || agent === item || pluginOf(agent, context) !== plugin || !startsAgent(mention, item)) continue;
    const fullName = `${plugin.name}:${name}`;
    // A page that gives the full name or the prefix elsewhere leads the model to that.
    if (form === 'tool' && [fullName, `\`${plugin.name}:\``].some((full) => document.text.includes(full))) continue;
    const outcome = form === 'field' ? 'the fork runs without that agent' : `a call of ${name} fails`;
    yield {
      line,
      issue: `The client knows a plugin's agent only by its full name, so ${outcome}`,
      fix: `Write ${agent.path.split('/').length > 2 ? "the plugin's name and the agent's folders before it" : fullName}.`,
      cause: `short names of agents in ${plugin.name}`,
    };
  }
}

/** Whether the audit knows a prompt of that name, in any plugin or scope. */
function isKnown(name: string, item: Item, plugin: AuditedPlugin, context: Context): boolean {
  const commands = [name, `${name}.md`, `${plugin.name}:${name}.md`].map((file) => `commands/${file}`);
  return (
    (['skill', 'command', 'agent'] as const).some((kind) => context.find(kind, name, item)) ||
    [`skills/${name}`, `agents/${name}.md`, `workflows/${name}.js`, ...commands].some(plugin.origin.exists) ||
    plugin.statedNames().has(name)
  );
}

function* absentParts(item: Item, plugin: AuditedPlugin, context: Context): Iterable<Problem> {
  const { document } = item;
  const prefix = `${plugin.name}:`;
  if (!document.text.includes(prefix) || document.derived(teachesAuthoring)) return;
  for (const mention of document.derived(findMentions)) {
    const name = mention.name.slice(prefix.length);
    const isOwn = mention.name.startsWith(prefix) && /^[a-z][a-z\d-]*[a-z\d]$/.test(name) && !STAND_IN.test(name);
    if (!isOwn || !/^(?:tool|slash)$/.test(mention.form) || isKnown(name, item, plugin, context)) continue;
    const { leadIn } = surroundingsOf({ offset: mention.offset, written: mention.name }, document, mention.line);
    if (isCall(mention, document) && !IMAGINES.test(leadIn))
      yield {
        line: mention.line,
        issue: `The prompt calls ${mention.name}, which the plugin does not have`,
        fix: 'Correct the name, or add what it names.',
        cause: `absent parts of ${plugin.name}`,
      };
  }
}

function shortToolNames({ kind, document }: Item, plugin: AuditedPlugin): Problem[] {
  const key = kind === 'agent' ? 'tools' : 'allowed-tools';
  const tools = splitTools(document.data[key]);
  const hasToolOf = (server: string): boolean => tools.some((tool) => `${tool}__`.startsWith(`mcp__${server}__`));
  const inFull = (server: string): string => `plugin_${plugin.name}_${server}`;
  const servers = plugin.servers.filter((server) => hasToolOf(server) && !hasToolOf(inFull(server)));
  const outcome = kind === 'agent' ? 'the agent does not get them' : 'they are not approved';
  return servers.map((server) => ({
    line: document.lineOf(key),
    issue: `The tools of the plugin's server ${server} are not named mcp__${server}__…, so ${outcome}`,
    fix: `Start each name with mcp__${inFull(server)}__.`,
    cause: `short names of tools in ${plugin.name}`,
  }));
}

/** A name with a colon is another plugin's skill. If the plugin has dependencies, a bare name may be theirs too. */
function absentSkills(item: Item, plugin: AuditedPlugin, context: Context): Problem[] {
  const { kind, document } = item;
  const names = kind === 'agent' && !plugin.hasDependencies ? splitTools(document.data.skills) : [];
  const absent = names.filter(
    (name) => /^[\w-]+$/.test(name) && !BUILT_IN_COMMANDS.has(name) && !isKnown(name, item, plugin, context),
  );
  if (absent.length === 0) return [];
  return [
    {
      line: document.lineOf('skills'),
      issue: `"skills" names ${firstFew(absent)}, which the plugin does not have`,
      fix: 'Add each skill, correct its name, or take it off the list.',
      cause: `absent skills in ${plugin.name}`,
    },
  ];
}

export const rule: Rule = {
  id: 'refs/name',
  severity: 'medium',
  category: 'consistency',
  summary:
    "A plugin's prompt that starts the plugin's agent, or lists its server's tools, without the plugin's name; one that calls a part, or preloads a skill, which the plugin does not have.",
  reason: 'The client finds nothing under that name, and the work goes on without the agent, the tool or the skill.',
  fix: 'Write the name that the client gives it.',
  appliesTo: (item, context) => isCallable(item) && pluginOf(item, context) !== undefined,
  check(item: Item, context: Context): Problem[] {
    const plugin = pluginOf(item, context);
    if (!plugin) return [];
    const inFields = [...shortToolNames(item, plugin), ...absentSkills(item, plugin, context)];
    const inText = [...shortAgentNames(item, plugin, context), ...absentParts(item, plugin, context)];
    return [...inText, ...weighUnreadFields(inFields, item, context)];
  },
};

export const examples: Examples = {
  pass: {
    '.claude-plugin/plugin.json': '{ "name": "kit" }\n',
    'agents/notes.md': '---\nname: notes\ndescription: Use when releasing.\ntools: Read\n---\n\nWrite the notes.\n',
    'commands/release.md': '---\ndescription: Release.\n---\n\nStart an agent with `subagent_type: "kit:notes"`.\n',
  },
  fail: {
    '.claude-plugin/plugin.json': '{ "name": "kit" }\n',
    'agents/notes.md': '---\nname: notes\ndescription: Use when releasing.\ntools: Read\n---\n\nWrite the notes.\n',
    'commands/release.md': '---\ndescription: Release.\n---\n\nStart an agent with `subagent_type: "notes"`.\n',
  },
};
