import path from 'node:path';

/** A `test` is anything that only tests use: fixtures, snapshots and the runner's configuration too. */
export type FileRole = 'test' | 'source' | 'document' | 'other';

const TEST_PATHS = [
  /(^|\/)(tests?|e2e|testdata|_{1,2}tests?_{0,2}|__mocks__|__snapshots__|__fixtures__)\//,
  /^(fixtures\/|testing\/(data|fixtures|resources)\/|cypress\/|specs?\/.+\.(?:[cm]?[jt]sx?|py|rb)$)/,
  /[._-](test|spec|test-d|tst)\.(?:[cm]?[jt]sx?|py|go|rb|rs|exs|dart)$/,
  /(^|\/)(tests?|conftest|test[_-][^/]*)\.(?:[cm]?[jt]s|py|rs|sh)$/,
  // Deeper in the tree, a folder or a file of data with such a name may well ship.
  /^(test[_-]?(cases|data|files|fixtures|helpers|suite)|(unit|integration|functional|browser)[_-]tests)\//,
  /^(test[_.-][\w.-]+|test(cases|data|s)?|fixtures)\.(json[c5l]?|ya?ml|csv|xml)$/,
  /(^|\/)((jest|vitest)\.(config|setup|workspace)\.\w+|\.mocharc\.\w+|pytest\.ini)$/,
];

