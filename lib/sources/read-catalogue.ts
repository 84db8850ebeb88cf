import fs from 'node:fs';
import path from 'node:path';
import { compareText } from '../core/text.ts';
import type { Catalogue, Skipped } from '../items/catalogue.ts';
import { isMarkdown } from './file-roles.ts';
import { addAgent, addCommand, addSkill } from './foreign-item.ts';
import { ForeignLayout } from './foreign-layout.ts';
import { hasNativeShape, readNative } from './native-layout.ts';
import { inOrderOfPreference } from './preference.ts';
import { Shelf } from './shelf.ts';
import { readSettings, SETTINGS_FILE } from './source-json.ts';
import { Tree } from './tree.ts';

function sortedOnce(skipped: readonly Skipped[]): Skipped[] {
  const once = new Map(skipped.map((entry) => [`${entry.path}\0${entry.reason}`, entry]));
  return [...once.values()].sort((a, b) => compareText(a.path, b.path));
}

function toCatalogue(
  { items, skipped }: Shelf,
  native: boolean = false,
  settings: Catalogue['settings'] = {},
): Catalogue {
  return { native, settings, items: inOrderOfPreference(items), skipped: sortedOnce(skipped) };
}

/** A source that is one file. Paths are relative to the folder that holds it. */
function readOneFile(file: string, touched?: Set<string>, boundary?: string): Catalogue {
  const shelf = new Shelf(new Tree(path.dirname(file), touched, boundary));
  const { root } = shelf.tree;
  const entry = shelf.tree.find(root, path.basename(file));
  if (!entry || !isMarkdown(entry)) shelf.skip(path.basename(file), 'it is not a Markdown file');
  else if (entry.name === 'SKILL.md') addSkill(shelf, root, entry);
  else if (root.name === 'commands') addCommand(shelf, entry, []);
  else addAgent(shelf, root, entry, 'agents');
  return toCatalogue(shelf);
}

/**
 * What a folder, or a single Markdown file, offers. Each path that is listed or read is added to `touched`.
 * Links may lead anywhere inside `boundary`, such as the repository that the folder is part of.
 * A fault in one item is reported under `skipped`; only a fault of the whole source is thrown.
 */
export function readCatalogue(folder: string, touched?: Set<string>, boundary: string = folder): Catalogue {
  if (!fs.statSync(folder).isDirectory()) {
    return boundary === folder
      ? readOneFile(fs.realpathSync.native(folder), touched)
      : readOneFile(folder, touched, boundary);
  }
  const tree = new Tree(folder, touched, boundary);
  const shelf = new Shelf(tree);
  const settingsFile = tree.find(tree.root, SETTINGS_FILE);
  const native = settingsFile !== undefined || hasNativeShape(tree);
  if (native) readNative(shelf);
  else new ForeignLayout(shelf).readAll();
  return toCatalogue(shelf, native, settingsFile && readSettings(tree, settingsFile));
}
