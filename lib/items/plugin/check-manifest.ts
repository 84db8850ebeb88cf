import { isMap } from '../../core/is-map.ts';
import type { PluginManifest } from './find-parts.ts';

// Claude Code 2.1 loads no part of a plugin whose manifest has one of these faults. It is lenient with the other keys.

export interface ManifestFault {
  key: string;
  message: string;
  hint: string;
}

/** For each key that names parts: how such a path must end, and what a map in its place must hold. */
const PARTS: Record<string, { ending?: RegExp; what: string; fits?: (entry: Record<string, unknown>) => boolean }> = {
  agents: { ending: /\.md$/, what: "each agent's .md file" },
  commands: {
    what: 'files or folders',
    fits: ({ source, content }) => typeof content === 'string' || String(source).startsWith('./'),
  },
  skills: { what: 'folders' },
  outputStyles: { what: 'files or folders' },
  hooks: { ending: /\.json$/, what: 'a .json file', fits: () => true },
  mcpServers: {
    ending: /\.(?:json|mcpb|dxt)$/,
    what: 'a .json file, or give each server a "command" or a "url"',
    fits: (server) => 'command' in server || 'url' in server || 'type' in server,
  },
  lspServers: {
    ending: /\.json$/,
    what: 'a .json file, or give each server a "command" and an "extensionToLanguage"',
    fits: (server) => 'command' in server && 'extensionToLanguage' in server,
  },
};

function isAccepted(key: string, value: unknown): boolean {
  const { ending, fits } = PARTS[key] ?? {};
  if (isMap(value)) return fits !== undefined && Object.values(value).every((entry) => fits(Object(entry)));
  if (typeof value !== 'string') return false;
  const isPlace = value.startsWith('./') || (key === 'skills' && value === '.');
  return (isPlace || (key === 'mcpServers' && value.includes('://'))) && (ending?.test(value) ?? true);
}

/** Why the client would refuse a manifest whole. */
export function manifestFaultOf(manifest: PluginManifest): ManifestFault | undefined {
  const { version = '', dependencies = [] } = manifest;
  if (typeof version !== 'string') return { key: 'version', message: 'is not text', hint: 'Put it in quotes.' };
  if (!Array.isArray(dependencies))
    return { key: 'dependencies', message: 'is not a list', hint: "Put the plugins' names in [ ]." };
  if ('userConfig' in manifest && !isMap(manifest.userConfig))
    return { key: 'userConfig', message: 'is not a map', hint: "Put each setting in { }, under the setting's name." };
  for (const [key, { what }] of Object.entries(PARTS)) {
    const [refused] = (key in manifest ? [manifest[key]].flat() : []).filter((value) => !isAccepted(key, value));
    if (refused === undefined) continue;
    const message = typeof refused === 'string' ? `names ${refused}` : 'has the wrong shape';
    return { key, message, hint: `Start each path with ./, and name ${what}.` };
  }
  return undefined;
}

const SETTING_TYPES = ['string', 'number', 'boolean', 'directory', 'file'];

/** Why it would refuse a manifest for one of the settings that the plugin asks a person for. */
export function settingFaultOf({ userConfig }: PluginManifest): ManifestFault | undefined {
  const isWhole = (setting: Record<string, unknown>): boolean =>
    SETTING_TYPES.some((type) => type === setting.type) && typeof setting.title === 'string' && !('enum' in setting);
  const [name] = Object.entries(isMap(userConfig) ? userConfig : {}).find(([, each]) => !isWhole(Object(each))) ?? [];
  if (name === undefined) return undefined;
  const hint = `Give each setting a "title", no "enum", and a "type" out of ${SETTING_TYPES.join(', ')}.`;
  return { key: 'userConfig', message: `has the wrong fields for ${name}`, hint };
}
