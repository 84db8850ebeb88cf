import path from 'node:path';
import { isMap } from '../../core/is-map.ts';
import type { CallableKind } from '../../generated/kinds.ts';

// Which files of a plugin the client loads, as seen in Claude Code 2.1. Install, audit and usage all go by this.

export const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';
export const PLUGIN_ROOT = '${CLAUDE_PLUGIN_ROOT}';

export type PluginManifest = Readonly<Record<string, unknown>>;

/** An agent, a skill or a command that the client loads from a plugin. */
export interface PluginPrompt {
  kind: CallableKind;
  /** Relative to the plugin's folder. */
  path: string;
  /** The name that its path gives it. */
  name: string;
  /** A `name` in its frontmatter goes before that. It does for an agent, and for a skill whose own folder is named as a place. */
  isNamedByField?: boolean;
  /** The folders between its default folder and its file, which the client puts before its name. */
  prefix: string[];
}

/** The keys of a manifest that hold settings or name files of them, each with the file that is read in any case. */
export const SETTINGS_FILES = {
  hooks: 'hooks/hooks.json',
  mcpServers: '.mcp.json',
  lspServers: '.lsp.json',
  monitors: 'monitors/monitors.json',
} as const;
export type SettingsKey = keyof typeof SETTINGS_FILES;

export const PROMPT_KEYS = ['agents', 'commands', 'skills'] as const;
export const PART_KEYS = [...PROMPT_KEYS, ...Object.keys(SETTINGS_FILES), 'outputStyles'];

/** A path of a manifest, relative to the plugin's folder. It starts with `..` or `/` if it leaves that folder. */
export function pluginPath(written: string): string {
  const normal = path.posix.normalize(written.replaceAll('\\', '/').replace(PLUGIN_ROOT, '.'));
  return normal.replace(/(?<=.)\/$/, '').replace(/^\.$/, '');
}

/** What a manifest has under a key, as a list. Monitors may also stand under `experimental`. */
export function valuesOf(manifest: PluginManifest, key: string): unknown[] {
  return [manifest[key] ?? [], Object(manifest.experimental)[key] ?? []].flat();
}

/** The paths that a manifest names under a key. Commands may be a map from a name to `{ source }`. */
export function pathsOf(manifest: PluginManifest, key: string): string[] {
  const written = valuesOf(manifest, key).flatMap((value) =>
    key === 'commands' && isMap(value) ? Object.values(value).map((command) => Object(command).source) : value,
  );
  return written.flatMap((value) => (typeof value === 'string' && !value.includes('://') ? pluginPath(value) : []));
}

/** The steps from a folder to a file under it, or nothing for any other file. */
function stepsFrom(folder: string, file: string): string[] | undefined {
  if (folder === '') return file.split('/');
  return file.startsWith(`${folder}/`) ? file.slice(folder.length + 1).split('/') : undefined;
}

function pagesAt(place: string, kind: CallableKind, files: readonly string[]): PluginPrompt[] {
  return files.flatMap((file) => {
    const steps = file === place ? [file] : stepsFrom(place, file);
    if (!steps || !file.endsWith('.md')) return [];
    return {
      kind,
      path: file,
      name: path.posix.basename(file, '.md'),
      prefix: steps.slice(0, -1),
      isNamedByField: kind === 'agent',
    };
  });
}

/** A place is one skill's folder, or a folder of them. */
function skillsAt(place: string, files: readonly string[], plugin: string): PluginPrompt[] {
  const entryFiles = files.filter((file) => stepsFrom(place, file)?.at(-1) === 'SKILL.md');
  const atDepth = (depth: number): string[] => entryFiles.filter((file) => stepsFrom(place, file)?.length === depth);
  const isNamedByField = atDepth(1).length > 0;
  const found = atDepth(isNamedByField ? 1 : 2);
  return found.map((file) => ({
    kind: 'skill',
    path: file,
    name: file.split('/').at(-2) ?? plugin,
    prefix: [],
    isNamedByField,
  }));
}

/** A folder of commands may hold skills too, and the other pages of such a skill are then no commands. */
function commandsAt(place: string, files: readonly string[]): PluginPrompt[] {
  const pages = pagesAt(place, 'command', files);
  const skills = pages.filter(({ name, prefix }) => name === 'SKILL' && prefix.length > 0);
  const isInSkill = (file: string): boolean => skills.some((skill) => stepsFrom(path.posix.dirname(skill.path), file));
  return [
    ...pages.filter((page) => !isInSkill(page.path)),
    ...skills.map(({ path: file, prefix }): PluginPrompt => {
      return { kind: 'skill', path: file, name: prefix.at(-1) ?? '', prefix: prefix.slice(0, -1) };
    }),
  ];
}

function commandsOf(manifest: PluginManifest, files: readonly string[]): PluginPrompt[] {
  if (manifest.commands === undefined) return commandsAt('commands', files);
  if (!isMap(manifest.commands)) return pathsOf(manifest, 'commands').flatMap((place) => commandsAt(place, files));
  return Object.entries(manifest.commands).flatMap(([name, command]) => {
    const { source } = Object(command);
    return typeof source === 'string'
      ? pagesAt(pluginPath(source), 'command', files).map((page) => ({ ...page, name }))
      : [];
  });
}

/** A manifest's `agents` and `commands` replace the usual folders, and its `skills` add to the usual one. */
export function findPrompts(manifest: PluginManifest, files: readonly string[]): PluginPrompt[] {
  const agents = manifest.agents === undefined ? ['agents'] : pathsOf(manifest, 'agents');
  const skills = ['skills', ...pathsOf(manifest, 'skills')];
  const isOneSkill = manifest.skills === undefined && !files.some((file) => file.startsWith('skills/'));
  const name = String(manifest.name);
  const prompts = [
    ...agents.flatMap((place) => pagesAt(place, 'agent', files)),
    ...skills.flatMap((place) => skillsAt(place, files, name)),
    ...(isOneSkill && files.includes('SKILL.md') ? skillsAt('', ['SKILL.md'], name) : []),
    ...commandsOf(manifest, files),
  ];
  return [...new Map(prompts.map((prompt) => [`${prompt.kind} ${prompt.path}`, prompt])).values()];
}

/** The files from which the client reads one sort of settings. */
export function findSettingsFiles(manifest: PluginManifest, key: SettingsKey, files: readonly string[]): string[] {
  const named = new Set([SETTINGS_FILES[key], ...pathsOf(manifest, key)]);
  return [...named].filter((file) => file.endsWith('.json') && files.includes(file));
}

export function findAllSettingsFiles(manifest: PluginManifest, files: readonly string[]): string[] {
  return (Object.keys(SETTINGS_FILES) as SettingsKey[]).flatMap((key) => findSettingsFiles(manifest, key, files));
}
