import { isMap } from '../../../core/is-map.ts';
import { didYouMean } from '../../../core/nearest.ts';
import { descriptionOf, textField } from '../../../items/fields.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable } from '../../../items/kinds/kinds.ts';
import { isListed, SKILL_DESCRIPTION_CUT } from '../../../items/listing.ts';
import { allowlistOf, splitTools, toolName } from '../../../items/tools.ts';
import type { Document } from '../../../syntax/document.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';
import { MODES } from '../../settings-files.ts';
import { weighUnreadFields } from '../../unread-fields.ts';
import { unscopedRules } from '../../unscoped-rules.ts';

/** What the client accepts for a key: some words, and perhaps other values too. */
interface Accepted {
  words: readonly string[];
  also?: RegExp;
  /** What to say where the words alone would not do. */
  advice?: string;
}

const BOOLEAN: Accepted = { words: ['true', 'false'], also: /^(?:true|false|yes|no|on|off|[01])$/i };
const EFFORT: Accepted = { words: ['low', 'medium', 'high', 'xhigh', 'max'], also: /^(?:\d+|low|medium|x?high|max)$/i };
const MODEL: Accepted = {
  words: ['sonnet', 'opus', 'haiku', 'fable', 'inherit'],
  also: /^(?:sonnet|opus|haiku|fable|inherit|opusplan|default|best)(?:\[1m\])?$|^arn:|(?:^|[./])claude-/i,
  advice: 'Use sonnet, opus, haiku, fable, inherit or a full model ID.',
};

/** Its author uses another client, or a gateway that serves this model to Claude Code. */
const OTHER_VENDORS_MODEL =
  /^(?:[\w-]+\/|(?:[\w-]+-)?gpt|o\d|gemini|deepseek|grok|glm|kimi|qwen|minimax|mistral|llama)/i;

/** A `context` that asks for a fork or for a command's output. Any other is the author's own label, under a key that the client has too. */
const MEANT_FOR_CLIENT = /^!|^(?:true|new|separate|frok|[\w-]*(?:fork|isolat|agent)[\w-]*)$/i;

/** These are off unless they have a value that the client accepts, so their author gets what was asked for. */
const TURNS_OFF = /^(?:memory|isolation): (?:none|false|off|no)$/i;

/** YAML reads a placeholder such as `{{MODEL}}` as a map. */
const PLACEHOLDER = /^\{"\{ [\w.]+ \}":null\}$/;

const AGENT_FIELDS: Record<string, Accepted> = {
  model: MODEL,
  effort: EFFORT,
  color: { words: ['red', 'orange', 'yellow', 'green', 'blue', 'purple', 'pink', 'cyan'] },
  memory: { words: ['user', 'project', 'local'] },
  permissionMode: { words: MODES },
  isolation: { words: ['worktree'] },
  background: BOOLEAN,
  maxTurns: { words: [], also: /^[1-9]\d*$/, advice: 'Use a whole number above zero.' },
};

const SKILL_FIELDS: Record<string, Accepted> = {
  model: MODEL,
  effort: EFFORT,
  context: { words: ['fork'], also: /^inline$/ },
  shell: { words: ['bash', 'powershell'] },
  background: BOOLEAN,
  'disable-model-invocation': BOOLEAN,
  'user-invocable': BOOLEAN,
};

/** The keys of several words. An agent's are in camel case and a skill's have hyphens, so people mix them up. */
const AGENT_KEYS = ['disallowedTools', 'permissionMode', 'maxTurns', 'mcpServers', 'initialPrompt'];
const SKILL_KEYS = [
  'allowed-tools',
  'disallowed-tools',
  'disable-model-invocation',
  'user-invocable',
  'argument-hint',
  'when_to_use',
];

const IGNORED_IN_PLUGIN = ['hooks', 'mcpServers', 'permissionMode'];
/** Without one of these modes, the agent does the same work and the person is asked more often. */
const SAVES_PROMPTS = /^(?:acceptEdits|auto|dontAsk)$/;

const ONLY_READS = /^(?:Read|Grep|Glob|LS|LSP|WebFetch|WebSearch|TodoWrite)$/;

