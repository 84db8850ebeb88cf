import { parseOrNothing } from '../core/json.ts';
import { remembered, rememberedFor } from '../core/remembered.ts';
import type { Change, Side } from './change.ts';
import { isShipped, languageOf } from './file-roles.ts';

/** Where a project keeps the programs that build, test and release it. */
const TOOLING = /^(scripts?|tools|tasks|bin|build|support|ci|fuzz(?:ing)?|profiling)(?:\/|\.(?:py|[cm]?[jt]s)$)/;
const PYTHON_MANIFESTS = ['pyproject.toml', 'setup.cfg', 'setup.py'];
const PYTHON_PACKAGE = /^(?:src\/)?\w+\/__init__\.py$/;
const SIDES: Side[] = ['base', 'change'];

/** A package that lists what it publishes, and names the folder nowhere in that list or among its entry points. */
function isLeftOutOfNpm(folder: string, side: Side, change: Change): boolean {
  const { files, bin, main, exports } = Object(parseOrNothing(change.read(side, 'package.json')));
  const published = JSON.stringify([files, bin, main, exports]);
  return Boolean(files) && !new RegExp(`["/]${folder}\\b|"[./]*\\*`).test(published);
}

/** A Python library is built from its packages. Another folder ships only as a command, or as a package of its own. */
function isLeftOutOfWheel(folder: string, manifests: string, paths: Set<string>): boolean {
  const isListed = new RegExp(
    `(?:scripts?|script-files|py[-_]modules|packages)[\\]"']? ?[=:\\n][^=]{0,300}\\b${folder}\\b|\\b${folder}[\\w.]*:\\w`,
  );
  if (folder === 'bin' || paths.has(`${folder}/__init__.py`) || isListed.test(manifests)) return false;
  return [...paths].some((file) => PYTHON_PACKAGE.test(file) && isShipped(file));
}

/** Whether the project builds a package, and none that it builds holds the folder. */
function isLeftOut(folder: string, side: Side, change: Change): boolean {
  const paths = change.pathsOn(side);
  const manifests = PYTHON_MANIFESTS.map((file) => change.read(side, file) ?? '').join('\n');
  const buildsAWheel = paths.has('setup.py') || /^\[build-system\]/m.test(manifests);
  const answers = [
    paths.has('package.json') ? isLeftOutOfNpm(folder, side, change) : [],
    buildsAWheel ? isLeftOutOfWheel(folder, manifests, paths) : [],
  ].flat();
  return answers.length > 0 && !answers.includes(false);
}

/** A bundler or a compiler takes in whatever the published code imports, wherever that lies. */
function isImported(folder: string, change: Change): boolean {
  const imports = `["'](\\.\\.?/)+${folder}["'/.]|^ *(from|import) ${folder}[. ]|^ *import ${folder}$`;
  return change
    .filesWith('change', ['-IE', imports])
    .some((file) => languageOf(file) && isShipped(file) && !TOOLING.test(file));
}

const toolingOf = rememberedFor((change: Change) =>
  remembered((folder) => SIDES.every((side) => isLeftOut(folder, side, change)) && !isImported(folder, change)),
);

/** Whether a file is among the tools of a package that does not publish it, on either side of the change. */
export function isTooling(file: string, change: Change): boolean {
  const folder = TOOLING.exec(file)?.[1];
  return folder !== undefined && toolingOf(change)(folder);
}
