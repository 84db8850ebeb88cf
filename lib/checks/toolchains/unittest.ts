import path from 'node:path';
import { type Project, pathsIn } from './toolchain.ts';

const TASK_FILES = ['tox.ini', 'Makefile', 'makefile', 'justfile', 'noxfile.py'];
const WORKFLOWS = '.github/workflows';
const COMMENT = /(?:^|\s)#.*/gm;
/** The tests run under pytest, or from another folder. */
const RUNS_OTHERWISE = /\bpy\.?test\b|\bchange_?dir\b|working-directory|\bcd .*unittest/;
/** What follows `-m unittest` in its command. */
const ARGUMENTS = /(?<=-m unittest\b)[^\r\n&|;]*/g;
/** These alter what is printed, or pass on what a person types. */
const EXTRAS = / (?:-[vb]|--verbose|--buffer|\{posargs:?\}|\$\{\w+\})(?= |$)|\{tox(?:inidir|_root)\}\//g;
/** A search of one folder, with no pattern or name to narrow it. */
const DISCOVERS = /^(?: discover(?: (?:-s )?(\w[\w./-]*))?)?$/;
const NEEDS_PYTEST = /^(?:async )?def test|^class Test\w*:|\bpytest\b/m;

/** The folders that the project's own commands tell unittest to search. One that it cannot follow is `undefined`. */
function searchedFolders(project: Project): Set<string | undefined> {
  const workflows = pathsIn(project, WORKFLOWS).filter((file) => /\.ya?ml$/.test(file));
  const text = [...TASK_FILES, ...workflows].map((file) => project.read(file).replace(COMMENT, '')).join('\n');
  const runs = RUNS_OTHERWISE.test(text) ? [] : (text.match(ARGUMENTS) ?? []);
  const folders = runs.flatMap((run) => {
    const found = DISCOVERS.exec(run.replace(/ +/g, ' ').replace(EXTRAS, '').trimEnd());
    if (found) return path.posix.normalize(found[1] ?? '.').replace(/\/$/, '');
    // A command that names its tests runs a part of the suite for some other purpose.
    return run.includes('discover') ? undefined : [];
  });
  return new Set(folders);
}

function testFilesIn(project: Project, folder: string): string[] {
  return project.list(folder).flatMap((name) => {
    const file = path.posix.join(folder, name);
    if (/^test.*\.py$|_test\.py$|^conftest\.py$/.test(name)) return file;
    return (folder === '.' ? /^tests?$/ : /^\w+$/).test(name) ? testFilesIn(project, file) : [];
  });
}

/** unittest looks only at files that start with "test", and enters only packages. */
function isFoundFrom(start: string, file: string, project: Project): boolean {
  const isEntered = (folder: string): boolean =>
    folder === start ||
    (folder !== '.' && project.has(`${folder}/__init__.py`) && isEntered(path.posix.dirname(folder)));
  return path.posix.basename(file).startsWith('test') && isEntered(path.posix.dirname(file));
}

/**
 * The command of a project that runs its whole suite with unittest. pytest collects more than unittest does, such as
 * base classes and helpers, so it can fail a suite that is sound. It is kept wherever unittest would miss a test.
 */
export function unittestCommand(project: Project): string | undefined {
  const [start, ...others] = searchedFolders(project);
  if (start === undefined || others.length > 0) return undefined;
  const isRun = (file: string): boolean => isFoundFrom(start, file, project) && !NEEDS_PYTEST.test(project.read(file));
  if (!testFilesIn(project, '.').every(isRun)) return undefined;
  return start === '.' ? 'python3 -m unittest' : `python3 -m unittest discover ${start}`;
}