/** Nothing is lost where the client ignores a key that has this value. */
const DEFAULTS: Record<string, string> = {
  'user-invocable': 'true',
  'disable-model-invocation': 'false',
  permissionMode: 'default',
};

function lettersOf(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, '').replace('invokable', 'invocable');
}

/** The agent's allowlist keeps out each of these tools already. */
function lacksAll(agent: Item, denied: unknown): boolean {
  const allowed = allowlistOf(agent)?.map(toolName);
  // An entry such as `mcp__github` or `mcp__github__*` allows each tool of its server.
  const isAllowed = (tool: string): boolean =>
    allowed?.some((name) => tool.startsWith(name.replace(/\*$/, ''))) ?? true;
  return !splitTools(denied).some(isAllowed);
}

function* misspeltKeys(item: Item, inPlugin: boolean): Iterable<Problem> {
  const { kind, document } = item;
  const missing = (kind === 'agent' ? AGENT_KEYS : SKILL_KEYS).filter((key) => !(key in document.data));
  for (const written of Object.keys(document.data).filter((key) => /[-_ A-Z]/.test(key))) {
    const meant = missing.find((key) => lettersOf(key) === lettersOf(written));
    if (!meant || String(document.data[written]) === DEFAULTS[meant]) continue;
    if (inPlugin && IGNORED_IN_PLUGIN.includes(meant)) yield ignored(written, meant, document);
    else {
      yield {
        line: document.lineOf(written),
        issue: `The client ignores "${written}"`,
        fix: `Write "${meant}".`,
        cause: `${written} for ${meant}`,
        severity: meant === 'disallowedTools' && lacksAll(item, document.data[written]) ? 'info' : undefined,
      };
    }
  }
}

function* invalidValues({ kind, native, document }: Item, inPlugin: boolean): Iterable<Problem> {
  const fields = kind === 'agent' ? AGENT_FIELDS : SKILL_FIELDS;
  for (const key in fields) {
    const value = document.data[key];
    // The schema holds a native agent to the colours already.
    if (value === undefined || value === null || (native && key === 'color')) continue;
    if (inPlugin && IGNORED_IN_PLUGIN.includes(key)) continue;
    const { words = [], also, advice = `Use one of ${words.join(', ')}.` } = fields[key] ?? {};
    const text = (typeof value === 'object' ? JSON.stringify(value) : String(value)).slice(0, 200);
    if (words.includes(text) || also?.test(text)) continue;
    const isHarmless =
      key === 'color' || (key === 'context' && !MEANT_FOR_CLIENT.test(text)) || TURNS_OFF.test(`${key}: ${text}`);
    yield {
      line: document.lineOf(key),
      issue: `The client does not accept "${text}" for "${key}"`,
      fix: key === 'color' ? advice : didYouMean(text, words) + advice,
      cause: `${key}: ${typeof value === 'object' ? 'no text' : text}`,
      isForInstaller: (key === 'model' && OTHER_VENDORS_MODEL.test(text)) || PLACEHOLDER.test(text),
      severity: isHarmless ? 'info' : undefined,
    };
  }
}

/** The client does not let a plugin's agent widen what it may do. */
function ignored(written: string, key: string, document: Document): Problem {
  return {
    line: document.lineOf(written),
    issue: `The client ignores "${written}" on an agent of a plugin`,
    fix:
      key === 'permissionMode' ? 'Remove it, and limit the agent with "tools".' : "Move it to the plugin's manifest.",
    cause: `${key} in a plugin's agent`,
  };
}

function ignoredInPlugin(agent: Item): Problem[] {
  const { document } = agent;
  const isSet = (key: string): boolean => Boolean(document.data[key]) && document.data[key] !== 'default';
  // An agent has the session's servers in any case, so it loses nothing by only naming some.
  const onlyNames = (key: string): boolean => key === 'mcpServers' && ![document.data[key]].flat().some(isMap);
  const onlySavesPrompts = (key: string): boolean =>
    key === 'permissionMode' && SAVES_PROMPTS.test(String(document.data[key]));
  const onlyReadsAnyway = (key: string): boolean =>
    document.data[key] === 'plan' && allowlistOf(agent)?.every((tool) => ONLY_READS.test(tool)) === true;
  return IGNORED_IN_PLUGIN.filter(isSet).map((key) => ({
    ...ignored(key, key, document),
    severity: onlyNames(key) || onlySavesPrompts(key) || onlyReadsAnyway(key) ? 'info' : undefined,
  }));
}

