import { isMap } from '../../../core/is-map.ts';
import { firstFew } from '../../../core/shorten.ts';
import type { Item } from '../../../items/item.ts';
import { type ManifestFault, manifestFaultOf, settingFaultOf } from '../../../items/plugin/check-manifest.ts';
import { type PluginManifest, PROMPT_KEYS, pathsOf } from '../../../items/plugin/find-parts.ts';
import { isOffered, marketplaceFaults } from '../../marketplace-faults.ts';
import type { Context, Examples, Problem, Rule, SetProblem } from '../../rule.ts';
import { placeIn, type SettingsFile, settingsFilesOf } from '../../settings-files.ts';

const MANIFEST = /^\.claude-plugin\/plugin\.json$/;
const MARKETPLACE = /^\.claude-plugin\/marketplace\.json$/;
const OUTCOME = 'so the client loads no part of the plugin';

function refusal({ key, message, hint }: ManifestFault): Problem {
  return { issue: `"${key}" ${message}, ${OUTCOME}`, fix: hint };
}

/** The client refuses to install a plugin with a space in its name. */
function nameFaultOf({ name }: PluginManifest): ManifestFault | undefined {
  const hasSpace = typeof name === 'string' && name.includes(' ');
  return hasSpace ? { key: 'name', message: 'has a space', hint: 'Write hyphens for the spaces.' } : undefined;
}

/** The client loads the rest of the plugin without such a part. */
function lostParts(file: SettingsFile, manifest: PluginManifest): SetProblem[] {
  return [...PROMPT_KEYS, 'hooks', 'mcpServers'].flatMap((key): SetProblem[] => {
    const named = pathsOf(manifest, key).filter((place) => place !== '');
    const gone = named.filter((place) => !isOffered(place, file.origin));
    const pages = key === 'skills' ? named.filter((place) => place.endsWith('.md')) : [];
    if (gone.length + pages.length === 0) return [];
    const [places, says, fix] =
      gone.length > 0
        ? [gone, 'the plugin does not have', 'Correct each path, or take it out.']
        : [pages, 'the client refuses, since it wants folders', "Name the folder that holds each skill's SKILL.md."];
    const issue = `"${key}" names ${firstFew(places)}, which ${says}`;
    return [{ ...placeIn(file, [key]), issue, fix, severity: 'medium', cause: `lost parts of ${file.origin.shownAs}` }];
  });
}

function inManifest(file: SettingsFile): SetProblem[] {
  const { data } = file;
  if (!isMap(data)) return [{ ...placeIn(file, []), issue: `The manifest is not a JSON object, ${OUTCOME}` }];
  const fault = manifestFaultOf(data) ?? settingFaultOf(data) ?? nameFaultOf(data);
  return fault ? [{ ...placeIn(file, [fault.key]), ...refusal(fault) }] : lostParts(file, data);
}

function inMarketplace(file: SettingsFile): SetProblem[] {
  return marketplaceFaults(file.data, file.origin).map(({ at, ...problem }) => ({ ...problem, ...placeIn(file, at) }));
}

/** An earlier release may have locked such a plugin, and must still be able to rebuild it, so this does not fail. */
function atTheGate({ document }: Item): Problem[] {
  const fault = settingFaultOf(document.data);
  return fault ? [{ ...refusal(fault), line: document.lineOf(fault.key), severity: 'medium' }] : [];
}

export const rule: Rule = {
  id: 'load/plugin',
  severity: 'high',
  category: 'structure',
  summary:
    "A plugin's manifest that the client refuses, or a marketplace that is not JSON. WARN for a marketplace or an entry that the client cannot use, for an entry whose version is ahead of its manifest's, and for a path in a manifest that leads to no part.",
  reason: 'Nobody can use any agent, skill or hook of the plugin.',
  fix: 'Correct the JSON. The client allows no comments and no trailing commas there.',
  appliesTo: ({ kind }, { atGate }) => atGate && kind === 'plugin',
  check: atTheGate,
  checkAll: (_: readonly Item[], { origins }: Context) =>
    origins.flatMap((origin) => [
      ...settingsFilesOf(origin, MANIFEST).flatMap(inManifest),
      ...settingsFilesOf(origin, MARKETPLACE).flatMap(inMarketplace),
    ]),
};

export const examples: Examples = {
  pass: {
    '.claude-plugin/plugin.json': '{ "name": "kit", "skills": "./more" }\n',
    'more/notes/SKILL.md': '---\nname: notes\ndescription: Use when releasing.\n---\n\nWrite the notes.\n',
  },
  fail: { '.claude-plugin/plugin.json': '{ "name": "kit", "skills": "more" }\n' },
};
