import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { didYouMean } from '../core/nearest.ts';
import type { ListedItem, ListReport } from '../generated/output/list.ts';
import { descriptionOf, listField, versionOf } from '../items/fields.ts';
import { type Item, KINDS } from '../items/item.ts';
import { type BrowseOptions, browse } from './offers/browse.ts';

export interface ListOptions extends BrowseOptions {
  /** Each must be in the name, the description or a tag. */
  words?: string[];
  /** It must have each of these. */
  tags?: string[];
  /** It must be one of these. */
  kinds?: string[];
}

export function listed(item: Item, source: string): ListedItem {
  return {
    kind: item.kind as ListedItem['kind'],
    name: item.name,
    version: versionOf(item) ?? null,
    description: descriptionOf(item),
    source,
    path: item.path,
    tags: listField(item, 'tags'),
  };
}

/** A kind as people type it: `agent`, `agents`, `criteria`. */
export function kindNamed(text: string): ListedItem['kind'] {
  const word = text.toLowerCase().replace(/^criteria$/, 'criterion');
  const kind = KINDS.find((known) => known === word || `${known}s` === word);
  if (kind) return kind;
  throw new RegistryError('usage', `there is no kind "${text}"`, {
    hint: `${didYouMean(text, KINDS)}The kinds are ${KINDS.join(', ')}.`,
  });
}

/** What the sources offer, of every kind. */
export async function list(environment: Environment, options: ListOptions = {}): Promise<ListReport> {
  const kinds = options.kinds?.length ? options.kinds.map(kindNamed) : KINDS;
  const words = (options.words ?? []).flatMap((word) => word.toLowerCase().split(/\s+/));
  const matches = ({ kind, name, description, tags }: ListedItem): boolean => {
    const text = [name, description, ...tags].join('\n').toLowerCase();
    const hasTag = (tag: string): boolean => tags.some((own) => own.toLowerCase() === tag.toLowerCase());
    return kinds.includes(kind) && words.every((word) => text.includes(word)) && (options.tags ?? []).every(hasTag);
  };
  return browse(environment, options, async (_, sources) => {
    const report: ListReport = { items: [], skipped: [] };
    for (const { address, label = address } of sources.searched(options.from)) {
      const { items, skipped } = (await sources.open(address)).catalogue;
      report.items = report.items.concat(items.map((item) => listed(item, label)).filter(matches));
      report.skipped = report.skipped.concat(skipped.map(({ path, reason }) => ({ path, reason })));
    }
    return report;
  });
}
