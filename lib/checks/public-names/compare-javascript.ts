import path from 'node:path';
import { isMap } from '../../core/is-map.ts';
import { parseOrNothing } from '../../core/json.ts';
import { groupBy } from '../../core/lists.ts';
import type { Change, ChangedFile } from '../change.ts';
import { isShipped } from '../file-roles.ts';
import { compareMembers } from './compare-names.ts';
import { asDoubts, type Differences, joinDifferences, noDifferences, type PublicName } from './names.ts';
import { JavaScriptModules } from './read-javascript.ts';
import { mayLoseExports } from './wrapped-exports.ts';
import { flowsIn } from './written-types.ts';

interface Package {
  private?: boolean;
  type?: unknown;
  exports?: unknown;
  main?: unknown;
  module?: unknown;
  types?: unknown;
  typings?: unknown;
}

/** The source files behind each path that a package can be imported by. None, where they cannot be found. */
type Entries = Map<string, string[]>;

const CODE = /\.[cm]?[jt]sx?$/;
const BUILT = /^(?:\.\/)?(?:(?:dist|distribution|build|lib|out|esm?|cjs|types)\/)+/;
const NOTHING: PublicName = { members: new Map() };

function targetsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(targetsIn) : [];
}

function subpathsOf({ exports, main, module, types, typings }: Package): [subpath: string, targets: string[]][] {
  if (isMap(exports) && Object.keys(exports).some((key) => key.startsWith('.'))) {
    return Object.entries(exports).flatMap(([subpath, value]) =>
      value ? [[subpath, targetsIn([value, subpath === '.' && [types, typings]])]] : [],
    );
  }
  return [['.', targetsIn([exports ?? [main, module], types, typings])]];
}

/** A target is often built, and not in git. Its source then has the same name under `src`. */
function sourceOf(target: string, folder: string, modules: JavaScriptModules): string | undefined {
  const inner = target.replace(BUILT, '');
  const built = inner === target ? [] : ['src', 'source', 'lib', '.'].map((sources) => `${sources}/${inner}`);
  return [...built.slice(0, 2), target, ...built.slice(2)]
    .map((name) => modules.find(path.posix.join(folder, name)))
    .find(Boolean);
}

/** What the `*` of a subpath can stand for. */
function starsOf(target: string, folder: string, { files }: JavaScriptModules): string[] {
  const [start = ''] = target.split('*');
  const prefixes = [start.replace(BUILT, 'src/'), start].map((each) =>
    path.posix.join(folder, `${each}*`).slice(0, -1),
  );
  return [...files].flatMap((file) => {
    const prefix = CODE.test(file) && isShipped(file) ? prefixes.find((each) => file.startsWith(each)) : undefined;
    return prefix === undefined ? [] : file.slice(prefix.length).replace(/(\.d)?\.\w+$/, '');
  });
}

function entriesOf(manifest: string, modules: JavaScriptModules): Entries {
  const folder = path.posix.dirname(manifest);
  const fields = parseOrNothing<Package>(modules.read(manifest));
  const entries: Entries = new Map();
  for (const [subpath, targets] of fields ? subpathsOf(fields) : []) {
    const stars = subpath.includes('*') ? targets.flatMap((target) => starsOf(target, folder, modules)) : [''];
    for (const star of stars) {
      const named = targets.length > 0 ? targets.map((target) => target.replace('*', star)) : ['index.js'];
      const code = named.filter((target) => !/\.(json|css)$/.test(target));
      const sources = code.flatMap((target) => sourceOf(target, folder, modules) ?? []);
      // TypeScript takes the declarations that lie beside a file, although nothing names them.
      const beside = sources.map((file) => file.replace(/\.([cm]?)js$/, '.d.$1ts'));
      const files = [...sources, ...beside.filter((file) => modules.files.has(file))];
      if (code.length > 0 && files.length + targets.length > 0)
        entries.set(subpath.replace('*', star), [...new Set(files)]);
    }
  }
  return entries;
}

