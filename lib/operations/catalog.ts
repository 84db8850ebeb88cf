import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { type PlannedFile, writeAuthorFiles } from '../apply/author-files.ts';
import { readIfPresent, realPath } from '../core/disk.ts';
import type { Environment } from '../core/environment.ts';
import { RegistryError } from '../core/errors.ts';
import { isInside, upwards } from '../core/paths.ts';
import type { AuthoringOutput } from '../generated/output/authoring.ts';
import { catalogPages, rewriteTables } from '../items/catalog-table.ts';
import type { Catalogue } from '../items/catalogue.ts';
import { readCatalogue } from '../sources/read-catalogue.ts';
import { SETTINGS_FILE } from '../sources/source-json.ts';

export interface CatalogOptions {
  /** The registry. Unless given, the nearest folder with a `registry.source.json`. */
  dir?: string | undefined;
  dryRun?: boolean | undefined;
}

export function hasSettings(folder: string): boolean {
  return fs.existsSync(path.join(folder, SETTINGS_FILE));
}

/** The folder named, else the nearest registry, else here. */
export function registryRoot({ cwd }: Environment, dir?: string): string {
  return dir === undefined ? ([...upwards(cwd)].find(hasSettings) ?? cwd) : path.resolve(cwd, dir);
}

function readPage(root: string, page: string): string {
  const file = path.join(root, page);
  const refuse = (message: string, hint: string): RegistryError =>
    new RegistryError('bad-catalog', message, { file: page, hint });
  const otherwise = `or take it out of "catalog" in ${SETTINGS_FILE}.`;
  if (!isInside(realPath(root), realPath(file)))
    throw refuse('it is a link that leaves the registry', `Move it in, ${otherwise}`);
  const bytes = readIfPresent(file);
  if (!bytes) throw refuse('this catalogue page is not there', `Create it, ${otherwise}`);
  if (!isUtf8(bytes)) throw refuse('it is not UTF-8', 'Save it as UTF-8.');
  return bytes.toString();
}

/** Each catalogue page, as it should be for these items. */
export function planPages(root: string, { settings, items }: Pick<Catalogue, 'settings' | 'items'>): PlannedFile[] {
  return catalogPages(settings).map((page) => {
    const old = readPage(root, page);
    const text = rewriteTables(old, page, items);
    return { action: text === old ? 'keep' : 'update', path: page, text };
  });
}

/** Rewrites the tables between the markers of the pages that `registry.source.json` names under `catalog`. */
export function catalog(environment: Environment, { dir, dryRun }: CatalogOptions = {}): AuthoringOutput {
  const root = registryRoot(environment, dir);
  const pages = hasSettings(root) ? planPages(root, readCatalogue(root)) : [];
  if (pages.length > 0) return writeAuthorFiles(root, pages, dryRun);
  throw new RegistryError('no-catalog', `${root} declares no catalogue page`, {
    hint: hasSettings(root) ? `Add "catalog": "README.md" to ${SETTINGS_FILE}.` : 'Run `registry init` there first.',
  });
}
