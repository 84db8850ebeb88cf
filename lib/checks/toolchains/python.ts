import fs from 'node:fs';
import path from 'node:path';
import { readIfPresent } from '../../core/disk.ts';
import { pytestFolders } from './pytest-folders.ts';
import { type Commands, type Project, pathsIn } from './toolchain.ts';
import { unittestCommand } from './unittest.ts';

const MARKERS = ['pyproject.toml', 'requirements.txt', 'setup.py', 'setup.cfg', 'pytest.ini', 'tox.ini', 'conftest.py'];

export const PYTHON_MANIFESTS = ['pyproject.toml', 'setup.cfg', 'setup.py'];
const PROGRAM_FOLDERS = ['bin', 'Scripts'];
const TEST_FILE = /^test_.*\.py$|_test\.py$/;
/** pytest does not look for a suite that is one file with no more of a name than this. */
const LONE_SUITES = ['test.py', 'tests.py', 'tests/tests.py', 'test/test.py', 'tests/test.py'];
const SUITE_FOLDERS = ['tests', 'test'];
/** A folder that may be `src` or a package. The tests in the others are not the project's own suite. */
const CODE_FOLDER = /^(?!(?:venv|examples?|docs?|build|tests?)$)(?:src\/)?\w+$/;

const HOLDS_A_SUITE = /^class \w+\([\w.]*TestCase\):[\s\S]*?^ +def test/m;
/** As setuptools and Poetry are told. */
const DECLARES_SRC =
  /package[-_]dir\s{0,9}=\s{0,20}\{?\s{0,9}(?:["']{2} ?)?[:=] ?["']?src\b|\b(?:where|from) ?= ?\[?["']?src\b/;

/** The folder of programs of the project's own virtual environment. */
export function virtualEnvironmentIn(folder: string): string | undefined {
  const places = ['.venv', 'venv'].flatMap((name) => PROGRAM_FOLDERS.map((bin) => path.join(folder, name, bin)));
  return places.find((place) => fs.existsSync(place));
}

/** Whether a project's package lies under `src`, where its tests would otherwise import a stale install or none. */
export function keepsItsPackageInSrc(folder: string): boolean {
  const manifests = PYTHON_MANIFESTS.map((file) => readIfPresent(path.join(folder, file)) ?? '').join('\n');
  const names = manifests.match(/(?<=^[ \t]{0,8}name ?= ?["']?)\w[\w-]*/gm) ?? [];
  const modules = names.map((name) => path.join(folder, 'src', name.toLowerCase().replaceAll('-', '_')));
  const isThere = (module: string): boolean => [`${module}.py`, path.join(module, '__init__.py')].some(fs.existsSync);
  return modules.some(isThere) || DECLARES_SRC.test(manifests);
}

function lintOf(project: Project): string | undefined {
  const prefersFlake8 =
    project.has('.flake8') || /^\[flake8\]/m.test(project.read('setup.cfg') + project.read('tox.ini'));
  if (project.hasProgram('ruff') && !prefersFlake8) return 'ruff check --no-fix --no-cache --output-format concise .';
  return project.hasProgram('flake8') ? 'flake8 --extend-exclude .venv,venv .' : undefined;
}

/** The folder of programs of the active virtual environment, if that sees the system's packages too. */
function sharingEnvironmentOf({ activeEnvironment, read, has }: Project): string | undefined {
  if (!activeEnvironment) return undefined;
  const shares = /^include-system-site-packages ?= ?true/im.test(read(path.join(activeEnvironment, 'pyvenv.cfg')));
  return shares ? PROGRAM_FOLDERS.map((bin) => path.join(activeEnvironment, bin)).find(has) : undefined;
}

/** An environment that takes pytest from the system has no program of that name, and the system's would not see its packages. */
function pytestOf(project: Project): string {
  const programs = virtualEnvironmentIn(project.folder) ?? sharingEnvironmentOf(project);
  if (!programs) return project.hasProgram('pytest') ? 'pytest' : 'python3 -m pytest';
  return project.list(programs).some((name) => /^pytest(\.exe)?$/.test(name)) ? 'pytest' : 'python -m pytest';
}

function hasUsualName(file: string): boolean {
  return TEST_FILE.test(path.posix.basename(file));
}

/** The files of tests that lie beside the code, in `src` or in a package, where none of them has a usual name. */
function testsBesideCode(project: Project): string[] {
  const homes = ['.', 'src'].flatMap((folder) => pathsIn(project, folder)).filter((folder) => CODE_FOLDER.test(folder));
  return homes.flatMap((home) => {
    const files = SUITE_FOLDERS.flatMap((name) => [`${home}/${name}.py`, ...pathsIn(project, `${home}/${name}`)]);
    const deeper = files.flatMap((folder) => pathsIn(project, folder));
    // Beside files that have the usual names, another that holds a `TestCase` is their base class.
    return [...files, ...deeper].some(hasUsualName) ? [] : files;
  });
}

/** The suites that pytest would not find by their names. unittest is given its files, so they may be called anything. */
function oddlyNamedSuites(project: Project): string[] {
  const files = [...SUITE_FOLDERS.flatMap((folder) => pathsIn(project, folder)), ...testsBesideCode(project)];
  return files.filter((file) => /\/[a-z]\w*\.py$/i.test(file) && HOLDS_A_SUITE.test(project.read(file)));
}

/** The options that make pytest collect a project none of whose test files has a usual name. */
function collectingOptions(project: Project): string {
  const naming = (files: string[]): string => ` -o python_files="test_*.py *_test.py ${files.join(' ')}"`;
  if (LONE_SUITES.some((file) => project.has(file))) return naming(['test.py', 'tests.py']);
  const suites = oddlyNamedSuites(project);
  // These were written for unittest, which does not take a helper such as `testfile` for a test.
  return suites.length > 0 ? `${naming(suites)} -o python_functions="test_* test[A-Z]*"` : '';
}

export function pythonToolchain(project: Project): Commands | undefined {
  const testFiles = ['.', ...SUITE_FOLDERS].flatMap((folder) => pathsIn(project, folder)).filter(hasUsualName);
  const hasTestFiles = testFiles.length > 0;
  if (!hasTestFiles && !MARKERS.some((file) => project.has(file))) return undefined;
  const settings = [...MARKERS, 'requirements-dev.txt'].map((file) => project.read(file));
  const usesPytest = project.has('conftest.py') || settings.some((text) => text.includes('pytest'));
  if (project.has('manage.py') && !usesPytest) return { test: 'python3 manage.py test', lint: lintOf(project) };
  const unittest = usesPytest ? undefined : unittestCommand(project);
  if (unittest) return { test: unittest, lint: lintOf(project) };
  const isNamed = settings.some((text) => text.includes('python_files'));
  // A script such as `test_memory.py` has the name of a suite, and no test.
  const hasSuite = testFiles.some((file) => /\bdef test|\bTest|\bpytest\b/.test(project.read(file)));
  const options = hasSuite || isNamed ? '' : collectingOptions(project);
  const test = [pytestOf(project) + options, ...pytestFolders(project, settings.join('\n'))].join(' ');
  const coverageReport = path.join(project.reports, 'coverage.xml');
  return {
    test,
    testIsGuess: !hasTestFiles && !usesPytest,
    lint: lintOf(project),
    coverage: `${test} --cov=. --cov-report="xml:${coverageReport}"`,
    coverageReport,
    coverageRunsTests: true,
  };
}
