import path from 'node:path';
import { readIfPresent, realPath } from '../../core/disk.ts';
import type { Environment } from '../../core/environment.ts';
import { errorMessage, RegistryError } from '../../core/errors.ts';
import { isInside, upwards } from '../../core/paths.ts';
import { compareText, withoutBom } from '../../core/text.ts';
import { projectRootOf, userRootOf } from '../../targets/root.ts';

/** One installation of a plugin, as the client records it. */
export interface InstalledPlugin {
  /** `name@marketplace`. */
  id: string;
  name: string;
  scope: string;
  version: string;
  folder: string;
  projectPath?: string;
  /** Its scope covers the working folder, and no setting switches it off. */
  enabled: boolean;
}

const SETTINGS = ['settings.json', 'settings.local.json'];

function readJson(file: string): Record<string, unknown> | undefined {
  const text = readIfPresent(file)?.toString();
  return text === undefined ? undefined : Object(JSON.parse(withoutBom(text)));
}

/** The client ignores a settings file that is not plain JSON, and so must an account of what the client does. */
function readSettings(file: string, touched: Set<string>): Record<string, unknown> | undefined {
  touched.add(file);
  try {
    return readJson(file);
  } catch {
    return {};
  }
}

/** The user's settings, then the nearest project's two files. The later wins. */
function switchesOf(environment: Environment, touched: Set<string>): Record<string, unknown> {
  const userRoot = userRootOf(environment);
  const layers = [readSettings(path.join(userRoot, 'settings.json'), touched)];
  for (const folder of upwards(environment.cwd)) {
    const root = projectRootOf(folder);
    const found =
      realPath(root) === realPath(userRoot) ? [] : SETTINGS.map((name) => readSettings(path.join(root, name), touched));
    layers.push(...found);
    if (found.some(Boolean)) break;
  }
  return Object.assign({}, ...layers.map((layer) => layer?.enabledPlugins));
}

function readRecord(file: string): Record<string, unknown> {
  try {
    return Object(readJson(file)?.plugins);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const hint = 'Claude Code writes this file. Repair it, or install the plugins again.';
    throw new RegistryError('bad-json', `it is not valid JSON (${errorMessage(error)})`, { file, hint });
  }
}

/** Every plugin that the client has installed for this person, sorted. Each file that is consulted goes to `touched`. */
export function installedPlugins(
  environment: Environment,
  touched: Set<string> = new Set<string>(),
): InstalledPlugin[] {
  const folder = path.join(userRootOf(environment), 'plugins');
  const record = path.join(folder, 'installed_plugins.json');
  touched.add(record);
  const switches = switchesOf(environment, touched);
  const here = realPath(environment.cwd);
  const plugins = Object.entries(readRecord(record)).flatMap(([id, installs]) =>
    // The first version of the file had one installation where there is now a list.
    [installs].flat().flatMap((install): InstalledPlugin[] => {
      const { installPath, scope = 'user', version = 'unknown', projectPath: written } = Object(install);
      if (typeof installPath !== 'string') return [];
      const projectPath = typeof written === 'string' ? written : undefined;
      const covers = projectPath ? isInside(realPath(projectPath), here) : scope !== 'project' && scope !== 'local';
      const described = { id, name: id.replace(/(?<=.)@[^@]*$/, ''), scope: String(scope), version: String(version) };
      return [
        {
          ...described,
          folder: path.resolve(folder, installPath),
          projectPath,
          enabled: covers && switches[id] !== false,
        },
      ];
    }),
  );
  return plugins.sort((a, b) => compareText(a.id, b.id));
}
