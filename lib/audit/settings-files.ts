import path from 'node:path';
import { isMap } from '../core/is-map.ts';
import { parseOrNothing } from '../core/json.ts';
import { rememberedFor } from '../core/remembered.ts';
import { withoutBom } from '../core/text.ts';
import { type JsonPath, lineOfPath } from '../syntax/jsonc.ts';
import type { Origin, SetProblem } from './rule.ts';

/** One of an origin's files of hooks or servers. */
export interface SettingsFile {
  origin: Origin;
  path: string;
  text: string;
  data: unknown;
}

/** A server as some settings define it, and where in them. */
export interface DefinedServer {
  file: SettingsFile;
  name: string;
  path: JsonPath;
  fields: Record<string, unknown>;
}

export const SCOPE_SETTINGS_FILES = ['settings.json', 'settings.local.json'];
export const SCOPE_SETTINGS = /^settings(?:\.local)?\.json$/;
/** The permission modes, in the order in which advice names them. */
export const MODES = ['default', 'manual', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions', 'plan'];
const SERVER_FILES = /(?:^|\/)(?:\.mcp|\.claude|\.claude-plugin\/plugin)\.json$/;

export function settingsFilesOf(origin: Origin, names: RegExp): SettingsFile[] {
  return origin.looseFiles.flatMap(({ path, read }) => {
    if (!names.test(path)) return [];
    const text = withoutBom(read().toString());
    return { origin, path, text, data: parseOrNothing(text) };
  });
}

/** Several rules ask, and some ask for each item, so the files are parsed once. */
export const scopeSettingsOf = rememberedFor((origin: Origin): readonly SettingsFile[] =>
  origin.layout === 'plugin' ? [] : settingsFilesOf(origin, SCOPE_SETTINGS),
);

export function placeIn({ origin, path, text }: SettingsFile, at: JsonPath): Pick<SetProblem, 'item' | 'line'> {
  return { item: { name: origin.plugin ?? path, path, origin }, line: lineOfPath(text, at) };
}

export function serversIn(origin: Origin): DefinedServer[] {
  return settingsFilesOf(origin, SERVER_FILES).flatMap((file) => {
    const under = (holder: unknown, at: JsonPath): DefinedServer[] => {
      // A plugin's `.mcp.json` may leave the key out.
      const isBare = file.path.endsWith('.mcp.json') && !('mcpServers' in Object(holder));
      const [servers, path] = isBare ? [holder, at] : [Object(holder).mcpServers, [...at, 'mcpServers']];
      return Object.entries(isMap(servers) ? servers : {}).flatMap(([name, fields]) =>
        isMap(fields) ? { file, name, fields, path: [...path, name] } : [],
      );
    };
    return Array.isArray(file.data) ? file.data.flatMap((holder, at) => under(holder, [at])) : under(file.data, []);
  });
}

/** A file of the project, from the origin's folder. A scope lies one folder down in its project. */
export function inProject(file: string, { layout }: Origin): string {
  return layout === 'scope' ? `../${file}` : file;
}

const PATH = /^(\$\{?\w+\}?\/|~\/|\/|)([\w@+ ./-]+)$/;

/** Where a word of a hook's or a server's command leads, from the origin's folder, if it names a file of the plugin or the project. */
export function ownFileOf(word: string, origin: Origin): string | undefined {
  const { layout, scope } = origin;
  const [, root = '', rest = ''] = PATH.exec(word) ?? [];
  const variable = root.replace(/\W/g, '');
  if (!(root + rest).includes('/')) return undefined;
  if (variable === 'CLAUDE_PLUGIN_ROOT') return layout === 'plugin' ? rest : undefined;
  // Any other path starts from the project, which a user's settings and a plugin do not know.
  const isInProject = root === '' || variable === 'CLAUDE_PROJECT_DIR';
  if (!isInProject || scope === 'user' || layout === 'plugin') return undefined;
  return inProject(rest, origin);
}

/** Whether the file that a word of a hook's or a server's command names is known to be gone. */
export function isGone(word: string, origin: Origin): boolean {
  const [, root, rest = ''] = PATH.exec(word) ?? [];
  if (rest.includes('path/to/')) return false;
  if (root === '/') return origin.canStart?.(word) === false;
  if (root === '~/' || root?.replace(/\W/g, '') === 'HOME') return origin.canStart?.(`~/${rest}`) === false;
  const file = ownFileOf(word, origin);
  return file !== undefined && !origin.exists(file);
}

/** Whether a path leads into a home folder that this machine does not have. */
export function isInAnotherHome(file: string, { folder, exists }: Origin): boolean {
  const [home] = /^\/(?:Users|home)\/[^/]+/.exec(file) ?? [];
  return home !== undefined && !exists(path.relative(folder, home));
}

const ON_A_MAC = /^\/(?:usr\/bin\/(?:afplay|osascript|say|open|pbcopy)$|opt\/homebrew\/)/;

/** Whether a path is that of a Mac's program, in a file that is shared with this machine, which is no Mac. */
export function isForAMac(file: string, { scope, folder, exists }: Origin): boolean {
  return scope !== 'user' && ON_A_MAC.test(file) && !exists(path.relative(folder, '/System/Library'));
}

const INTERPRETER = /(?:^|\/)(?:(?:ba|z)?sh|node|bun|deno|tsx|python[\d.]*|ruby|perl|pwsh|uv)$/;
const SCRIPT = /\.(?:sh|[cm]?[jt]s|py|rb|pl|ps1)$/;

/** The program of a command, and the script that it is given if it is an interpreter. */
export function startedBy([program = '', ...args]: readonly string[]): string[] {
  return [program, ...(INTERPRETER.test(program) ? args.filter((arg) => SCRIPT.test(arg)).slice(0, 1) : [])];
}
