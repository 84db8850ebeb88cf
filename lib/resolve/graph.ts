import type { LockedItem, Pin } from '../generated/lockfile.ts';
import type { Catalogue } from '../items/catalogue.ts';
import { needsOf, versionOf } from '../items/fields.ts';
import type { Item } from '../items/item.ts';
import { idOf, type Locked, type LockedKind, type Request, splitId } from './request.ts';

/** An item, and the source that offers it. */
export interface Offer {
  item: Item;
  pin: Pin;
  catalogue: Catalogue;
  /** Where the source's files are now. */
  folder: string;
  sourceName?: string;
}

export interface Node {
  id: string;
  kind: LockedKind;
  name: string;
  request?: Request;
  locked?: LockedItem;
  /** Absent where the item stays as it is locked. */
  offer?: Offer;
  /** Who needs it, and in what range. No `node` means the manifest. */
  askers: { node?: Node; range: string }[];
  /** The range that it asks of each item, by id. */
  needs: Record<string, string>;
  targets: string[];
}

export interface Query extends Pick<Node, 'id' | 'kind' | 'name' | 'request' | 'locked'> {
  range: string;
  asker?: Node;
  /** From the locked commit or package, not from whatever the source holds today. */
  pinned: boolean;
}

export interface GraphInput {
  requests: readonly Request[];
  locked: Locked;
  defaultTargets: readonly string[];
  /** How each installed item is treated. One that is absent here stays as it is locked. */
  modes: Map<string, 'latest' | 'pinned' | 'held'>;
  find(query: Query): Promise<Offer | undefined>;
}

export function versionOfNode({ offer, locked }: Node): string | undefined {
  return offer ? versionOf(offer.item) : locked?.version;
}

function installableNeeds(item: Item): Record<string, string> {
  const needs = needsOf(item).filter(({ kind }) => kind === 'agent' || kind === 'skill');
  return Object.fromEntries(needs.map((need) => [idOf(need), need.range]));
}

async function createNode(query: Omit<Query, 'pinned' | 'locked'>, input: GraphInput): Promise<Node | undefined> {
  const { id, kind, name, request } = query;
  const locked = input.locked[id];
  const mode = input.modes.get(id) ?? (locked ? 'held' : 'latest');
  const offer = mode === 'held' ? undefined : await input.find({ ...query, locked, pinned: mode === 'pinned' });
  if (!offer && !locked) return undefined;
  const needs = offer ? installableNeeds(offer.item) : { ...locked?.needs };
  return { id, kind, name, request, locked, offer, askers: [], needs, targets: [] };
}

/** A dependency goes to every client that something which needs it goes to. */
function spreadTargets(nodes: ReadonlyMap<string, Node>, defaultTargets: readonly string[]): void {
  const queue = [...nodes.values()].flatMap((node) =>
    node.request ? (node.request.targets ?? defaultTargets).map((target) => ({ node, target })) : [],
  );
  for (const { node, target } of queue) {
    if (node.targets.includes(target)) continue;
    node.targets = [...node.targets, target].sort();
    for (const id of Object.keys(node.needs)) {
      const needed = nodes.get(id);
      if (needed) queue.push({ node: needed, target });
    }
  }
}

/** Everything that the requests lead to, one node an id. What cannot be found is left out, for the gate to report. */
export async function walk(input: GraphInput): Promise<Map<string, Node>> {
  const nodes = new Map<string, Node>();
  const queue: Pick<Query, 'id' | 'range' | 'request' | 'asker'>[] = input.requests.map((request) => ({
    id: idOf(request),
    range: request.range,
    request,
  }));
  for (const ask of queue) {
    let node = nodes.get(ask.id);
    if (!node) {
      node = await createNode({ ...ask, ...splitId(ask.id) }, input);
      if (!node) continue;
      nodes.set(ask.id, node);
      for (const [id, range] of Object.entries(node.needs)) queue.push({ id, range, asker: node });
    }
    node.askers.push({ node: ask.asker, range: ask.range });
  }
  spreadTargets(nodes, input.defaultTargets);
  return nodes;
}