/** Whether a package offers any of its code as CommonJS. */
function canBeRequired({ type, exports, main }: Package = {}): boolean {
  const targets = targetsIn(exports ?? main ?? 'index.js').filter((target) =>
    /\.[cm]?js$|^[^.]*$/.test(target.replace('./', '')),
  );
  const isCommonJs = (target: string): boolean =>
    target.endsWith('.cjs') || (type !== 'module' && !target.endsWith('.mjs'));
  return JSON.stringify(exports ?? '').includes('"require"') || targets.some(isCommonJs);
}

class Comparison {
  readonly #before: JavaScriptModules;
  readonly #after: JavaScriptModules;

  constructor(change: Change) {
    this.#before = new JavaScriptModules(change, 'base');
    this.#after = new JavaScriptModules(change, 'change');
  }

  /** The package.json that a file of the base belongs to. One that only sets the type of a folder is passed over. */
  manifestOf(file: string): string {
    const folder = path.posix.dirname(file);
    const manifest = path.posix.join(folder, 'package.json');
    return folder === '.' || this.#before.read(manifest).includes('"name"') ? manifest : this.manifestOf(folder);
  }

  ofPackage(manifest: string, files: ChangedFile[]): Differences {
    const [before, after] = [entriesOf(manifest, this.#before), entriesOf(manifest, this.#after)];
    const parts = [...before].map(([subpath, sources]) => {
      const now = after.get(subpath);
      if (!now) return { ...noDifferences(), breaks: [`${manifest}: the entry "${subpath}" is removed`] };
      const isTypes = (file: string): boolean => /\.d\.\w+$/.test(file);
      const successorOf = (file: string): string | undefined =>
        now.includes(file) ? file : (now.find((each) => isTypes(each) === isTypes(file)) ?? now[0]);
      return joinDifferences(sources.map((file) => this.#ofModule(file, successorOf(file))));
    });
    // Without a readable entry, any module may be one that callers import.
    const isRead = (file: string): boolean => !this.#before.exportsOf(file).open;
    if (before.size === 0 || ![...before.values()].every((sources) => sources.length > 0 && sources.every(isRead))) {
      parts.push(...files.map((file) => asDoubts(this.#ofFile(file))));
    }
    const [old, now] = [this.#before, this.#after].map((side) => parseOrNothing<Package>(side.read(manifest)));
    if (before.size > 0 && now?.type === 'module' && canBeRequired(old) && !canBeRequired(now)) {
      parts.push({ ...noDifferences(), breaks: [`${manifest}: it no longer offers CommonJS to require()`] });
    }
    const found = joinDifferences(parts);
    return old?.private ? asDoubts(found) : found;
  }

  #ofModule(file: string, successor: string | undefined): Differences {
    const before = this.#before.exportsOf(file);
    return compareMembers(`${file}: `, before, this.#after.exportsOf(successor), { flows: flowsIn(before) });
  }

  #ofFile({ base, change }: ChangedFile): Differences {
    if (!base || !CODE.test(base.path)) return noDifferences();
    const before = this.#before.exportsOf(base.path);
    if (before.open && !before.members?.size) {
      const mayLose = mayLoseExports(this.#before.read(base.path), this.#after.read(base.path));
      return { ...noDifferences(), doubts: mayLose ? [`${base.path}: its exports cannot be read`] : [] };
    }
    const successor = change && this.#after.find(base.path);
    const after = successor ? this.#after.exportsOf(successor) : NOTHING;
    return compareMembers(`${base.path}: `, before, after, { flows: flowsIn(before) });
  }
}

/** Compares what each package with one of these changed files exports. */
export function compareJavaScript(change: Change, files: ChangedFile[]): Differences {
  const comparison = new Comparison(change);
  const packages = groupBy(files, (file) => comparison.manifestOf(file.base?.path ?? file.path));
  return joinDifferences([...packages].map(([manifest, own]) => comparison.ofPackage(manifest, own)));
}
