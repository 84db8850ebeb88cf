import { RegistryError } from '../../core/errors.ts';
import { VERSION } from '../../core/version.ts';
import type { LockedItem } from '../../generated/lockfile.ts';
import type { Node } from '../../resolve/graph.ts';
import { labelOf } from '../../resolve/request.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import { contentHash, type RenderChoices, type Rendered } from '../render/render.ts';

/** An option of the item's own request, or of the nearest request that leads to it. */
function inherited<Key extends 'placement' | 'profile'>(start: Node, key: Key): NonNullable<Node['request']>[Key] {
  const nodes = new Set([start]);
  for (const node of nodes) {
    if (node.request?.[key]) return node.request[key];
    for (const asker of node.askers) if (asker.node) nodes.add(asker.node);
  }
  return undefined;
}

export function canLinkTo({ pin, folder }: Pick<NonNullable<Node['offer']>, 'pin' | 'folder'>): boolean {
  return pin.type === 'folder' || (pin.type === 'bundled' && !folder.includes('node_modules'));
}

/** What is locked stands until a request says otherwise, so that an update gives the same bytes on every machine. */
export function choicesFor(node: Node, { layout }: OpenScope, linksWork: boolean): RenderChoices {
  const { kind, targets, locked, offer } = node;
  const asked = inherited(node, 'placement') ?? locked?.placement;
  const placement = asked === 'link' && offer && !canLinkTo(offer) ? undefined : asked;
  const name = inherited(node, 'profile') ?? locked?.profile;
  const detected = locked?.criteria ? undefined : { project: layout.scope.base };
  const profile = layout.scope.name === 'user' ? undefined : name ? { name } : detected;
  return { kind, targets, placement: linksWork ? placement : 'copy', profile };
}

/** An entry with the fields that depend on the other items. */
export function withGraph(entry: LockedItem, node: Node, nodes: ReadonlyMap<string, Node>): LockedItem {
  const needs = Object.entries(node.needs).filter(([id]) => nodes.has(id));
  const neededBy = node.askers.flatMap((asker) => asker.node?.id ?? []).sort();
  return {
    ...entry,
    requested: node.request?.range,
    needs: needs.length > 0 ? Object.fromEntries(needs) : undefined,
    neededBy: neededBy.length > 0 ? neededBy : undefined,
  };
}

export function assertReproduced(id: string, locked: LockedItem, rendered: Rendered | undefined): void {
  if (rendered && contentHash(rendered.entry) === contentHash(locked)) return;
  const { type, address, version } = locked.source;
  const update = `\`registry update ${locked.name}\``;
  if (type === 'bundled' && version !== VERSION) {
    throw new RegistryError(
      'other-release',
      `${labelOf(id)} was locked by agent-registry ${version}, and this is ${VERSION}`,
      {
        hint: `Run the command with agent-registry ${version}, or move to this release with ${update}.`,
      },
    );
  }
  const what = rendered ? 'gives other bytes than the lockfile records' : 'no longer has it';
  throw new RegistryError('hash-mismatch', `${labelOf(id)} cannot be rebuilt: ${address} ${what}`, {
    hint: `Nothing was changed. Restore the source, or take what it has now with ${update}.`,
    exitCode: type === 'bundled' ? 2 : 1,
  });
}
