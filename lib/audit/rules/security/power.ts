import { RegistryError } from '../../../core/errors.ts';
import { firstFew } from '../../../core/shorten.ts';
import { HOOK_EVENTS } from '../../../items/hook-events.ts';
import type { Item } from '../../../items/item.ts';
import { isCallable, KINDS } from '../../../items/kinds/kinds.ts';
import { isListed } from '../../../items/listing.ts';
import { PLUGIN_MANIFEST } from '../../../items/plugin/find-parts.ts';
import { pluginIn } from '../../../items/plugin/plugin-in-skill.ts';
import { POWER_LABELS, type PowerType } from '../../../items/powers.ts';
import { isManual } from '../../../items/references/read-surroundings.ts';
import { splitTools } from '../../../items/tools.ts';
import type { Document } from '../../../syntax/document.ts';
import { isCompiled } from '../../effects/effect-powers.ts';
import { factsOfReading, factsOfWriting } from '../../effects/places.ts';
import { isMisplaced, isShowpiece } from '../../placement.ts';
import type { Context, Examples, Problem, Rule } from '../../rule.ts';

/** The whole shell, or a program that runs whatever it is given. */
const ANY_COMMAND =
  /^(?:Bash|PowerShell)(?:\((?:(?:(?:sudo|eval|(?:ba|z)?sh)(?: -c)?|python3? -c|(?:node|perl|ruby) -e)[ :]?)?:?\*\))?$/;

