import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import vm from 'node:vm';
import { transformSync } from 'esbuild';
import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import { linesRun, readProbeLog } from '../../../lib/checks/probes/probe.ts';
import { withProbes } from '../../../lib/checks/probes/probe-javascript.ts';
import { STARTUP_MODULE, startupModule } from '../../../lib/checks/probes/probe-python.ts';
import { parseJavaScript } from '../../../lib/syntax/javascript.ts';
import { works } from '../../support/change.ts';
import { world } from '../../support/world.ts';

const wholly = (file: string, text: string) => ({ id: 0, file, text, lines: text.split('\n').map((_, at) => at + 1) });

function missedIn(log: string, lines: number[]): number[] {
  const probes = readProbeLog(fs.readFileSync(log, 'utf8')).get(0) ?? [];
  return [...linesRun(probes, lines)].flatMap(([line, ran]) => (ran ? [] : line));
}

test.each([
  ['a branch without braces', 'let a: number = 1\nif (a)\n  a++\nelse\n  a--', [5]],
  ['a function of one line that nothing calls', 'const f = () => ({})\nfunction g() { return 1 }\ng()', [1]],
  ['a callback on a line that ran', '[].map(() => 1)', []],
  ['a long statement, once', 'function f() {\n  return [\n    1,\n  ]\n}', [2]],
  ['a labelled loop', 'rows:\nfor (const a of [1])\n  continue rows', []],
  ['a constructor', 'class A extends Object {\n  constructor(public a = 1) {\n    super()\n    a++\n  }\n}', [4]],
  ['types', '#!/usr/bin/env node\ninterface A {\n  a: 1\n}\ndeclare const b: A', []],
])('probes in compiled TypeScript tell the lines that did not run in %s', (_, text, missed) => {
  const [log, file, program] = [world().at('log'), wholly('a.ts', text), parseJavaScript('a.ts', text)];
  const { code } = transformSync(program ? withProbes(file, program, log) : '', { loader: 'ts', minify: true });
  vm.runInNewContext(code, { process });
  expect(missedIn(log, file.lines)).toEqual(missed);
});

test('probes give ESLint nothing to object to, since a task runner may start it before the tests', () => {
  const text = 'export const a = 1;\n';
  const program = parseJavaScript('a.js', text);
  const probed = program ? withProbes(wholly('a.js', text), program, 'log') : '(';
  expect(new Linter().verify(probed, { rules: { quotes: ['error', 'backtick'] } })).toEqual([]);
});

test.skipIf(!works('python3', '-V'))('probes in Python keep docstrings, and pass over code for type checkers', () => {
  const text = `"""Sums."""
from __future__ import annotations
import typing
if typing.TYPE_CHECKING:
    import absent
def f(a):
    """One."""
    try:
        return a
    except KeyError:  # pragma: no cover
        raise
def g(): return 1
`;
  const w = world({ 'project/sums.py': text });
  const file = wholly('sums.py', text);
  w.write({ [`project/${STARTUP_MODULE}`]: startupModule([file], w.at('log')) });
  const env = { PATH: process.env.PATH, HOME: w.at('home'), PYTHONPATH: w.project };
  const printed = execFileSync('python3', ['-c', 'import sums; print(sums.f(sums.f.__doc__))'], { env });
  expect([String(printed), missedIn(w.at('log'), file.lines)]).toEqual(['One.\n', [11, 12]]);
});
