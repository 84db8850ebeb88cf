import { isMap } from '../core/is-map.ts';
import { parseOrNothing } from '../core/json.ts';
import { once, rememberedFor } from '../core/remembered.ts';
import { withoutBom } from '../core/text.ts';
import type { Item } from '../items/item.ts';
import { PLUGIN_MANIFEST, type PluginManifest } from '../items/plugin/find-parts.ts';
import type { Context, Origin } from './rule.ts';
import { serversIn } from './settings-files.ts';

export interface AuditedPlugin {
  origin: Origin;
  /** What the client puts before the names of its parts. */
  name: string;
  servers: readonly string[];
  hasDependencies: boolean;
  /** The names that its prompts' frontmatter and its manifest give, which may differ from those of the files. */
  statedNames(): ReadonlySet<string>;
}

const STATED_NAME = /^name: *["']?(?:[\w-]{1,64}:)?([\w-]{1,64})/m;

function statedNamesIn({ loaded = new Set(), read }: Origin, { commands }: PluginManifest): Set<string> {
  const inPrompts = [...loaded].flatMap((file) => STATED_NAME.exec(read(file)?.toString() ?? '')?.[1] ?? []);
  return new Set([...inPrompts, ...Object.keys(isMap(commands) ? commands : {})]);
}

/** The manifest of the plugin in a folder of an origin. It is empty if it cannot be read. */
export function manifestIn(folder: string, { read }: Origin): PluginManifest {
  return Object(parseOrNothing(withoutBom(read(`${folder}/${PLUGIN_MANIFEST}`)?.toString() ?? '')));
}

const pluginAt = rememberedFor((origin: Origin): AuditedPlugin | undefined => {
  const manifest = manifestIn('.', origin);
  const { name, dependencies = [] } = manifest;
  if (typeof name !== 'string') return undefined;
  const servers = serversIn(origin).map((server) => server.name);
  const hasDependencies = [dependencies].flat().length > 0;
  return { origin, name, servers, hasDependencies, statedNames: once(() => statedNamesIn(origin, manifest)) };
});

/** The plugin that the client loads an item from, if it is known by a manifest. */
export function pluginOf(item: Item, { originOf }: Context): AuditedPlugin | undefined {
  const origin = originOf(item);
  return origin?.layout === 'plugin' && origin.loaded?.has(item.path) ? pluginAt(origin) : undefined;
}