/** The last lines after many whole sentences are seldom missed, unless they say when to use it. */
function losesMuch(listing: string): boolean {
  const lost = listing.slice(SKILL_DESCRIPTION_CUT);
  const isTail = lost.length <= SKILL_DESCRIPTION_CUT / 4 && listing.includes('. ');
  return !isTail || /\b(?:use (?:\w+ ){0,2}(?:when|for)|trigger)/i.test(lost);
}

function* inListing(item: Item): Iterable<Problem> {
  const { document } = item;
  const name = item.kind === 'skill' ? (textField(item, 'name') ?? '') : '';
  const line = document.lineOf('name');
  if (/<\/?[a-z][^<>]{0,80}>/i.test(name)) yield { line, issue: 'The name holds an XML tag', fix: 'Remove the tag.' };
  const [reserved] = /^(?:anthropic|claude)(?![a-z])/i.exec(name) ?? [];
  if (reserved) {
    const issue = `The name starts with "${reserved}", which Claude Code loads and an upload to Anthropic's API refuses`;
    yield { line, issue, fix: 'Name the skill for what it does.', severity: 'info' };
  }
  const listing = descriptionOf(item) + (textField(item, 'when_to_use') ?? '');
  const { length } = listing;
  if (length > SKILL_DESCRIPTION_CUT) {
    yield {
      line: document.lineOf('description'),
      issue: `The description has ${length} characters, and the client cuts it at ${SKILL_DESCRIPTION_CUT}`,
      fix: 'Keep when to use it in the description, and move the rest to the body.',
      severity: isListed(document) && losesMuch(listing) ? undefined : 'info',
    };
  }
  if ((textField(item, 'compatibility')?.length ?? 0) > 500) {
    yield {
      line: document.lineOf('compatibility'),
      issue: '"compatibility" is over 500 characters',
      fix: 'Shorten it.',
      severity: 'info',
    };
  }
}

function* problemsOf(item: Item, { originOf }: Context): Iterable<Problem> {
  const inPlugin = originOf(item)?.layout === 'plugin';
  yield* invalidValues(item, inPlugin);
  if (!item.native) yield* misspeltKeys(item, inPlugin);
  if (item.kind !== 'agent') yield* inListing(item);
  else if (inPlugin) yield* ignoredInPlugin(item);
}

export const rule: Rule = {
  id: 'load/field',
  severity: 'medium',
  category: 'structure',
  summary:
    "An invalid value in an optional field, a misspelt field, or one that a plugin's agent cannot have; XML tags in a skill's name; a description over the client's cut; a scope's rule with another client's field for `paths`. " +
    "Info: an unknown colour, a lost setting that only saved prompts or denied what was not allowed, a description that loses only its last lines, a long `compatibility`, or a reserved prefix in a skill's name.",
  reason: 'The item loads, but the setting does not do what its author expects.',
  fix: 'Use a value that the client accepts.',
  reads: 'landed',
  appliesTo: (item) => isCallable(item) && !item.commandSkill,
  check: (item: Item, context: Context) => weighUnreadFields(problemsOf(item, context), item, context),
  checkAll: (_: readonly Item[], { origins }: Context) => origins.flatMap(unscopedRules),
};

export const examples: Examples = {
  pass: {
    'agents/notes.md':
      '---\nname: notes\ndescription: Use when releasing.\ntools: Read\nmodel: sonnet\n---\n\nWrite the notes.\n',
  },
  fail: {
    'agents/notes.md':
      '---\nname: notes\ndescription: Use when releasing.\ntools: Read\nmodel: sonet\n---\n\nWrite the notes.\n',
  },
};
