import { parseOrNothing } from '../core/json.ts';
import { remembered, rememberedFor } from '../core/remembered.ts';
import type { Change, Side } from './change.ts';
import { isShipped, languageOf } from './file-roles.ts';
import { PYTHON_MANIFESTS } from './toolchains/python.ts';

/** Where a project keeps the programs that build, test and release it. */
const TOOLING = /^(scripts?|tools|tasks|bin|build|support|ci|fuzz(?:ing)?|profiling)(?:\/|\.(?:py|[cm]?[jt]s)$)/;
const PYTHON_PACKAGE = /^(?:src\/)?\w+\/__init__\.py$/;
const SIDES: Side[] = ['base', 'change'];

/** A package lists what it publishes, and names the folder nowhere. Its command may be built from `bin` into another folder. */
function isLeftOutOfNpm(folder: string, manifest: string | undefined): boolean {
  const { files, bin, main, exports } = Object(parseOrNothing(manifest));
  const published = JSON.stringify([files, bin, main, exports]);
  return Boolean(files) && !(bin && folder === 'bin') && !new RegExp(`["/]${folder}\\b|"[./]*\\*`).test(published);
}

/** A library is built from its packages, and from what its manifest names. An application, which has no classifiers, may run any file. */
function isLeftOutOfWheel(folder: string, manifests: string, paths: Set<string>): boolean {
  const isLibrary = /\bclassifiers\b/.test(manifests);
  const isNamed = new RegExp(`["'\\s=/]${folder}\\b(?! ?=)`).test(manifests);
  if (!isLibrary || isNamed || folder === 'bin' || paths.has(`${folder}/__init__.py`)) return false;
  return [...paths].some((file) => PYTHON_PACKAGE.test(file) && isShipped(file));
}

/** Whether the project builds a package, and none that it builds holds the folder. */
function isLeftOutOn(side: Side, folder: string, change: Change): boolean {
  const paths = change.pathsOn(side);
  const manifests = PYTHON_MANIFESTS.map((file) => change.read(side, file) ?? '').join('\n');
  const buildsAWheel = paths.has('setup.py') || /^\[build-system\]/m.test(manifests);
  const answers = [
    paths.has('package.json') ? isLeftOutOfNpm(folder, change.read(side, 'package.json')) : [],
    buildsAWheel ? isLeftOutOfWheel(folder, manifests, paths) : [],
  ].flat();
  return answers.length > 0 && !answers.includes(false);
}

/** The folder of tools that a file is in, if the manifests leave that out on both sides. */
function unpublishedFolderOf(file: string, change: Change): string | undefined {
  const folder = TOOLING.exec(file)?.[1];
  return folder && leftOutOf(change)(folder) ? folder : undefined;
}

const leftOutOf = rememberedFor((change: Change) =>
  remembered((folder) => SIDES.every((side) => isLeftOutOn(side, folder, change))),
);

/** A bundler or a compiler takes in whatever the published code imports, by a relative path or by an alias. */
const importedIn = rememberedFor((change: Change) =>
  remembered((folder): boolean => {
    const imports = `["']([^"' ]*[/#@~]${folder}["'/.]|${folder}/)|^ *(from|import) ${folder}([. ]|$)`;
    const importers = change.filesWith('change', ['-IE', imports]);
    return importers.some((file) => languageOf(file) && isShipped(file) && !unpublishedFolderOf(file, change));
  }),
);

/** Whether a file is among the tools of a package that neither publishes nor imports it. */
export function isTooling(file: string, change: Change): boolean {
  const folder = unpublishedFolderOf(file, change);
  return folder !== undefined && !importedIn(change)(folder);
}
