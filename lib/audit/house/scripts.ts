import path from 'node:path';
import { hasShebang } from '../../core/text.ts';
import type { Item, ItemFile } from '../../items/item.ts';
import type { Origin } from '../rule.ts';

const SOURCE_FILE = /\.(?:py|sh|bash|[cm]?[jt]s)$/;
const TEST_FILE = /(?:^|\/)(?:tests?\/|__tests__\/|test[_-]|conftest\.)|[._-](?:test|spec)\.\w+$|\.bats$/;
const IMPORT = /^(?:import|from|source|\.) .{0,200}|\b(?:require\(|from )['"]\..{0,100}/gm;

function stemOf(file: string): string {
  return path.posix.parse(file).name;
}

/** The programs in `scripts/`. A module that one of them imports is no program, unless it says so with `#!`. */
export function scriptsOf({ files }: Item): ItemFile[] {
  const sources = files.filter(
    ({ path: file }) => file.startsWith('scripts/') && SOURCE_FILE.test(file) && !TEST_FILE.test(file),
  );
  const unmarked = new Set(sources.filter((file) => !hasShebang(file.read())));
  if (unmarked.size === 0) return sources;
  const imports = sources.flatMap((file) => file.read().toString().match(IMPORT) ?? []);
  const imported = new Set(imports.flatMap((line) => line.match(/[\w-]+/g) ?? []));
  const isModule = (file: string): boolean => /^scripts\/(?:_|[^/]*\/)/.test(file) || imported.has(stemOf(file));
  return sources.filter((file) => !(unmarked.has(file) && isModule(file.path)));
}

const TESTS = new WeakMap<Origin, string[]>();

/** The path and text of each test that a registry or a plugin keeps beside its items. */
function sharedTests(origin: Origin): string[] {
  const tests =
    TESTS.get(origin) ??
    ['test', 'tests'].flatMap((folder) =>
      origin
        .list(folder)
        .filter((file) => SOURCE_FILE.test(file) || file.endsWith('.bats'))
        .map((file) => `${file}\n${origin.read(`${folder}/${file}`) ?? ''}`),
    );
  TESTS.set(origin, tests);
  return tests;
}

/**
 * Whether a script has no test in a place where its test would be: in the skill, or in `test/` of the tree around it.
 * A build's output is tested where it is built, so one that names its source is asked only in a tree that holds it.
 */
export function lacksTest(script: ItemFile, item: Item, origin: Origin | undefined): boolean {
  const builtFrom = /\b(?:Built|Generated) from (\S{1,200}\w)/.exec(script.read().toString('utf8', 0, 400))?.[1];
  if (!origin || (builtFrom !== undefined && !origin.exists(builtFrom))) return false;
  const stem = stemOf(script.path);
  const namesScript = (test: string): boolean => test.includes(stem) || test.includes(stem.replaceAll('-', '_'));
  const own = item.files.filter((file) => TEST_FILE.test(file.path));
  if (own.some((file) => namesScript(file.path) || namesScript(file.read().toString()))) return false;
  const base = path.posix.basename(script.path);
  return !sharedTests(origin).some((test) => test.includes(base) || (test.includes(item.name) && namesScript(test)));
}
