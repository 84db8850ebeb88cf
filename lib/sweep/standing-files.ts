// What the client reads in every session, and that lies beside a scope's items or outside its folder.

import path from 'node:path';
import { findNodeAtLocation } from 'jsonc-parser';
import type { Origin } from '../audit/rule.ts';
import { SCOPE_SETTINGS_FILES } from '../audit/settings-files.ts';
import { readIfPresent, realPath } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import { toPosix } from '../core/paths.ts';
import { importsOf } from '../syntax/imports.ts';
import { treeOf } from '../syntax/jsonc.ts';
import { clientStateFolder } from '../targets/root.ts';
import { quietly } from './create-origin.ts';
import type { SweepOptions } from './sweep.ts';
import { isUnder } from './walk.ts';

const IN_PROJECT = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.mcp.json'];
const CLIENTS_KEYS =
  /"(?:enabledPlugins|statusLine|PreToolUse|PostToolUse|UserPromptSubmit|SessionStart|Stop)"\s*:|"(?:Bash|Read)\(/;
const GEMINIS_KEYS = /"(?:(?:Before|After)(?:Tool|Agent|Model)|general|ui|selectedAuthType)"\s*:/;
/** The client follows imports this far. */
const MAX_HOPS = 5;

/** The servers in the client's own state, each on the line where it stands. The rest of that file is a person's login and history. */
function serversOfState(text: string): string {
  const tree = treeOf(text);
  const projects = (tree && findNodeAtLocation(tree, ['projects'])?.children) ?? [];
  const holders = [tree, ...projects.map(({ children }) => children?.[1])];
  const nodes = holders.flatMap((holder) => (holder && findNodeAtLocation(holder, ['mcpServers'])) ?? []);
  let end = 0;
  const kept = nodes
    .sort((a, b) => a.offset - b.offset)
    .map(({ offset, length }) => {
      const lineBreaks = text.slice(end, offset).replace(/[^\n]+/g, '');
      end = offset + length;
      return `${lineBreaks}{"mcpServers":${text.slice(offset, end)}}`;
    });
  return `[${kept.join(',')}]`;
}

function keep(origin: Origin, file: string, bytes: Buffer): void {
  if (origin.looseFiles.every((known) => known.path !== file)) {
    origin.looseFiles.push({ path: file, executable: false, read: () => bytes });
  }
}

function addUserServers(origin: Origin, environment: Environment): void {
  const file = path.join(clientStateFolder(environment), '.claude.json');
  const servers = quietly(() => serversOfState(String(readIfPresent(file) ?? '')));
  if (servers?.includes('mcpServers')) keep(origin, toPosix(path.relative(origin.folder, file)), Buffer.from(servers));
}

/** People publish their `~/.claude` as the top of a repository. Other programs have a `settings.json` too. */
function publishedSettings(origin: Origin): string[] {
  return SCOPE_SETTINGS_FILES.filter((file) => {
    const text = origin.read(file)?.toString() ?? '';
    return CLIENTS_KEYS.test(text) && !GEMINIS_KEYS.test(text);
  });
}

/** Adds the instructions, all that they import, and the MCP servers to an origin's loose files. */
export function addStandingFiles(origin: Origin, { environment, boundary }: SweepOptions): void {
  const { layout, scope, folder } = origin;
  if (layout !== 'scope' && layout !== 'folder') return;
  if (scope === 'user') addUserServers(origin, environment);
  const beside = scope === 'user' ? [] : IN_PROJECT.map((name) => `../${name}`);
  const seen = new Set<string>();
  const rules = origin.looseFiles.flatMap((file) => (file.path.startsWith('rules/') ? file.path : []));
  let files = layout === 'folder' ? [...IN_PROJECT, ...publishedSettings(origin)] : ['CLAUDE.md', ...beside, ...rules];
  for (let hop = 0; hop <= MAX_HOPS; hop++) {
    files = files.flatMap((file) => {
      const real = quietly(() => realPath(path.join(folder, file)));
      if (real === undefined || seen.has(real)) return [];
      seen.add(real);
      const isAllowed = boundary === undefined || isUnder(toPosix(realPath(boundary)), toPosix(real));
      const bytes = isAllowed ? origin.read(file) : undefined;
      if (!bytes) return [];
      keep(origin, file, bytes);
      return importsOf(file.endsWith('.json') ? '' : bytes.toString()).map(({ target }) => {
        const from = target.startsWith('~/') ? environment.home : path.dirname(path.join(folder, file));
        return toPosix(path.relative(folder, path.resolve(from, target.replace(/^~\//, ''))));
      });
    });
  }
}
