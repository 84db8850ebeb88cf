import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { type CheckOptions, check } from '../../lib/operations/check.ts';
import { PACKAGE_ROOT, world, writeTree } from './world.ts';

type Files = Parameters<typeof writeTree>[1];

/** A repository with `base` committed on main, and `change` on a branch: committed, unless told otherwise. */
export function changed(base: Files, change: Files, { branch = 'work', commit = true } = {}) {
  const w = world();
  const edit = (files: Files) => writeTree(w.project, files);
  edit(base);
  w.commit('project', 'base');
  w.git('project', 'checkout', '-q', '-b', branch);
  edit(change);
  if (commit) w.commit('project');
  return {
    ...w,
    edit,
    /** The result of one criterion. */
    async decide(criterion: string, options: CheckOptions = {}) {
      const { criteria_results } = await check(w.environment, { criteria: [criterion], ...options });
      return criteria_results[0];
    },
  };
}

export function manifest(checks: object) {
  return { '.claude/registry.json': JSON.stringify({ checks }) };
}

export function packageJson(fields: object) {
  return { 'package.json': JSON.stringify({ type: 'module', ...fields }) };
}

/** The packages of this repository, as a project's own. */
export const PACKAGES = {
  node_modules: { link: fs.realpathSync(path.join(PACKAGE_ROOT, 'node_modules')) },
};

/** A file for Node's test runner, with one test for each expression that must be true. */
export function nodeTests(imports: string, cases: Record<string, string>) {
  const tests = Object.entries(cases).map(([name, claim]) => `test('${name}', async () => assert.ok(${claim}));`);
  return ["import assert from 'node:assert';", "import test from 'node:test';", imports, ...tests, ''].join('\n');
}

export const MEAN = {
  buggy: 'export const mean = (xs) => xs.reduce((a, b) => a + b, 0) / xs.length;\n',
  fixed: 'export const mean = (xs) => xs.reduce((a, b) => a + b, 0) / (xs.length || 1);\n',
};

export function meanTests(cases: Record<string, string>) {
  return nodeTests("import { mean } from '../mean.js';", cases);
}

/** A small library with a bug: the mean of no numbers is NaN. Its tests run without npm, which is slow to start. */
export const LIBRARY = {
  ...packageJson({ scripts: { test: 'node --test' } }),
  ...manifest({ test: 'node --test' }),
  'mean.js': MEAN.buggy,
  'test/mean.test.js': meanTests({ 'of two': 'mean([1, 3]) === 2' }),
};

export const FIX = {
  'mean.js': MEAN.fixed,
  'test/mean.test.js': meanTests({ 'of two': 'mean([1, 3]) === 2', 'of none': 'mean([]) === 0' }),
};

export function issue(fields = {}) {
  return {
    id: 'R1',
    severity: 'error',
    category: 'correctness',
    file: 'mean.js',
    line_start: 1,
    line_end: 1,
    quoted_code: 'xs.reduce((a, b) => a + b, 0)',
    claim: 'The mean of no numbers is NaN.',
    suggested_fix: 'Return 0.',
    ...fields,
  };
}

export function review(issues: object[], more = {}) {
  return JSON.stringify({ status: issues.length ? 'fail' : 'pass', summary: 'A review.', issues, ...more }, null, 2);
}

export function works(program: string, ...args: string[]) {
  return spawnSync(program, args).status === 0;
}

export const HAS_PYTEST = works('/usr/bin/python3', '-c', 'import pytest, pytest_cov');
