import { dirname } from 'node:path/posix';
import { isInside, toPosix } from '../core/paths.ts';
import { rememberedFor } from '../core/remembered.ts';
import type { Item } from '../items/item.ts';
import { KINDS } from '../items/kinds/kinds.ts';
import { COPILOTS, EDITION, hasOtherClientsFields, PORT } from './other-clients.ts';
import type { Context, Origin, Problem, Rule, Stray } from './rule.ts';

export const ITEM_FOLDER = /(?<![^/])(?:agents|skills|commands)\//;
/** The client looks only one folder down for a skill. */
export const TOP_SKILL = /^skills\/[^/]+\/SKILL\.md$/;
/** A collection may hold whole collections under its own `skills`. An item may be named `agents` or `skills` too. */
const INNERMOST_FOLDER =
  /(?<![^/])(?:agents|skills|commands)\/(?!SKILL\.md|.*\/(?:agents|skills|commands)\/(?!SKILL\.md))/;
const SET_ASIDE =
  '(?:archive[ds]?|backups?|bak|deprecated|retired|obsolete|disabled|unused|old|wip|(?<=[._])(?:drafts|candidates))';
const SAMPLES = '(?:examples?|samples?|templates?)';
const IN_SAMPLES = new RegExp(`(?<![a-z])${SAMPLES}/`);
const BESIDE_ITEMS =
  'docs?|tests?|evals?|experiments?|te?mp|scratch|references?|vendor(?:ed|s|[-_]\\w+)?|third[-_]party|website|src/content|i18n|translations?|variants|(?:\\w+-)?snapshots|web-bundles';
const SHOWCASE = new RegExp(
  `(?<!plugins/)(?<![^/])[._]?(?:${BESIDE_ITEMS}|(?:skills?-|agents?-)?(?:${SAMPLES}|${SET_ASIDE}|legacy)(?:-skills|-agents)?)/`,
  'i',
);
const FILLER = '(?:(?:sub-?)?agents?|skills?|commands?|plugins?|claude|v?\\d+)';
/** Such as `.archives`, `old-agents` or `backup-2025-10-25`. One such as `backup-tools` is a category. */
export const ARCHIVE = new RegExp(
  `(?<![^/])(?:[._](?:[a-z\\d]+[-_]){0,4}${SET_ASIDE}\\b[^/]*|(?:${FILLER}[-_.])*${SET_ASIDE}(?:[-_.]${FILLER})*)/`,
  'i',
);
/** People commit their whole `~/.claude`, with the client's copies of other people's plugins, and the skills that Codex brings. */
const CLIENTS_COPIES = /(?<![^/])(?:plugins\/cache|(?:plugins|\.?claude)\/marketplaces|skills\/\.system\/[^/]+)\//;
/** The plugin that a marketplace's authors copy to start a new one. */
const STARTER = /\/_?(?:(?:plugin-)?(?:template|example)|(?:template|example)-plugin)$/;
const TEMPLATE =
  /\.template\.md$|(?:^|\/)(?:templates\/(?:[^/]*(?:template|agent)[^/]*|(?<!(?:commands|agents)\/templates\/)(?:agent|command)\/[^/]+)|_?(?:(?:skill|agent|command)[_-])?template(?:[_-](?:skill|agent))?(?:\/(?:SKILL|agent))?)\.md$|(?:^|\/)commands\/(?:.*\/)?_[^/]+\.md$/i;
