import { estimateTokens } from '../core/text.ts';
import type { LockedKind } from '../generated/kinds.ts';
import type { Item } from '../items/item.ts';
import { KINDS } from '../items/kinds/kinds.ts';
import { commandNameOf, isListed, SKILL_DESCRIPTION_CUT } from '../items/listing.ts';
import { pathsOfRule } from '../items/rule-paths.ts';
import { allowlistOf, splitTools } from '../items/tools.ts';
import { Document } from '../syntax/document.ts';

/**
 * Tokens that the client allows each listing. Skills get 1% of the context window. With today's models it was seen to
 * send 30,000 characters, of which its own skills take 6,700. Older models have a window of 200,000 tokens.
 */
export const LISTING_BUDGETS = { agents: 15_000, skills: 5800, skillsOfOlderModels: 2000 } as const;

/** Estimated tokens. */
export interface Cost {
  /** Added to every turn, whether or not the item is used. */
  perTurn: number;
  /** Added when it is started or called. */
  whenUsed: number;
}

function text(document: Document, key: string): string {
  const value = document.data[key];
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}

function listedTools(agent: Item): string {
  const allowed = allowlistOf(agent) ?? [];
  const denied = splitTools(agent.document.data.disallowedTools);
  if (allowed.length > 0) return allowed.filter((tool) => !denied.includes(tool)).join(', ') || 'None';
  return denied.length > 0 ? `All tools except ${denied.join(', ')}` : 'All tools';
}

function agentLine(agent: Item): string {
  const description = text(agent.document, 'description').replaceAll('\\n', '\n');
  return `- ${text(agent.document, 'name') || agent.name}: ${description} (Tools: ${listedTools(agent)})`;
}

function skillLine(name: string, document: Document): string[] {
  if (!isListed(document)) return [];
  const description = text(document, 'description') || (/[^\s#].{0,99}/.exec(document.body)?.[0] ?? '');
  const whole = [description, text(document, 'when_to_use')].filter(Boolean).join(' - ');
  const cut = whole.length > SKILL_DESCRIPTION_CUT ? `${whole.slice(0, SKILL_DESCRIPTION_CUT - 1)}…` : whole;
  return [`- ${name}: ${cut}`];
}

/** What the client loads of an item, each under the name that it is listed by. */
function promptsOf(item: Item): [name: string, document: Document][] {
  const written = KINDS[item.kind].loading?.namedBy === 'folder' ? text(item.document, 'name') : '';
  const label = written && written !== item.name.split(':').at(-1) ? `${item.name} (${written})` : item.name;
  if (!item.commandSkill) return [[label, item.document]];
  return item.files.flatMap((file): [string, Document][] => {
    const command = commandNameOf(file.path)?.replaceAll('/', ':');
    return command ? [[`${item.name}:${command}`, new Document(file.read().toString(), file.path)]] : [];
  });
}

/** The client lists a plugin's members as `PLUGIN:NAME`. */
function withPrefix(member: Item, plugin: Item): Item {
  return { ...member, name: `${plugin.name}:${member.name}` };
}

/** What the client sends about an item in every turn: a line, one for each command of a command skill, or nothing. */
export function listingOf(item: Item): string {
  const { loading, contents } = KINDS[item.kind];
  if (contents)
    return contents
      .members(item)
      .flatMap((member) => listingOf(withPrefix(member, item)) || [])
      .join('\n');
  if (!loading) return '';
  if (loading.tool === 'Agent') return agentLine(item);
  return promptsOf(item)
    .flatMap(([name, document]) => skillLine(name, document))
    .join('\n');
}

/** One command of a command skill runs at a time, so its `whenUsed` is that of the largest. */
export function costOf(item: Item): Cost {
  const members = KINDS[item.kind].contents?.members(item) ?? [item];
  const bodies = members.flatMap(promptsOf).map(([, document]) => estimateTokens(document.body.trim()));
  return { perTurn: estimateTokens(listingOf(item)), whenUsed: Math.max(0, ...bodies) };
}

/** What lands in the instructions is sent whole in every turn, unless it waits for a path. */
export function costWhenInstalled(kind: LockedKind, item: Item): Cost {
  const { landsAs, injection } = KINDS[kind];
  const isAlwaysSent = landsAs === 'instructions' && !(injection === 'part' && pathsOfRule(item).length > 0);
  return isAlwaysSent ? { perTurn: estimateTokens(item.document.body), whenUsed: 0 } : costOf(item);
}

export function perTurnTokens(items: readonly Item[]): number {
  return items.reduce((sum, item) => sum + estimateTokens(listingOf(item)), 0);
}
