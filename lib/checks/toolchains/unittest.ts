import type { Project } from './toolchain.ts';

const TASK_FILES = ['tox.ini', 'Makefile', 'makefile', 'justfile', 'noxfile.py'];
const WORKFLOWS = '.github/workflows';
/** What follows `-m unittest` on its line. */
const ARGUMENTS = /(?<=-m unittest)(?: [^\n&|;#]*)?$/gm;
/** These alter what is printed, or pass on what a person types. */
const EXTRAS = / (?:-[vb]|--verbose|--buffer|\{posargs:?\}|\$\{\w+\})(?= |$)|\{tox(?:inidir|_root)\}\//g;
/** A run of the whole suite, and not of tests that it names. */
const DISCOVERS = /^(?: discover(?: [\w./-]+)*)?$/;

/**
 * The arguments with which a project runs its suite under unittest, if it does and never speaks of pytest. pytest
 * collects more than unittest does, such as base classes and helpers, so it can fail a suite that is sound.
 */
export function unittestArguments(project: Project): string | undefined {
  const workflows = project.list(WORKFLOWS).flatMap((name) => (/\.ya?ml$/.test(name) ? `${WORKFLOWS}/${name}` : []));
  const text = [...TASK_FILES, ...workflows].map((file) => project.read(file)).join('\n');
  if (/\bpy\.?test\b|\bchange_?dir\b|working-directory/.test(text)) return undefined;
  const runs = text.replaceAll('\r', '').match(ARGUMENTS) ?? [];
  return runs.map((run) => run.replace(/ +/g, ' ').replace(EXTRAS, '').trimEnd()).find((run) => DISCOVERS.test(run));
}
