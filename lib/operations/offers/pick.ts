import { RegistryError } from '../../core/errors.ts';
import { didYouMean } from '../../core/nearest.ts';
import { listField, splitRange, versionOf } from '../../items/fields.ts';
import { type Item, isInstallable, type Kind } from '../../items/item.ts';
import type { Offer } from '../../resolve/graph.ts';
import { idOf } from '../../resolve/request.ts';
import { isRange, satisfies } from '../../resolve/versions.ts';
import { withoutCredentials } from '../../sources/credentials.ts';
import type { OpenScope } from '../installed/open-scope.ts';
import { offerOf, refuseBroken } from './find-offer.ts';
import type { Place, Sources } from './sources.ts';

const ADDRESS = /^(?:npm:|github:|git@)|:\/\//;

/** A name as it was typed, and the kinds that its flag allows. */
export interface Asked {
  text: string;
  kinds: readonly Kind[];
}

export interface Picked {
  offer: Offer;
  /** The range that was typed. */
  range?: string;
}

function isCalled(item: Item, name: string): boolean {
  const path = name.replace(/^\.\/|\/$/g, '');
  const byPath =
    /[/.]/.test(name) && [`/${path}`, `/${path}.md`, `/${path}/SKILL.md`].some((end) => `/${item.path}`.endsWith(end));
  return item.name === name || byPath || item.document.data.name === name || listField(item, 'aliases').includes(name);
}

function onlyOne(matches: Item[], name: string, { locked }: OpenScope): Item | undefined {
  const exact = matches.filter((item) => item.name === name || item.path === name);
  const candidates = exact.length > 0 ? exact : matches;
  const installable = candidates.some(isInstallable) ? candidates.filter(isInstallable) : candidates;
  const kinds = [...new Set(installable.map(({ kind }) => kind))];
  if (kinds.length > 1) {
    const hint = `Say which: ${kinds.map((kind) => `--${kind} ${name}`).join(' or ')}.`;
    throw new RegistryError('ambiguous-name', `"${name}" is the name of more than one kind: ${kinds.join(', ')}`, {
      hint,
    });
  }
  const installed = installable.find((item) => locked[idOf(item)]?.path === item.path);
  if (installed || installable.length < 2) return installed ?? installable[0];
  throw new RegistryError('ambiguous-name', `${installable.length} different items are called "${name}"`, {
    hint: `Give its path in place of the name:\n  ${installable.map(({ path }) => path).join('\n  ')}`,
  });
}

/** Splits `SOURCE/NAME`. What starts with no source's name is a path within a source. */
function placesOf(
  name: string,
  { kinds }: Asked,
  scope: OpenScope,
  sources: Sources,
  from?: string,
): [Place[], string] {
  if (from !== undefined) return [[sources.from(from)], name];
  const [first, ...rest] = name.split('/');
  const named = sources.visible().find(({ label }) => rest.length > 0 && label === first);
  if (named) return [[named], rest.join('/')];
  const installed = Object.values(scope.locked).filter((item) => item.name === name);
  const known = installed.filter(({ kind }) => kinds.includes(kind === 'block' ? 'agent' : kind));
  return [[...known.map((item) => sources.placeOf(item)), ...sources.visible()], name];
}

/** The item that a typed name means: from `from`, else from where it is installed from, else from the first source. */
export async function pick(asked: Asked, scope: OpenScope, sources: Sources, from?: string): Promise<Picked> {
  if (ADDRESS.test(asked.text)) {
    const address = withoutCredentials(asked.text);
    const hint = `To see what it offers, run \`registry list --from ${address}\`, then install with the same --from.`;
    throw new RegistryError('usage', `${address} is a source, not the name of an item`, { hint });
  }
  const { name: typed, range } = splitRange(asked.text);
  if (!isRange(range)) {
    throw new RegistryError('usage', `"${range}" is not a version range`, { hint: `Try ${typed}@^1.2.0.` });
  }
  const [places, name] = placesOf(typed, asked, scope, sources, from);
  const offers: Offer[] = [];
  const everything: Item[] = [];
  for (const place of places) {
    const source = await sources.open(place.address);
    const ofKind = source.catalogue.items.filter(({ kind }) => asked.kinds.includes(kind));
    const item = onlyOne(
      ofKind.filter((candidate) => isCalled(candidate, name)),
      name,
      scope,
    );
    if (!item) refuseBroken(source, name);
    else offers.unshift(offerOf(item, source, place));
    if (item && satisfies(versionOf(item), range)) break;
    everything.push(...source.catalogue.items);
  }
  if (offers[0]) return { offer: offers[0], range: asked.text.includes('@', 1) ? range : undefined };

  const other = everything.find((item) => item.name === name);
  const names = everything.filter(({ kind }) => asked.kinds.includes(kind)).map((item) => item.name);
  const lead = other ? `There is a ${other.kind} of that name. ` : didYouMean(name, names);
  const searched = [...new Set(places.map(({ label, address }) => label ?? address))];
  const what = asked.kinds.length === 1 ? asked.kinds[0] : 'item';
  throw new RegistryError('unknown-name', `there is no ${what} "${name}" in ${searched.join(', ')}`, {
    hint: `${lead}\`registry list\` shows what there is, and --from SOURCE looks elsewhere.`,
  });
}