const UNFILLED = /^(?:name|description): *["']?\{\{/m;
/** The client takes no skill from a folder within a folder, so people put old and private ones there, and skill-creator its snapshots. */
const SHELVED = new RegExp(
  `(?<![^/])skills/(?:[._]?(?:${SET_ASIDE}|${SAMPLES})(?:[-_]${FILLER})*|_[\\w-]+|[\\w-]+-workspace)/[^/]+/`,
  'i',
);

/** The folder that holds the `agents`, `skills` or `commands` folder that an item is in, relative to its origin. */
export function rootOf({ path }: Item): string {
  return path.slice(0, INNERMOST_FOLDER.exec(path)?.index ?? 0);
}

/** A skill may itself be called `docs` or `test`, and so may a category of agents, so those folders are left out. */
export function foldersAbove(item: Item): string {
  if (ITEM_FOLDER.test(item.path)) return rootOf(item);
  return KINDS[item.kind].loading?.namedBy === 'folder' ? `${dirname(dirname(item.path))}/` : '';
}

/** The path that the audit took to a plugin, a scope or a collection. It has no closing slash, so its own name is not read as a folder above. */
const wayTo = rememberedFor((origin: Origin, { origins }: Context): string => {
  const outer = origins.find(({ folder }) => isInside(folder, origin.folder));
  return outer ? toPosix(origin.folder.slice(outer.folder.length)) : '';
});

/** A whole plugin or scope that is kept as a sample, a template or an archive. */
function isSample(origin: Origin | undefined, context: Context): boolean {
  if (origin === undefined || origin.layout === 'registry') return false;
  const way = wayTo(origin, context);
  return (
    [SHOWCASE, ARCHIVE, STARTER].some((folders) => folders.test(way)) ||
    (origin.plugin === undefined && CLIENTS_COPIES.test(way))
  );
}

/** An item's path, without a skill's own folder, since a skill may itself be called `backup` or `fixtures`. */
export function shelfOf({ path }: Pick<Item, 'path'>): string {
  return path.replace(/[^/]+\/SKILL\.md$/i, '');
}

/** A plugin loads another skill of this name, which is most often built from this one. */
function isSourceOfLoaded({ kind, name, path }: Item, { loaded }: Origin): boolean {
  return kind === 'skill' && loaded?.has(path) === false && loaded.has(`skills/${name}/SKILL.md`);
}

/** A plain page in a subfolder, which has the name of an agent one folder up, is more text for that agent. */
function isSupplement({ kind, path, document }: Item, origin: Origin): boolean {
  const above = path.replace(/(?<=(?<![^/])agents\/)[^/]+\/(?=[^/]+$)/, '');
  return kind === 'agent' && !document.frontmatter && above !== path && origin.exists(above);
}

/** A translation, a sample or a template. It is kept beside the items that people use, and nothing loads it. */
export function isShowpiece(item: Item, context: Context): boolean {
  const origin = context.originOf(item);
  if (item.native || origin === undefined) return false;
  return (
    isSample(origin, context) ||
    SHOWCASE.test(foldersAbove(item)) ||
    (!isLoadedInPlace(item, context) &&
      (ARCHIVE.test(shelfOf(item)) || UNFILLED.test(item.document.text.slice(0, 500)))) ||
    (origin.plugin === undefined && CLIENTS_COPIES.test(`${wayTo(origin, context)}/${item.path}`)) ||
    isSourceOfLoaded(item, origin) ||
    isSupplement(item, origin) ||
    TEMPLATE.test(item.path) ||
    SHELVED.test(item.path)
  );
}

/** It is there to be copied, and is meant for another machine. */
export function isTemplate({ shownAs }: Origin): boolean {
  return IN_SAMPLES.test(shownAs);
}

/** It lies in a plugin or a scope, at a place where the client looks for it. */
export function isLoadedInPlace(item: Item, { originOf }: Context): boolean {
  const { layout = 'folder', loaded } = originOf(item) ?? {};
  if (layout === 'scope' && KINDS[item.kind].loading?.namedBy === 'folder') return TOP_SKILL.test(item.path);
  if (layout === 'scope' && item.path.startsWith('skills/')) return false;
  return layout !== 'folder' && (loaded?.has(item.path) ?? true);
}

/** It lies in a scope, or as a bare file among a plugin's skills, where the client does not look. A marketplace may list a plugin's deeper folders. */
export function isMisplaced(item: Item, context: Context): boolean {
  const layout = context.originOf(item)?.layout;
  if (layout === 'plugin') return item.kind === 'skill' && /^skills\/(?!SKILL\.md)[^/]+\.md$/.test(item.path);
  return layout === 'scope' && !isLoadedInPlace(item, context);
}

/** Whatever lies in a scope or a registry is meant for Claude Code. */
function isInCollection(item: Item, { originOf }: Context): boolean {
  return !item.native && (originOf(item)?.layout ?? 'scope') !== 'scope';
}

/** It is the copy for another client, in a folder that Claude Code never looks in. */
export function isPort(item: Item, context: Context): boolean {
  const { path } = item;
  const [, editions] = EDITION.exec(path) ?? [];
  const isEdition = editions !== undefined && context.originOf(item)?.exists(`${editions}/claude/`) === true;
  const isElsewhere =
    !isLoadedInPlace(item, context) && (COPILOTS.test(path) || hasOtherClientsFields(item) || isEdition);
  return isInCollection(item, context) && (PORT.test(path) || isElsewhere);
}

/**
 * A problem, weighed by where its item lies. That of a showpiece or a port is only a note, and all that keeps Claude Code
 * from loading Copilot's agents is one warning. The security rules weigh a place for themselves.
 */
export function weighByPlace(problem: Problem, rule: Rule, item: Item | Stray, context: Context): Problem {
  const note: Problem = { ...problem, severity: 'info' };
  if (problem.isForInstaller && !context.atGate) return note;
  if (!/^(?:load|refs|roster)\//.test(rule.id) || rule.id === 'load/duplicate') return problem;
  if ('origin' in item) return rule.id !== 'load/unreadable' && isSample(item.origin, context) ? note : problem;
  if (isShowpiece(item, context) || (isPort(item, context) && !rule.id.startsWith('refs/'))) return note;
  const isCopilots = item.kind === 'agent' && COPILOTS.test(item.path) && isInCollection(item, context);
  if (isCopilots && (rule.id === 'roster/harness' || problem.severity === 'low')) return note;
  if (!isCopilots || !rule.id.startsWith('load/') || problem.severity === 'info') return problem;
  return {
    ...problem,
    issue: `Written for GitHub Copilot. In Claude Code: ${problem.issue}`,
    fix: "Nothing, if it is only for Copilot. For Claude Code, give it that client's tools, model and frontmatter.",
    severity: 'low',
    cause: `written for Copilot ${context.originOf(item)?.shownAs}`,
  };
}
