import path from 'node:path';
import { type Composed, compose } from '../../compose/compose.ts';
import { fill } from '../../compose/fill.ts';
import { powersOf } from '../../compose/powers.ts';
import { readIfPresent } from '../../core/disk.ts';
import { errorCode, RegistryError } from '../../core/errors.ts';
import { sha256 } from '../../core/hash.ts';
import { parentOf } from '../../core/scope.ts';
import { VERSION } from '../../core/version.ts';
import type { LockedItem } from '../../generated/lockfile.ts';
import { versionOf } from '../../items/fields.ts';
import type { Content } from '../../plan/outcome.ts';
import { canonicalUnit } from '../../plan/units.ts';
import type { Offer } from '../../resolve/graph.ts';
import { idOf } from '../../resolve/request.ts';
import { misplacedPath } from '../../state/lockfile.ts';
import type { Loss, Output, RenderContext } from '../../targets/target.ts';
import { targetNamed } from '../../targets/targets.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import type { Sources } from '../offers/sources.ts';
import { type FoundParts, findParts, type ProfileChoice } from './parts.ts';

export interface RenderChoices extends Pick<LockedItem, 'kind' | 'targets' | 'placement'> {
  profile: ProfileChoice;
  /** Make every choice as this entry made it. */
  like?: LockedItem;
}

/** An item's pristine output for all of its targets. */
export interface Rendered {
  offer: Offer;
  composed: Composed;
  parts: FoundParts;
  outputs: Output[];
  contents: Map<string, Content>;
  /** Its lockfile entry, less what depends on the other items. */
  entry: LockedItem;
  losses: (Loss & { target: string })[];
}

function readText(file: string): string | undefined {
  try {
    return readIfPresent(file)?.toString();
  } catch (error) {
    if (errorCode(error) === 'EISDIR' || errorCode(error) === 'EACCES') return undefined;
    throw error;
  }
}

function placementFor({ folder, item }: Offer, { placement }: RenderChoices): RenderContext['placement'] {
  return placement === 'link' ? { link: path.resolve(folder, path.dirname(item.path)) } : (placement ?? 'store');
}

function contextFor({ layout, locked, disk }: OpenScope, offer: Offer, choices: RenderChoices): RenderContext {
  const { scope } = layout;
  const { targets, like } = choices;
  const own = locked[idOf({ kind: choices.kind, name: offer.item.name })];
  // Only a block can be shared with another item.
  const holders = (unit: string): (LockedItem | undefined)[] => {
    if (like) return [like];
    return unit.includes('#') ? Object.values(locked) : [own];
  };
  return {
    scope,
    targets: targets.map((name) => targetNamed(name)),
    placement: scope.name === 'project' ? 'copy' : placementFor(offer, choices),
    readText,
    realPath: disk.realPath,
    isLocked: (unit) => holders(unit).some((entry) => entry && (unit in entry.files || unit in (entry.links ?? {}))),
    reproducing: like !== undefined,
  };
}

function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** Each client needs its own format, so two of their folders cannot be one. */
function assertApart(outputs: readonly Output[], { disk }: OpenScope): void {
  const units = new Map<string, string>();
  for (const { path: unit } of outputs) {
    const real = path.join(disk.realPath(parentOf(unit)), path.posix.basename(unit));
    const other = units.get(real);
    units.set(real, unit);
    if (other === undefined) continue;
    const message = `a link makes ${disk.promptPath(other)} and ${disk.promptPath(unit)} the same file`;
    const hint = 'Nothing was changed. Replace the link with a folder, or leave out one of the two targets.';
    throw new RegistryError('linked-targets', message, { hint, exitCode: 1 });
  }
}

function fillAndHash(
  outputs: readonly Output[],
  { disk }: OpenScope,
): Pick<Rendered, 'contents'> & Pick<LockedItem, 'files'> {
  const contents = new Map<string, Content>();
  const files: LockedItem['files'] = {};
  for (const { path: unit, bytes, executable, fills } of outputs) {
    const landing = fills ? fill(bytes, fills, disk.promptPath(fills), unit) : bytes;
    const base = canonicalUnit(disk, landing, fills);
    contents.set(unit, { landing, base });
    files[unit] = { sha256: sha256(base), executable: executable || undefined, fills };
  }
  return { contents, files };
}

function assertPlaced(entry: LockedItem, { layout }: OpenScope): void {
  const misplaced = misplacedPath(entry, layout.scope);
  if (misplaced === undefined) return;
  throw new RegistryError('unsafe-path', `it would write "${misplaced}", which is not a safe path everywhere`, {
    file: entry.path,
    hint: 'Rename that file in the source.',
    exitCode: 1,
  });
}

export async function render(
  scope: OpenScope,
  sources: Sources,
  offer: Offer,
  choices: RenderChoices,
): Promise<Rendered> {
  const { kind, targets } = choices;
  const { item } = offer;
  const parts = await findParts(offer, choices.profile, sources);
  const composed = compose(kind, item, parts);
  const context = contextFor(scope, offer, choices);
  const renderings = targets.map((target) => ({ target, ...targetNamed(target).render(composed, context) }));
  // Targets that read the same folder give the same output.
  const outputs = [
    ...new Map(renderings.flatMap(({ outputs }) => outputs.map((out) => [out.path, out] as const))).values(),
  ];

  if (targets.length > 1) assertApart(outputs, scope);
  const { contents, files } = fillAndHash(outputs, scope);
  const losses = renderings.flatMap(({ target, losses = [] }) => losses.map((loss) => ({ ...loss, target })));
  const restrictions = losses.flatMap(({ target, what, restriction }) => (restriction ? `${target}: ${what}` : []));
  const placeable = item.kind === 'skill' && !item.commandSkill && scope.layout.scope.name === 'user';
  const entry: LockedItem = {
    kind,
    name: item.name,
    version: versionOf(item),
    source: offer.pin,
    sourceName: offer.sourceName,
    path: item.path,
    behaviors: unlessEmpty(parts.behaviors.map(({ name }) => name)),
    criteria: unlessEmpty(parts.criteria.map(({ name }) => name)),
    profile: parts.profile?.name,
    bundledParts: parts.borrowed ? VERSION : undefined,
    checks: unlessEmpty(parts.checks),
    targets,
    placement: placeable ? choices.placement : undefined,
    powers: kind === 'block' ? undefined : unlessEmpty(powersOf({ ...item, document: composed.document })),
    lostRestrictions: unlessEmpty([...new Set(restrictions)]),
    files,
    links: unlessEmpty(Object.assign({}, ...renderings.map(({ links }) => links))),
  };
  assertPlaced(entry, scope);
  return { offer, composed, parts, outputs, contents, entry, losses };
}

/** One hash for all of an entry's output. */
export function contentHash({ files, links }: LockedItem): string {
  const units = Object.entries(files).map(([unit, file]) => `${unit} ${file.sha256} ${file.executable ?? false}`);
  return sha256([...units, ...Object.entries(links ?? {}).map(String)].sort().join('\n'));
}
