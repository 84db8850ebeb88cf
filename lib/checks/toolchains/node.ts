import path from 'node:path';
import { upwards } from '../../core/paths.ts';
import type { Change, Side } from '../change.ts';
import { jsonIn } from '../reports.ts';
import { staticChecksIn } from '../static-checks.ts';
import { coverageOf } from './node-coverage.ts';
import { lastCommand, Scripts, testScriptIn } from './node-scripts.ts';
import type { Commands, Project } from './toolchain.ts';

interface Package {
  version?: string;
  packageManager?: string;
  devEngines?: { packageManager?: { name?: string } | { name?: string }[] };
  workspaces?: unknown;
  files?: unknown;
  main?: unknown;
  exports?: unknown;
  bin?: unknown;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const LOCKFILES = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'package-lock.json': 'npm',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
};
const BUILT_FOLDER = /"(?:\.\/)?(dist|distribution|build|lib|out|esm|cjs)\//;
const RUNS_IN_PACKAGES = /\b(?:pnpm|yarn|turbo|lerna|nx|workspaces?)\b/;
const AXE_SCRIPTS = ['test:a11y', 'a11y', 'test:axe', 'axe', 'test:accessibility', 'accessibility'];

function readPackage(project: Project): Package {
  try {
    return JSON.parse(project.read('package.json')) ?? {};
  } catch {
    // The package manager will say what is wrong with it, and that is better evidence.
    return { scripts: { test: 'unreadable' } };
  }
}

/** A workspace keeps its lockfile and its shared tools above its packages. */
function foldersUpToRepository(project: Project): string[] {
  const folders = [...upwards(project.folder)];
  const top = folders.findIndex((folder) => project.has(path.join(folder, '.git')));
  return top === -1 ? folders : folders.slice(0, top + 1);
}

function packageManagerOf(project: Project, { packageManager, devEngines }: Package): string {
  // npm refuses to run a script where `devEngines` names another manager.
  const named = packageManager ?? [devEngines?.packageManager].flat()[0]?.name;
  const declared = /^(npm|pnpm|yarn|bun)(@|$)/.exec(named ?? '')?.[1];
  if (declared) return declared;
  for (const folder of foldersUpToRepository(project)) {
    const found = Object.entries(LOCKFILES).find(([file]) => project.has(path.join(folder, file)));
    if (found) return found[1];
  }
  return 'npm';
}

/** Once the packages are installed, npm can run a package's own scripts in place of a manager that this machine lacks. */
function npmCanStandIn(project: Project, manifest: Package, manager: string): boolean {
  const isAbsent = !project.hasProgram(manager) && !project.has(`node_modules/.bin/${manager}`);
  // npm would run `pretest` and `posttest`, which Yarn has not done since version 2.
  const isModernYarn = project.has('.yarnrc.yml') || /^yarn@[2-9]/.test(manifest.packageManager ?? '');
  const runsMore = isModernYarn && Boolean(manifest.scripts?.pretest ?? manifest.scripts?.posttest);
  const needsWorkspace = isWorkspace(project, manifest) && RUNS_IN_PACKAGES.test(manifest.scripts?.test ?? 'pnpm');
  const isPlain = !needsWorkspace && !manifest.devEngines?.packageManager && !runsMore;
  return /^(?:pnpm|yarn)$/.test(manager) && isAbsent && isPlain && project.has('node_modules');
}

function isPnpmWorkspace(project: Project): boolean {
  return /^packages:/m.test(project.read('pnpm-workspace.yaml'));
}

function isWorkspace(project: Project, { workspaces }: Package): boolean {
  return workspaces !== undefined || isPnpmWorkspace(project);
}

function lintOf(scripts: Scripts, uses: (name: string) => boolean): string | undefined {
  const biomeFlags = '--reporter=github --max-diagnostics=none';
  const script = scripts.texts.lint;
  if (script && !scripts.rewrites('lint')) {
    const isBiome = /\bbiome (lint|check|ci)\b/.test(lastCommand(script)) && !/--reporter|--max-diag/.test(script);
    return scripts.run('lint', isBiome ? biomeFlags : '');
  }
  if (uses('@biomejs/biome')) return `biome lint ${biomeFlags}`;
  return uses('eslint') ? 'eslint .' : undefined;
}

/** For a workspace whose root has no test script of its own. */
function testOfPackages(project: Project, { workspaces }: Package, manager: string): string | undefined {
  if (manager === 'pnpm') return isPnpmWorkspace(project) ? 'pnpm -r test' : undefined;
  return manager === 'npm' && workspaces ? 'npm test --workspaces --if-present' : undefined;
}

/** Tests may import what the person has built, and a temporary tree starts without it. */
function buildOf(project: Project, { main, exports, bin }: Package, scripts: Scripts): Commands['build'] {
  const folder = BUILT_FOLDER.exec(JSON.stringify([exports, main, bin]))?.[1];
  const name = ['build', 'compile'].find((each) => scripts.texts[each]);
  if (!folder || !name || !project.has(folder)) return undefined;
  const testBuilds = `${scripts.texts[`pre${scripts.test}`]} ${scripts.texts[scripts.test]}`.split(' ').includes(name);
  return testBuilds ? undefined : { command: scripts.run(name), folder };
}

export function nodeToolchain(project: Project): Commands | undefined {
  if (!project.has('package.json')) return undefined;
  const manifest = readPackage(project);
  const own = packageManagerOf(project, manifest);
  const absentManager = npmCanStandIn(project, manifest, own) ? own : undefined;
  const manager = absentManager ? 'npm' : own;
  const scripts = new Scripts(manifest.scripts ?? {}, manager);
  const declared = { ...manifest.dependencies, ...manifest.devDependencies };
  const uses = (name: string): boolean => name in declared;
  const installed = (name: string): boolean =>
    uses(name) || foldersUpToRepository(project).some((folder) => project.has(path.join(folder, 'node_modules', name)));
  const isSingle = !isWorkspace(project, manifest);
  // At a workspace's root, a script such as `test:unit` may run the tests of only some packages.
  const hasTests = testScriptIn(scripts.texts) && (scripts.test === 'test' || isSingle);
  const runner = hasTests && isSingle ? (['vitest', 'jest'] as const).find(uses) : undefined;
  return {
    test: hasTests ? scripts.run(scripts.test) : testOfPackages(project, manifest, manager),
    lint: lintOf(scripts, uses),
    accessibility: scripts.first(AXE_SCRIPTS),
    staticChecks: staticChecksIn(Object.values(scripts.texts)),
    absentManager,
    build: buildOf(project, manifest, scripts),
    ...coverageOf(scripts, project, installed, runner),
  };
}

export function packageOn(side: Side, change: Change): Package {
  return Object(jsonIn(change.read(side, 'package.json') ?? ''));
}