/** Node's runner takes `test-x.js` for a test, but under `src` or `lib` it is as often code that is about tests. */
const MAY_BE_SOURCE = /(^|\/)(src|lib)\/(.+\/)?test[_-](?!util|helper|setup|support|data|fixture)[^/]*\.[cm]?[jt]s$/;
const USES_A_RUNNER =
  /(?:from|require\() ?['"](?:(?:node:)?(?:test|assert)|vitest|chai|ava|tape?|@jest|@testing-library)['"/]|^[ \t]*(?:describe|it|test)[.(]/m;

/** A suite may lie outside the usual places, as `unit/basictests.js` does. */
const MAY_BE_TEST = /^(?!(?:.*\/)?(?:src|lib|source)\/).*(?:test|spec|unit).*\.[cm]?[jt]s$/i;
const DECLARES_A_SUITE = /^(?:describe|suite|test|it)\(['"`]/m;

const DOCUMENT = /\.(md|markdown|rst|adoc)$|(^|\/)(LICEN[CS]E|NOTICE|AUTHORS)$/i;

/** What is there for the project's own people: its tools' settings, manifests, examples and manual. */
const UPKEEP_PATHS = [
  /(^|\/)\.[^/]/,
  /^(docs?|examples?|demos?|playground|bench(marks?)?|(docs-)?website|newsfragments|releasenotes|changelog\.d)\/(?!.*(openapi|swagger))/,
  DOCUMENT,
  /(^|\/)(LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGE(S|LOG)|HISTORY|NEWS|README|CODEOWNERS)(\.txt)?$/i,
  /^(TODO|NOTES|THANKS|CREDITS|INSTALL|CONTRIBUTING|MAINTAINERS|SECURITY|ROADMAP|RELEASING)(\.txt)?$/,
  /(^|\/)(package(-lock)?\.json|pnpm-[\w-]+\.yaml|[\w-]+\.lockb?|go\.(mod|sum)|(Cargo|pyproject|ruff)\.toml|requirements([\w-]*|\/.+)\.(txt|in))$/,
  /(^|\/)(([jt]sconfig[\w.]*|biome|renovate)\.json[c5]?|(?!tailwind|app)[\w-]+\.config\.[cm]?[jt]s|(tox|mypy)\.ini|(codecov|mkdocs)\.ya?ml)$/,
  /^((bower|component|deno|jsr|typedoc|jsdoc|tslint|release-please-config|tsconfig-[\w-]+|babel[\w.-]*)\.jsonc?|(appveyor|azure-pipelines|tea)\.ya?ml|zensical\.\w+|(tox|poetry|mise|uv|hatch)\.toml)$/,
  /^(Pipfile(\.lock)?|sonar-project\.properties|pylintrc|flake8\.ini|MANIFEST|CITATION\.cff|(dev|test)[._-]requirements\.(txt|in)|LICENSE-\w+|MIT-LICENSE(\.txt)?)$|(^|\/)(py\.typed|PKGBUILD)$/,
  /\.bench\.[cm]?[jt]sx?$|^(bench(marks?)?|examples?|demo)\.[cm]?[jt]s$/,
  /(^|\/)(setup\.(py|cfg)|noxfile\.py|MANIFEST\.in|[Mm]akefile|justfile)$/,
  /^((hatch_build|pdm_build|versioneer|ez_setup|fabfile|dodo)\.py|([Gg]runtfile|[Gg]ulpfile|karma\.conf)\.[cm]?[jt]s)$/,
];

const LANGUAGES: Record<string, string> = {
  javascript: 'js jsx cjs mjs ts tsx cts mts vue svelte',
  python: 'py',
  go: 'go',
  rust: 'rs',
  ruby: 'rb',
  php: 'php',
  jvm: 'java kt scala',
  dotnet: 'cs fs',
  c: 'c cc cpp',
  swift: 'swift',
};

/** A command such as `bin/tool` has no extension, and names its language in its first line. */
const SHEBANG = /^#!.{0,200}\b(?:python[\d.]*|node)\b/;

export function languageOf(file: string): string | undefined {
  const extension = path.posix.extname(file).slice(1);
  return Object.keys(LANGUAGES).find((language) => LANGUAGES[language]?.split(' ').includes(extension));
}

export function isTestPath(file: string): boolean {
  return TEST_PATHS.some((pattern) => pattern.test(file));
}

/** Whether a file is a test that a type checker decides. */
export function isTypeTest(file: string, text: string = ''): boolean {
  const assertsTypes = /\b(expect(Type|TypeOf|Error|Assignable)|assertType)\b|@ts-expect-error/.test(text);
  return isTestPath(file) && (assertsTypes || /\b(types?|typings|typescript|test-d|tst)\b.*\.?[cm]?tsx?$/.test(file));
}

export function isUpkeep(file: string): boolean {
  return UPKEEP_PATHS.some((pattern) => pattern.test(file));
}

/** Whether a build writes a file, which a project may still commit. */
export function isBuilt(file: string): boolean {
  return /^dist\/|\.min\.js$/.test(file);
}

/** Whether a file is part of what the project's users run. */
export function isShipped(file: string): boolean {
  return !isTestPath(file) && !isUpkeep(file);
}

function isTest(file: string, read: () => string): boolean {
  const byNameAlone = MAY_BE_SOURCE.test(file) && TEST_PATHS.filter((pattern) => pattern.test(file)).length === 1;
  if (byNameAlone) return USES_A_RUNNER.test(read());
  return isTestPath(file) || (MAY_BE_TEST.test(file) && DECLARES_A_SUITE.test(read()));
}

/**
 * `paths` are a file's names after and before the change, and `read` gives its text on both sides. `tests`, if given,
 * replaces the usual naming conventions.
 */
export function roleOf(paths: [after: string, before: string], read: () => string, tests?: Set<string>): FileRole {
  if (paths.some((file) => tests?.has(file) ?? isTest(file, read))) return 'test';
  if (languageOf(paths[0]) || (!path.posix.extname(paths[0]) && SHEBANG.test(read().trimStart()))) return 'source';
  return DOCUMENT.test(paths[0]) ? 'document' : 'other';
}

/** Rust keeps unit tests in the file that they test, in a module that rustfmt closes in the first column. */
export function splitInlineTests(text: string): { code: string; tests: string } {
  const start = text.search(/^#\[cfg\(test\)\]\n(?:pub )?mod \w+ \{$/m);
  if (start === -1) return { code: text, tests: '' };
  const close = text.indexOf('\n}\n', start);
  const end = close === -1 ? text.length : close + 3;
  return { code: text.slice(0, start) + text.slice(end), tests: text.slice(start, end) };
}
