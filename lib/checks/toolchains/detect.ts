import fs from 'node:fs';
import path from 'node:path';
import { namesIn, readIfPresent } from '../../core/disk.ts';
import type { Environment } from '../../core/environment.ts';
import type { CheckSettings } from '../../generated/manifest.ts';
import { cargoToolchain } from './cargo.ts';
import { goToolchain } from './go.ts';
import { nodeToolchain } from './node.ts';
import { pythonToolchain, virtualEnvironmentIn } from './python.ts';
import type { Commands, Project, Toolchain } from './toolchain.ts';

const TOOLCHAINS: Toolchain[] = [nodeToolchain, cargoToolchain, goToolchain, pythonToolchain];

export function projectAt({ variables }: Environment, folder: string, reports: string): Project {
  const programFolders = [virtualEnvironmentIn(folder), ...(variables.PATH ?? '').split(path.delimiter)];
  const has = (file: string): boolean => fs.existsSync(path.resolve(folder, file));
  return {
    folder,
    reports,
    activeEnvironment: variables.VIRTUAL_ENV,
    has,
    read: (file) => new TextDecoder().decode(readIfPresent(path.resolve(folder, file))),
    list: (name) => namesIn(path.resolve(folder, name)),
    hasProgram: (name) => programFolders.some((at) => at && [name, `${name}.exe`].some((n) => has(path.join(at, n)))),
  };
}

/** In a repository of several languages, every suite must pass, so the test commands are joined. */
function detect(project: Project): Commands {
  const found = TOOLCHAINS.flatMap((toolchain) => toolchain(project) ?? []);
  const tested = found.filter(({ test, testIsGuess }) => test && !testIsGuess);
  const main = tested[0] ?? found.find(({ test }) => test) ?? found[0];
  return {
    ...main,
    lint: main?.lint ?? found.find(({ lint }) => lint)?.lint,
    accessibility: found.find(({ accessibility }) => accessibility)?.accessibility,
    ...(tested.length > 1 && { test: tested.map(({ test }) => test).join(' && '), coverageRunsTests: false }),
  };
}

/** The manifest's commands, and detected ones for the rest. */
export function commandsOf(project: Project, settings: CheckSettings): Commands {
  const detected = detect(project);
  const { test, lint, coverage, coverageReport, accessibility } = settings;
  return {
    ...detected,
    ...(test && { test, coverageRunsTests: false }),
    ...(lint && { lint }),
    ...(accessibility && { accessibility }),
    ...((coverage || coverageReport) && { coverage, coverageReport, coverageRunsTests: false }),
  };
}
