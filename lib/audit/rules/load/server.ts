import { dirname } from 'node:path/posix';
import { isMap } from '../../../core/is-map.ts';
import { firstFew } from '../../../core/shorten.ts';
import type { Item } from '../../../items/item.ts';
import { isTemplate } from '../../placement.ts';
import type { Context, Examples, Origin, Rule, SetProblem } from '../../rule.ts';
import {
  type DefinedServer,
  inProject,
  isForAMac,
  isGone,
  isInAnotherHome,
  ownFileOf,
  placeIn,
  scopeSettingsOf,
  serversIn,
  startedBy,
} from '../../settings-files.ts';

const PLACEHOLDER = /^(?:[A-Z]+_[A-Z_]+|your[-_].*)$/;
/** These fetch and start a server, or come with the client or a system. That this machine lacks one is no fault in a file that a project shares. */
const LAUNCHER = /^(?:npx|bunx?|pnpm|uvx?|pipx|deno|docker|go|cmd|powershell|pwsh|wsl|xcrun|dotnet|dart|php|claude)$/;
const SET_UP_BY = ['README.md', 'CONTRIBUTING.md', 'CLAUDE.md', 'package.json', 'pyproject.toml', 'install.sh'];

interface Fault {
  /** It completes a sentence whose subject is the server. */
  says: string;
  fix?: string;
  /** It may be gone on another machine, or once the project is set up. */
  mayPass?: boolean;
}

function isShared({ scope, plugin }: Origin): boolean {
  return scope !== 'user' && plugin === undefined;
}

/** A plugin may build or fetch its server when the first session starts. */
function isBuiltLater(file: string, { read }: Origin): boolean {
  return file.includes('CLAUDE_PLUGIN_ROOT') && read('hooks/hooks.json')?.includes('SessionStart') === true;
}

/** Git ignores it and its folder is not there, so the project has yet to be built. A plugin is installed without that step. */
function isBuildOutput(word: string, origin: Origin): boolean {
  const file = origin.layout === 'plugin' ? undefined : ownFileOf(word, origin);
  return file !== undefined && origin.leftOut(file) !== undefined && !origin.exists(`${dirname(file)}/`);
}

/** The client puts the file there when a marketplace is added, and this plugin is only being read. */
function comesWithMarketplace(file: string, { layout, plugin }: Origin): boolean {
  return (
    layout === 'plugin' && plugin === undefined && /^(?:~|\$\{?HOME\}?)\/\.claude\/plugins\/marketplaces\//.test(file)
  );
}

/** The project's own guide or packages name the program, so setting the project up brings it. */
function comesWithSetUp(program: string, origin: Origin): boolean {
  const product = program.replace(/(?<=\w{4})-(?:mcp|server|mcp-server)$/, '');
  return SET_UP_BY.some((file) => origin.read(inProject(file, origin))?.includes(product));
}

function faultOf({ file: { origin }, fields }: DefinedServer): Fault | undefined {
  const { command, args, url, type } = fields;
  // A map of servers under some other key is not itself a server.
  if (Object.values(fields).some((value) => 'command' in Object(value)))
    return { says: 'holds other servers, which belong under "mcpServers"' };
  if (typeof command !== 'string' || command === '') {
    if (url === undefined) return { says: 'has no command and no url' };
    if (type !== undefined) return undefined;
    return {
      says: 'has a url and no "type", so the client drops it',
      fix: 'Add "type": "http", or "sse" for an older server.',
    };
  }
  const gone = startedBy([command, ...[args ?? []].flat().map(String)]).find((word) => isGone(word, origin));
  if (gone !== undefined)
    return {
      says: `runs ${gone}, which is not there`,
      mayPass:
        isBuiltLater(gone, origin) ||
        isBuildOutput(gone, origin) ||
        comesWithMarketplace(gone, origin) ||
        (origin.layout !== 'plugin' && (isInAnotherHome(gone, origin) || isForAMac(gone, origin))),
    };
  // A template, or a plugin that is only being read, may be meant for another machine.
  const runsHere = origin.layout === 'plugin' ? origin.plugin !== undefined : !isTemplate(origin);
  const isMissing = runsHere && /^[\w.-]+$/.test(command) && origin.canStart?.(command) === false;
  return isMissing
    ? {
        says: `runs ${command}, which is not on the PATH`,
        mayPass: LAUNCHER.test(command) || PLACEHOLDER.test(command) || comesWithSetUp(command, origin),
      }
    : undefined;
}

/** The client takes servers from `.mcp.json` and `.claude.json`, and ignores the key in a scope's settings. */
function inSettings(origin: Origin, defined: ReadonlySet<string>): SetProblem[] {
  return scopeSettingsOf(origin).flatMap((file) => {
    const servers = Object.entries(Object(Object(file.data).mcpServers));
    const names = servers.flatMap(([name, fields]) => (isMap(fields) && !defined.has(name) ? name : []));
    if (names.length === 0) return [];
    return {
      ...placeIn(file, ['mcpServers']),
      issue: `The client ignores "mcpServers" in settings, so it does not start ${firstFew(names)} from here`,
      fix: "Move them to the project's .mcp.json, or add them for yourself with `claude mcp add --scope user`.",
      cause: 'servers in settings',
    };
  });
}

export const rule: Rule = {
  id: 'load/server',
  severity: 'medium',
  category: 'structure',
  summary:
    "An MCP server whose command is missing, that has a url and no type, or that is defined in settings. Info: a project's server needs a common launcher, such as uvx, a file that git ignores, or a program that the project's guide or packages name.",
  reason: 'The client cannot start it, and the model goes without its tools.',
  fix: 'Install the program, correct its path, or remove the server.',
  appliesTo: () => false,
  *checkAll(_: readonly Item[], { origins }: Context): Iterable<SetProblem> {
    const servers = origins.flatMap(serversIn);
    const defined = new Set(servers.map(({ name }) => name));
    yield* origins.flatMap((origin) => inSettings(origin, defined));
    for (const server of servers) {
      const { file, name } = server;
      const fault = faultOf(server);
      if (fault)
        yield {
          ...placeIn(file, [...server.path, 'command']),
          issue: `The server ${name} ${fault.says}`,
          fix: fault.fix,
          severity: isShared(file.origin) && fault.mayPass ? 'info' : undefined,
          cause: `a server ${fault.says}`,
        };
    }
  },
};

export const examples: Examples = {
  pass: {
    '.mcp.json': '{ "mcpServers": { "notes": { "command": "./tools/notes" } } }\n',
    'tools/notes': '#!/bin/sh\n',
  },
  fail: { '.mcp.json': '{ "mcpServers": { "notes": { "command": "./tools/notes" } } }\n' },
};
