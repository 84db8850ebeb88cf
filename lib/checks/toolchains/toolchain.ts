import path from 'node:path';

/** The commands of a project. Each runs in a shell, in the project's folder. */
export interface Commands {
  test?: string | undefined;
  /** Nothing shows that the project has tests for `test` to find. */
  testIsGuess?: boolean;
  lint?: string | undefined;
  coverage?: string | undefined;
  /** Where `coverage` writes. Unset, the usual places are searched. */
  coverageReport?: string | undefined;
  /** `coverage` is `test` with more flags, so its passing run says that the tests pass. */
  coverageRunsTests?: boolean;
  /** The package to install, for want of which there is no `coverage`. */
  coverageTool?: string | undefined;
  accessibility?: string | undefined;
  /** The linters and type checkers that `test` may run beside the tests. */
  staticChecks?: string[] | undefined;
  /** The project's package manager, where it is not installed and npm runs the scripts instead. */
  absentManager?: string | undefined;
  /** What makes the folder that the package's entry points are in, where `test` does not. */
  build?: { command: string; folder: string } | undefined;
}

export interface Project {
  folder: string;
  /** A folder for reports, outside the project. */
  reports: string;
  /** The virtual environment of Python that the person has activated. */
  activeEnvironment: string | undefined;
  has(file: string): boolean;
  /** Empty for a file that is not there. */
  read(file: string): string;
  list(folder: string): string[];
  hasProgram(name: string): boolean;
}

export function pathsIn(project: Project, folder: string): string[] {
  return project.list(folder).map((name) => path.posix.join(folder, name));
}

/** The commands of a project that uses this toolchain, or nothing. */
export type Toolchain = (project: Project) => Commands | undefined;
