import { parseOrNothing } from '../core/json.ts';
import { once, rememberedFor } from '../core/remembered.ts';
import type { Item } from '../items/item.ts';
import { PLUGIN_MANIFEST, type PluginManifest } from '../items/plugin/find-parts.ts';
import type { Context, Origin } from './rule.ts';
import { serversIn } from './settings-files.ts';

export interface AuditedPlugin {
  origin: Origin;
  /** What the client puts before the names of its parts. */
  name: string;
  servers: readonly string[];
  /** The names in the frontmatter of its prompts, which may differ from those of their files. */
  statedNames(): ReadonlySet<string>;
}

const STATED_NAME = /^name: *["']?(?:[\w-]{1,64}:)?([\w-]{1,64})/m;

function statedNamesIn({ loaded = new Set(), read }: Origin): Set<string> {
  return new Set([...loaded].flatMap((file) => STATED_NAME.exec(read(file)?.toString() ?? '')?.[1] ?? []));
}

const pluginAt = rememberedFor((origin: Origin): AuditedPlugin | undefined => {
  const { name } = Object(parseOrNothing<PluginManifest>(origin.read(PLUGIN_MANIFEST)));
  if (typeof name !== 'string') return undefined;
  const servers = serversIn(origin).map((server) => server.name);
  return { origin, name, servers, statedNames: once(() => statedNamesIn(origin)) };
});

/** The plugin that the client loads an item from, if it is known by a manifest. */
export function pluginOf(item: Item, { originOf }: Context): AuditedPlugin | undefined {
  const origin = originOf(item);
  return origin?.layout === 'plugin' && origin.loaded?.has(item.path) ? pluginAt(origin) : undefined;
}
