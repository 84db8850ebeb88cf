import path from 'node:path';
import type { Environment } from '../core/environment.ts';
import { remembered } from '../core/remembered.ts';
import type { Scope } from '../core/scope.ts';
import { shellWord } from '../core/shell-word.ts';
import { compareText } from '../core/text.ts';
import { DAY_MS } from '../core/units.ts';
import type { LockedItem } from '../generated/lockfile.ts';
import type { PluginUsage, UnusedItem, UsageOutput } from '../generated/output/usage.ts';
import { idOf } from '../resolve/request.ts';
import { costOf } from '../roster/cost.ts';
import { type Member, ownName } from '../roster/member.ts';
import { joinUsage } from '../roster/usage.ts';
import { type InstalledPlugin, installedPlugins } from '../state/client/plugins.ts';
import { RosterReader } from '../state/client/roster.ts';
import { readCalls } from '../state/client/transcripts.ts';
import { readLockfile } from '../state/lockfile.ts';
import { chooseScopes } from '../state/scope.ts';
import { userRootOf } from '../targets/root.ts';

export interface UsageOptions {
  /** How far back to count. 30 unless given. */
  days?: number;
  /** Look for unused items in the user scope, or the project. Both unless one is given. */
  user?: boolean;
  project?: boolean;
  /** Also judge each installed plugin. */
  plugin?: boolean;
}

/** A plugin whose skills or commands are in use is no candidate to uninstall, whatever its agents do. */
function judgePlugin(plugin: InstalledPlugin, members: readonly Member[], inUse: ReadonlySet<Member>): PluginUsage {
  const { id, name, scope, version, projectPath } = plugin;
  const agents = members.filter(({ kind }) => kind === 'agent');
  const unusedAgents = agents.flatMap((agent) => (inUse.has(agent) ? [] : ownName(agent))).sort();
  const usedCount = agents.length - unusedAgents.length;
  const figures = { name, scope, version, agentCount: agents.length, usedCount, unusedAgents };
  if (agents.length === 0) return { ...figures, status: 'no-agents' };
  if (members.some((member) => inUse.has(member))) return { ...figures, status: 'used' };
  const enter = projectPath && !plugin.enabled ? `cd ${shellWord(projectPath)} && ` : '';
  const command = `${enter}claude plugin uninstall ${shellWord(id)} --scope ${shellWord(scope)}`;
  return { ...figures, status: 'unused', command };
}

/** The installed item behind each entry file. */
function ownersOf(locked: readonly { scope: Scope; item: LockedItem }[]): Map<string, LockedItem> {
  const owners = new Map<string, LockedItem>();
  for (const { scope, item } of locked) {
    const linked = Object.keys(item.links ?? {}).map((link) => `${link}/SKILL.md`);
    for (const file of [...Object.keys(item.files), ...linked]) owners.set(path.join(scope.namedRoot, file), item);
  }
  return owners;
}

/** One entry for each thing to remove: an agent's slash command goes with it, and a command skill goes whole. */
function unusedAmong(idle: readonly Member[], owners: ReadonlyMap<string, LockedItem>): UnusedItem[] {
  const agents = new Set(idle.flatMap(({ kind, name }) => (kind === 'agent' ? name : [])));
  const entries = new Map<LockedItem | string, UnusedItem>();
  for (const { kind, name, scope, file, item } of idle) {
    if (kind === 'command' && agents.has(name)) continue;
    const owner = owners.get(file);
    const named = owner?.kind === 'skill' ? { kind: owner.kind, name: owner.name } : { kind, name };
    const key = owner?.kind === 'skill' ? owner : file;
    const entry = entries.get(key) ?? { ...named, scope, file, tokens: 0, installedAs: owner?.name ?? null };
    entry.tokens += costOf(item).perTurn;
    entries.set(key, entry);
  }
  return [...entries.values()].sort((a, b) => b.tokens - a.tokens || compareText(a.name, b.name));
}

/** Counts real use from the client's transcripts, of every project, and joins it with what is defined here. */
export function usage(environment: Environment, { days = 30, user, project, plugin }: UsageOptions = {}): UsageOutput {
  const reader = new RosterReader(environment);
  const plugins = reader.attempt(() => installedPlugins(environment));
  const carried = plugins.map((installed) => reader.plugin(installed));
  const own = [...reader.project(environment.cwd), ...reader.user()];
  const locked = reader
    .attempt(() => chooseScopes(environment, {}))
    .flatMap((scope) => reader.attempt(() => Object.values(readLockfile(scope))).map((item) => ({ scope, item })));
  const { calls, reading } = readCalls(userRootOf(environment), environment.now().getTime() - days * DAY_MS);
  const elsewhere = new RosterReader(environment);

  const { counts, ghosts, inUse } = joinUsage({
    calls,
    members: [...own, ...carried.flat()],
    locked: locked.map(({ item }): [string, string[]] => [idOf(item), Object.keys(item.needs ?? {})]),
    membersAt: remembered((folder) => reader.attempt(() => elsewhere.project(folder))),
  });
  const isAsked = ({ scope }: Member): boolean =>
    Boolean(user) === Boolean(project) || (scope === 'user') === Boolean(user);
  const unusedItems = unusedAmong(
    own.filter((member) => isAsked(member) && !inUse.has(member)),
    ownersOf(locked),
  );
  return {
    days,
    counts,
    unused: [...new Set(unusedItems.map(({ name }) => name))].sort(),
    unusedItems,
    ghosts,
    plugins: plugin ? plugins.map((installed, at) => judgePlugin(installed, carried[at] ?? [], inUse)) : null,
    transcripts: reading,
    warnings: reader.warnings,
  };
}