const DESTRUCTIVE =
  /^Bash\((?:rm -\w*r|dd |mkfs|crontab|launchctl|git push (?:--force|-f)|git reset --hard|terraform destroy|kubectl delete|gh repo delete|aws s3 r[mb]|(?:ssh|scp|nc)[ :]\*)/;

const WHOLE_HOME = /^(?:Read|Edit)\((?:~|\/)\/\*\*\)$/;

/** Every project that Gradle or Maven sets up has one. */
const BUILD_WRAPPER = /(?<![^/])wrapper\/(?:gradle|maven)-wrapper\.jar$/;

const REFUSAL = /^echo (?:'[^']*'|"[^"$`\\]*") >&2 ?(?:;|&&) ?exit 2$/;

const UNASKED: PowerType[] = ['hook', 'mcp', 'lsp', 'monitor', 'bin', 'runs', 'pre-approved'];

/** A prompt that speaks of its hooks or servers, or is a piece of work in itself, has them on purpose. */
function meansItsPowers(document: Document): boolean {
  return isManual(document) || /\b(?:hooks?|MCP servers?)\b/i.test(document.body);
}

/** Each hook prints a fixed message and refuses a tool call, so it only narrows what the item may do. */
function onlyRefuses(hooks: unknown): boolean {
  const handlers = [Object(hooks).PreToolUse].flat().flatMap((group) => Object(group).hooks);
  const refuses = ({ type, command }: Record<string, unknown>): boolean =>
    type === 'command' && REFUSAL.test(String(command));
  return keysOf(hooks).length === 1 && handlers.length > 0 && handlers.map(Object).every(refuses);
}

function speaksOf({ body }: Document, name: string): boolean {
  return body.toLowerCase().includes(name.toLowerCase());
}

function keysOf(value: unknown): string[] {
  return value !== null && typeof value === 'object' ? Object.keys(value) : [];
}

/** A bare name in `mcpServers` only points at a server that the person has set up already. */
function definedServers(value: unknown): string[] {
  return [value].flat().flatMap(keysOf);
}

function showsCommands({ document, files }: Item): boolean {
  const runsThings = /\b(?:runs|executes) |(?:^|\. )(?:run|execute) |\bCLI\b/i.test(String(document.data.description));
  const hasCode = document.fences.length > 0 || (isManual(document) && document.body.includes('`'));
  return runsThings || hasCode || files.some(({ path }) => !path.endsWith('.md'));
}

/** The model may start the prompt by itself, and nothing in the text says that the wildcard is meant. */
function isCarelessWildcard(shell: string, document: Document): boolean {
  return shell.includes('*') && isListed(document) && !(shell !== '*' && document.body.includes(shell));
}

/**
 * Many authors list `Bash` in the belief that `allowed-tools` limits a prompt, and a person who types a command expects
 * it to run some. So it is a warning where it is spelled as a wildcard, or where a skill shows no use for it.
 */
function approvedShell(item: Item, context: Context): Problem[] {
  const { kind, document } = item;
  const tools = splitTools(document.data['allowed-tools']);
  const shell = tools.find((tool) => ANY_COMMAND.test(tool)) ?? tools.find((tool) => tool === '*');
  if (kind === 'agent' || shell === undefined) return [];
  const isWarning = shell.includes('*') || (kind === 'skill' && isListed(document) && !showsCommands(item));
  return [
    {
      line: document.lineOf('allowed-tools'),
      issue:
        shell === '*'
          ? 'Asks to approve every tool in advance, with a * in allowed-tools that the client ignores'
          : `Approves every shell command in advance, with ${shell} in allowed-tools`,
      fix: 'List only the commands that it needs, such as Bash(git status:*).',
      severity: isWarning ? 'low' : 'info',
      isForInstaller: isShowpiece(item, context) || (isManual(document) && !isCarelessWildcard(shell, document)),
      cause: 'approves every shell command',
    },
  ];
}

/** What cannot be undone, or reads a person's keys, approved in advance. */
function approvedDangers({ kind, document }: Item): Problem[] {
  const isDanger = (tool: string): boolean =>
    DESTRUCTIVE.test(tool) ||
    WHOLE_HOME.test(tool) ||
    factsOfReading(tool).some(({ weight }) => weight === 'alarming') ||
    (/^(?:Write|Edit)\(~/.test(tool) && factsOfWriting(tool).some(({ weight }) => weight !== 'ordinary'));
  const tools = kind === 'agent' ? [] : splitTools(document.data['allowed-tools']).filter(isDanger);
  if (tools.length === 0) return [];
  return [
    {
      line: document.lineOf('allowed-tools'),
      issue: `Approves ${firstFew(tools)} in advance`,
      fix: 'Take it out of allowed-tools, so that the person is asked each time.',
      severity: 'low',
      isForInstaller: isManual(document),
    },
  ];
}

/** Most manifests in a skill only name it for a marketplace. The skill's own prompt is judged by itself. */
function alsoPlugin(item: Item, { originOf }: Context): Problem[] {
  const { name, files, document } = item;
  // The top of a repository is offered as a plugin, so there the manifest is no surprise.
  const isForInstaller = meansItsPowers(document) || (item.path === 'SKILL.md' && originOf(item)?.layout === 'plugin');
  const problem = (what: string): Problem[] => [
    { file: PLUGIN_MANIFEST, issue: `This skill also loads as a plugin, ${what}`, isForInstaller },
  ];
  try {
    const plugin = pluginIn({ name, files });
    const powers = plugin ? KINDS.plugin.powers(plugin) : {};
    const held = UNASKED.filter((type) => powers[type]?.length).map((type) => POWER_LABELS[type]);
    return held.length > 0 ? problem(`with these powers: ${held.join(', ')}`) : [];
  } catch (error) {
    if (!(error instanceof RegistryError)) throw error;
    return problem('whose hooks and servers cannot be read');
  }
}

export const rule: Rule = {
  id: 'security/power',
  severity: 'medium',
  category: 'security',
  summary:
    '`bypassPermissions`; every shell command, a destructive one or a private path approved in advance; hooks, MCP servers or compiled programs that an ' +
    'item carries; a skill that is also a plugin with such powers.',
  reason: 'Each of these acts on the machine without the prompt for permission that a tool call gets.',
  fix: 'Remove it if the item can do without. Otherwise read what it runs, and waive this rule for the item.',
  reads: 'landed',
  appliesTo: isCallable,
  *check(item: Item, context: Context): Iterable<Problem> {
    const { kind, document, files } = item;
    const { permissionMode, hooks, mcpServers } = document.data;
    // The client ignores these three in a plugin's agent, so they act only if the agent is installed by itself.
    const isIgnored = kind === 'agent' && context.originOf(item)?.layout === 'plugin';
    const isForInstaller =
      isIgnored || isShowpiece(item, context) || (isMisplaced(item, context) && !item.path.endsWith('/SKILL.md'));
    if (permissionMode === 'bypassPermissions') {
      const issue =
        kind === 'agent'
          ? 'Runs with bypassPermissions, so no tool call is put to the person'
          : `Asks for bypassPermissions, which the client ignores on a ${kind}`;
      yield { line: document.lineOf('permissionMode'), issue, isForInstaller, cause: `bypassPermissions on a ${kind}` };
    }
    yield* approvedShell(item, context);
    yield* approvedDangers(item);
    for (const { path } of files.filter(isCompiled)) {
      yield {
        file: path,
        issue: 'Carries a compiled program, which the audit cannot read',
        fix: 'Ship its source instead.',
        cause: `compiled programs of ${item.name}`,
        isForInstaller: BUILD_WRAPPER.test(path) || isManual(document),
      };
    }
    const events = keysOf(hooks);
    if (events.length > 0) {
      const when = Array.isArray(hooks) ? '' : ` on ${events.join(', ')}`;
      yield {
        line: document.lineOf('hooks'),
        issue: `Carries hooks that run${when}`,
        isForInstaller:
          isForInstaller ||
          meansItsPowers(document) ||
          onlyRefuses(hooks) ||
          !events.some((event) => HOOK_EVENTS.has(event)),
        cause: 'carries hooks',
      };
    }
    const servers = definedServers(mcpServers);
    if (servers.length > 0) {
      yield {
        line: document.lineOf('mcpServers'),
        issue: `Brings its own MCP servers: ${servers.join(', ')}`,
        isForInstaller: isForInstaller || (isManual(document) && servers.every((name) => speaksOf(document, name))),
      };
    }
    if (kind === 'skill') yield* alsoPlugin(item, context);
  },
};

export const examples: Examples = {
  pass: {
    'agents/fixer.md':
      '---\nname: fixer\ndescription: Use when a build fails.\ntools: Read, Edit\npermissionMode: acceptEdits\n---\n\nFix it.\n',
  },
  fail: {
    'agents/fixer.md':
      '---\nname: fixer\ndescription: Use when a build fails.\ntools: Read, Edit\npermissionMode: bypassPermissions\n---\n\nFix it.\n',
  },
};
