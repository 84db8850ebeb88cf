import { isMap } from '../../../core/is-map.ts';
import type { Item } from '../../../items/item.ts';
import { manifestFaultOf } from '../../../items/plugin/check-manifest.ts';
import type { Context, Examples, Rule, SetProblem } from '../../rule.ts';
import { placeIn, type SettingsFile, settingsFilesOf } from '../../settings-files.ts';

const MANIFEST = /^\.claude-plugin\/plugin\.json$/;
const MARKETPLACE = /^\.claude-plugin\/marketplace\.json$/;

function inManifest(file: SettingsFile): SetProblem[] {
  const outcome = 'so the client loads no part of the plugin';
  if (!isMap(file.data)) return [{ ...placeIn(file, []), issue: `The manifest is not a JSON object, ${outcome}` }];
  const fault = manifestFaultOf(file.data);
  if (!fault) return [];
  return [{ ...placeIn(file, [fault.key]), issue: `"${fault.key}" ${fault.message}, ${outcome}`, fix: fault.hint }];
}

function inMarketplace(file: SettingsFile): SetProblem[] {
  const { origin, data } = file;
  if (!isMap(data))
    return [{ ...placeIn(file, []), issue: 'The marketplace is not a JSON object, so the client cannot add it' }];
  const roots = ['.', Object(data.metadata).pluginRoot ?? '.'];
  const isFolder = (place: string): boolean => origin.exists(`${place}/`) || origin.leftOut(place) !== undefined;
  return (Array.isArray(data.plugins) ? data.plugins : []).flatMap((entry, at): SetProblem[] => {
    const { name, source } = Object(entry);
    const isPath = typeof source === 'string' && source.startsWith('./');
    if (!isPath || roots.some((root) => isFolder(`${root}/${source}`))) return [];
    return [
      {
        ...placeIn(file, ['plugins', at, 'source']),
        issue: `The plugin ${name} cannot be installed, because its source ${source} is not a folder`,
        fix: "Give the path of the plugin's folder, or remove the entry.",
        severity: 'medium',
        cause: `dead entries of ${origin.shownAs}`,
      },
    ];
  });
}

export const rule: Rule = {
  id: 'load/plugin',
  severity: 'high',
  category: 'structure',
  summary:
    "A plugin's manifest, or a marketplace, that the client refuses. WARN for an entry of a marketplace whose folder is not there.",
  reason: 'Nobody can use any agent, skill or hook of the plugin.',
  fix: 'Correct the JSON. The client allows no comments and no trailing commas there.',
  appliesTo: () => false,
  checkAll: (_: readonly Item[], { origins }: Context) =>
    origins.flatMap((origin) => [
      ...settingsFilesOf(origin, MANIFEST).flatMap(inManifest),
      ...settingsFilesOf(origin, MARKETPLACE).flatMap(inMarketplace),
    ]),
};

export const examples: Examples = {
  pass: { '.claude-plugin/plugin.json': '{ "name": "kit", "skills": "./more" }\n' },
  fail: { '.claude-plugin/plugin.json': '{ "name": "kit", "skills": "more" }\n' },
};
