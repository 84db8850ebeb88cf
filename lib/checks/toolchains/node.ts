import path from 'node:path';
import { upwards } from '../../core/paths.ts';
import type { Change, Side } from '../change.ts';
import { jsonIn } from '../reports.ts';
import type { Commands, Project } from './toolchain.ts';

interface Package {
  packageManager?: string;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'package-lock.json': 'npm' };
const COVERAGE_SCRIPTS = ['test:coverage', 'coverage', 'test:cov'];
const AXE_SCRIPTS = ['test:a11y', 'a11y', 'test:axe', 'axe', 'test:accessibility', 'accessibility'];
const NODE_TEST = /(?<=\s)--test(?=\s|$)/;

function readPackage(project: Project): Package {
  try {
    return JSON.parse(project.read('package.json')) ?? {};
  } catch {
    // The package manager will say what is wrong with it, and that is better evidence.
    return { scripts: { test: 'unreadable' } };
  }
}

/** A workspace keeps its lockfile above its packages. */
function packageManagerOf(project: Project, { packageManager }: Package): string {
  const declared = /^(npm|pnpm|yarn)@/.exec(packageManager ?? '')?.[1];
  if (declared) return declared;
  for (const folder of upwards(project.folder)) {
    const found = Object.entries(LOCKFILES).find(([file]) => project.has(path.join(folder, file)));
    if (found) return found[1];
    if (project.has(path.join(folder, '.git'))) break;
  }
  return 'npm';
}

/** The command of a script that flags added on the command line go to. */
function lastCommand(script: string): string {
  return script.split(/&&|\|\||[;|]/).at(-1) ?? '';
}

class Scripts {
  readonly texts: Record<string, string>;
  readonly #manager: string;

  constructor(texts: Record<string, string>, manager: string) {
    this.texts = texts;
    this.#manager = manager;
  }

  run(name: string, flags: string = ''): string {
    const separator = flags && this.#manager === 'npm' ? '--' : '';
    // `pnpm test` takes flags for its own, and `pnpm run test` passes them on.
    return [this.#manager, name === 'test' && !flags ? '' : 'run', name, separator, flags].filter(Boolean).join(' ');
  }

  first(names: string[]): string | undefined {
    const name = names.find((each) => this.texts[each]);
    return name && this.run(name);
  }

  /** Whether a script, or one that it names, edits the files that it reads. */
  rewrites(name: string): boolean {
    const text = this.texts[name] ?? '';
    const named = text.split(/[\s"']+/).filter((word) => word.includes(':'));
    const called = Object.keys(this.texts).filter((other) =>
      named.some((word) => other === word || (word.endsWith('*') && other.startsWith(word.replaceAll('*', '')))),
    );
    return [name, ...called].some((each) => /--(fix|write|apply)\b/.test(this.texts[each] ?? ''));
  }
}

/** The test script with coverage turned on, written to `folder`. */
function instrumented(scripts: Scripts, folder: string, uses: (name: string) => boolean): string | undefined {
  const script = scripts.texts.test ?? '';
  const last = lastCommand(script);
  if (/\bvitest\b/.test(last) && (uses('@vitest/coverage-v8') || uses('@vitest/coverage-istanbul'))) {
    return scripts.run(
      'test',
      `--coverage.enabled --coverage.reporter=lcovonly --coverage.reportsDirectory="${folder}"`,
    );
  }
  if (/\bjest\b|react-scripts test/.test(last)) {
    return scripts.run('test', `--coverage --coverageReporters=lcovonly --coverageDirectory="${folder}"`);
  }
  if (NODE_TEST.test(script) && !script.includes('--test-reporter')) {
    // Node takes what follows a file name for another file name, so the flags go into the script's own text.
    const reporters = `--test-reporter=tap --test-reporter-destination=stdout --test-reporter=lcov --test-reporter-destination="${path.join(folder, 'lcov.info')}"`;
    const measured = script.replace(NODE_TEST, () => `--test --experimental-test-coverage ${reporters}`);
    return [scripts.first(['pretest']), measured, scripts.first(['posttest'])].filter(Boolean).join(' && ');
  }
  if (uses('c8') && !/\b(c8|nyc)\b/.test(script)) {
    return `c8 --reporter=lcovonly --reports-dir="${folder}" ${scripts.run('test')}`;
  }
  return undefined;
}

function coverageOf(scripts: Scripts, project: Project, uses: (name: string) => boolean): Commands {
  const own = scripts.first(COVERAGE_SCRIPTS);
  const ownText = COVERAGE_SCRIPTS.map((name) => scripts.texts[name] ?? '').join(' ');
  const coverage = instrumented(scripts, project.reports, uses);
  if (!coverage || /lcov|cobertura/.test(ownText)) return { coverage: own };
  return { coverage, coverageReport: path.join(project.reports, 'lcov.info'), coverageRunsTests: true };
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

export function nodeToolchain(project: Project): Commands | undefined {
  if (!project.has('package.json')) return undefined;
  const manifest = readPackage(project);
  const scripts = new Scripts(manifest.scripts ?? {}, packageManagerOf(project, manifest));
  const declared = { ...manifest.dependencies, ...manifest.devDependencies };
  const uses = (name: string): boolean => name in declared;
  const installed = (name: string): boolean => uses(name) || project.has(`node_modules/${name}`);
  const hasTests = scripts.texts.test && !scripts.texts.test.includes('no test specified');
  return {
    test: hasTests ? scripts.run('test') : undefined,
    lint: lintOf(scripts, uses),
    accessibility: scripts.first(AXE_SCRIPTS),
    ...coverageOf(scripts, project, installed),
  };
}

function scriptOn(side: Side, change: Change, name: string): unknown {
  return Object(jsonIn(change.read(side, 'package.json') ?? '')).scripts?.[name];
}

/** Whether the base has this script, and the change makes it do something else. */
export function editsScript(change: Change, name: string): boolean {
  if (!change.files.some((file) => file.path === 'package.json')) return false;
  const before = scriptOn('base', change, name);
  return before !== undefined && before !== scriptOn('change', change, name);
}

/** Whether the change leaves a script with nothing to do but print. */
export function hollowsScript(change: Change, name: string): boolean {
  if (!editsScript(change, name)) return false;
  const commands = String(scriptOn('change', change, name))
    .replace(/"[^"]*"|'[^']*'/g, '')
    .split(/[;&|\n]+/);
  return commands.every((command) =>
    /^(?:$|(?:echo|printf|cat|true|exit|:|node (?:-[ep]|--eval|--print))(?: |$))/.test(command.trim()),
  );
}
