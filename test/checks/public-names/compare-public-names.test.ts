import { describe, expect, test } from 'vitest';
import { comparePublicNames } from '../../../lib/checks/public-names/compare-public-names.ts';
import { type Files, filesAsChange } from '../files-as-change.ts';

async function compare(base: Files, edits: Files) {
  const { breaks, doubts } = await comparePublicNames(filesAsChange(base, edits));
  return breaks.length > 0 ? 'break' : doubts.length > 0 ? 'doubt' : 'safe';
}

const wrapped = (code: string) => `wrap(exports, function () {\n  ${code}\n  return {\n    f: f,\n  };\n});`;

test('a type that callers only give may widen in the declarations of a wrapped module', async () => {
  const types = (type: string) => ({ 'index.d.ts': `export type V = ${type};\nexport function f(a: V): void;` });
  const base = { 'package.json': '{"name": "x"}', 'index.js': wrapped('function f(a) {}'), ...types('string') };
  expect(await compare(base, types('string | bigint'))).toBe('safe');
});

test.each([
  ['break', 'function f(): 1; function g(): 1;', 'function f(): 1;'],
  ['safe', 'function f(): 1;', 'export function f(): 1; type T = 1;'],
  ['safe', 'function f(): 1; function g(): 1; export = f;', 'function f(): 1; export = f;'],
  ['doubt', 'interface P { m(a: 1): P } const p: P; export = p;', 'interface P { m(a: 2): P } const p: P; export = p;'],
])('in a block that declares the module, it is %s that %s becomes %s', async (verdict, before, after) => {
  const types = (text: string) => ({ 'index.d.ts': `declare module 'x' { ${text} }` });
  expect(await compare({ 'package.json': '{"name": "x"}', 'index.js': '', ...types(before) }, types(after))).toBe(
    verdict,
  );
});

describe('a TypeScript library that is built from src', () => {
  const manifest = (fields = {}) => JSON.stringify({ name: 'x', exports: { '.': './dist/index.mjs' }, ...fields });
  const library = (text: string) => ({
    'package.json': manifest(),
    'src/index.ts': "export * from './a.js';",
    'src/a.ts': text,
    'src/inner.ts': 'export const inner = 1;',
  });

  test.each([
    ['break', 'export const a = 1, b = 2;', 'export const a = 1;'],
    ['safe', '/**\n * Helps.\n * @private\n */\nexport function f() {}', 'export {};'],
    ['break', 'export function f() {\n  /** @private */\n  const f = 1;\n}', 'export {};'],
    ['break', '/** @internal */\nexport function f(a: 1): 1;\nexport function f(): 1;', 'export {};'],
    ['break', '/** @internal */\nconst a = 1;\n/** Is no longer @private. */\nexport function f() {}', 'export {};'],
    ['break', 'export function f(a: string) {}', 'export function f(a: string, b: number) {}'],
    ['break', 'export const f = (a = 1) => a;', 'export const f = (a: number) => a;'],
    ['break', 'export class A { m() {} }', 'export class A { n() {} }'],
    ['break', 'export class A { get b() {} set b(c) {} }', 'export class A { get b() {} }'],
    ['break', 'export class A { set b(c) {} }', 'export class A {}'],
    ['break', 'export class A { b = 1 }', 'export class A { readonly b = 1 }'],
    ['doubt', 'export class A { b() {} }', 'export class A { get b() {} }'],
    ['safe', 'export class A { b = 1 }', 'export class A { set b(c) {} get b() {} }'],
    ['safe', 'export class A { b() {} }', 'export class A { b = () => {} }'],
    ['break', 'export class A {}', 'export class A { constructor(a: string) {} }'],
    ['break', 'export interface O { a?: string }', 'export interface O {}'],
    ['break', 'export enum E { A, B }', 'export enum E { A }'],
    ['doubt', 'export function f(a: string) {}', 'export function f(a: number) {}'],
    ['doubt', 'export interface O {}', 'export interface O { a: string }'],
    ['doubt', 'interface O { a?: 1 }\nexport function f(o: O) {}', 'interface O {}\nexport function f(o: O) {}'],
    ['doubt', 'export const a = 1;', "export * from 'elsewhere';"],
    ['doubt', 'export const a = 1;', 'export const a = {{;'],
    ['safe', 'export function f(a: string) {}', 'export const f = (b: string, c?: number) => {}, g = 1;'],
    ['safe', 'export namespace N { interface E { a: 1 } }', 'export namespace N { interface E { a: 1 }; const E: C }'],
    ['safe', 'export function f(a: string) {}', 'export function f(a: string | URL) {}'],
    ['doubt', 'export function f(): string {}', 'export function f(): string | URL {}'],
    [
      'safe',
      "export type T = '1' | '2'; export function f(a: T): T {}",
      "export type T = '1' | '2' | '3'; export function f(a: T): T {}",
    ],
    [
      'doubt',
      "export type T = '1' | '2'; export function f(a: T): T {}",
      "export type T = '1' | '2' | null; export function f(a: T): T {}",
    ],
    [
      'doubt',
      "export type T = '1' | '2'; export function f(): T {}",
      "export type T = '1' | '2' | '3'; export function f(): T {}",
    ],
    ['safe', 'export function f(): 1 | void {}', 'export function f(): 1 | undefined {}'],
    ['safe', 'export function f(a: B | A[]): 1 | 2 {}', 'export function f(a: | readonly A[] | C | B): 2 {}'],
    ['safe', 'export type T = P & { a: 1 }', 'export type T = P & { b?: Map<1, { c: 2 }>; a: 1, d?: () => 1 }'],
    ['safe', 'export function f(o: { a?: 1 }) {}', 'export function f(o: {\n  b?: 1\n  a?: 1\n}) {}'],
    ['doubt', 'export type T = P & { a: 1 }', 'export type T = P & { a: 1; b?: 1; c: 1 }'],
    ['doubt', 'export type T = P & { a: 1 }', 'export type T = P & { a?: 1 }'],
    ['doubt', 'export type T = P & { a?: 1 }', 'export type T = P & { b?: 1 }'],
    ['doubt', 'export type T = (a: 1, c?: 3) => 1', 'export type T = (a: 1, b?: 2, c?: 3) => 1'],
    ['doubt', 'export function f(o: { a: 1 }) {}', 'export function f(o: {\n  a: 1\n  b?: 1\n  c(): 1\n}) {}'],
    ['doubt', 'export function f(o: { a: 1 }) {}', "export function f(o: {\n  a: 1\n  b?: 1\n  'c-d': 1\n}) {}"],
    ['doubt', 'export type T = Required<{ a?: 1 }>', 'export type T = Required<{ a?: 1; b?: 1 }>'],
    ['safe', 'export function f(a: Record<string, 1>) {}', 'export function f(a: Record<string, 1 | 1[]>) {}'],
    ['safe', 'export function f(a: A[]): Promise<1 | 2> {}', 'export function f(a: (A | B)[]): Promise<1> {}'],
    ['doubt', 'export function f(): Promise<1> {}', 'export function f(): Promise<1 | 2> {}'],
    ['doubt', 'export function f(a: Set<1>) {}', 'export function f(a: Array<1 | 2>) {}'],
    ['doubt', 'export function f(a: Iterable<1>) {}', 'export function f(a: Iterable<1 | 2> & Has<3>) {}'],
    ['safe', 'export interface O { a?: 1 }', 'export interface O { a?: 1 | undefined }'],
    ['doubt', 'export interface O { a: 1 }', 'export interface O { a: 1 | undefined }'],
    ['doubt', 'export interface O { a?: () => 1 }', 'export interface O { a?: () => 1 | undefined }'],
    ['doubt', 'export interface O { a?: 1 | undefined }', 'export interface O { a?: 1 }'],
    ['doubt', 'export function f(): any {}', 'export function f(): string {}'],
    ['doubt', 'export function f(a: () => 1) {}', 'export function f(a: () => 1 | 2) {}'],
    ['safe', 'export const f: (a: 1) => 2 = g;', 'export function f(a: 1): 2 {}'],
    [
      'safe',
      'export interface O { a?: 1 }; export function f(o: O) {}',
      'export interface O { a?: 1 | 2 }; export function f(o: O) {}',
    ],
    [
      'doubt',
      'export interface O { a: 1 }; export function f(): O {}',
      'export interface O { a: 1 | 2 }; export function f(): O {}',
    ],
    [
      'safe',
      'export interface Q {}; export function f(): Q {}',
      'export interface Q { m(): 1 }; export function f(): Q {}',
    ],
    [
      'doubt',
      'export interface Q {}; export function f(q: Q): Q {}',
      'export interface Q { m(): 1 }; export function f(q: Q): Q {}',
    ],
    ['safe', 'export interface A { m(a?: 1): 1 }', 'export interface A { m(a?: 1): 1; m(b: 2): 1 }'],
    ['break', 'export interface A { m(): 1; m(b: 2): 1 }', 'export interface A { m(b: 2): 1 }'],
    [
      'break',
      'export function f(): 1; export function f(a: 2): 1; export function f(a?: 2) {}',
      'export function f(a: 2): 1; export function f(a?: 2) {}',
    ],
    ['safe', 'export class A { private m() {} _n() {} }', 'export class A {}'],
    ['safe', 'export const inner = 1;', "export { inner } from './inner';"],
    ['safe', 'export const a = 1;', "export const a = 1;\nexport * from './index';"],
  ])('%s: %s becomes %s', async (verdict, before, after) => {
    expect(await compare(library(before), { 'src/a.ts': after })).toBe(verdict);
  });

  test('may drop what no entry exports, but no entry', async () => {
    const base = library('export const a = 1;');
    expect(await compare(base, { 'src/inner.ts': null })).toBe('safe');
    const twoEntries = manifest({ exports: { '.': './dist/index.mjs', './*': './dist/*.mjs' } });
    expect(await compare({ ...base, 'package.json': twoEntries }, { 'src/inner.ts': null })).toBe('break');
    expect(await compare({ ...base, 'package.json': twoEntries }, { 'package.json': manifest() })).toBe('break');
  });

  test('is left to a reader where the package is private', async () => {
    const base = { ...library('export const a = 1;'), 'package.json': manifest({ private: true }) };
    expect(await compare(base, { 'src/a.ts': 'export const b = 1;' })).toBe('doubt');
  });
});

test.each([
  ['break', 'exports.a = 1; exports.b = 2;', 'exports.a = 1;'],
  ['break', 'function f() {}\nmodule.exports = f; f.extra = 1;', 'function f() {}\nmodule.exports = f;'],
  ['break', 'module.exports = A; function A() {}\nA.prototype.m = () => {};', 'module.exports = A; function A() {}'],
  ['break', "module.exports = require('./b');", 'module.exports = { c: 1 };'],
  ['doubt', 'exports.f = (a) => {};', 'exports.f = (a, b) => {};'],
  ['doubt', '(function () { module.exports = { a: 1 }; })();', '(function () { module.exports = {}; })();'],
  ['doubt', 'exports.f = (a) => {};', 'exports.f = (a, b) => { if (!b) throw a; };'],
  ['doubt', 'exports.f = (a) => {};', 'exports.f = (a, b) => { if (b.c) a(); };'],
  ['safe', 'exports.f = (a) => {};', 'exports.f = (a, b) => { b = b || {}; return b.c; };'],
  ['safe', 'exports.f = (a) => g(a);', 'exports.f = (a, b) => g(a, b);'],
  ['safe', 'wrap(exports, (lib) => {\n  lib.a = 1;\n});', 'wrap(exports, (lib) => {\n  lib.a = 2;\n  lib.b = 1;\n});'],
  ['doubt', 'wrap(exports, (lib) => {\n  lib.a = 1;\n});', 'wrap(exports, (lib) => {\n  lib.b = 1;\n});'],
  ['safe', wrapped('function f(a) { function g(b) {} g(a); }'), wrapped('function f(a) { a.map(function (c) {}); }')],
  ['doubt', wrapped('function g() {}\n  const f = { g };'), wrapped('const f = {};')],
  ['doubt', wrapped('function f(a) {}'), wrapped('function f(a, b) {}')],
  ['doubt', wrapped('var f = function (a) {};'), wrapped('var f = 1;')],
  ['doubt', wrapped('function f() { return function (a) {}; }'), wrapped('function f() { return function () {}; }')],
  ['safe', 'exports.b = 1;', "Object.assign(module.exports, require('./b'));"],
  [
    'safe',
    'module.exports = f; f.b = 1; function f() {}',
    "module.exports = f; Object.assign(f, require('./b')); function f() {}",
  ],
  ['break', 'exports.b = 1;', 'Object.assign(exports, { c: 1 });'],
  ['break', 'exports.a = exports.b = 1;', 'exports.a = 1; Object.assign(exports, computed());'],
  ['safe', 'exports.a = 1;', 'const a = 1;\nmodule.exports = { a, b() {} };'],
  ['safe', 'module.exports = function (a) {};', 'export default function (a, b = 1) {}'],
])('CommonJS, %s: %s becomes %s', async (verdict, before, after) => {
  const base = { 'package.json': '{"name": "x"}', 'index.js': before, 'b.js': 'exports.b = 1;' };
  expect(await compare(base, { 'index.js': after })).toBe(verdict);
});

describe('a Python package', () => {
  const READS = 'class A:\n    @property\n    def b(self): pass';
  const serving = (body: string) => `def __getattr__(name):\n    if name == 'f':\n        ${body}\n`;
  const library = (core: string, init = 'from .core import *') => ({
    'setup.py': '',
    'src/p/__init__.py': init,
    'src/p/core.py': core,
    'src/p/_moved.py': 'def f(a): pass',
  });

  test.each([
    ['break', 'def f(): pass', 'def g(): pass'],
    ['break', 'def f(a): pass', 'def f(b): pass'],
    ['break', 'def f(a, b=1): pass', 'def f(a, *, b=1): pass'],
    ['break', 'def f(a): pass', 'def f(a, *, b): pass'],
    ['break', 'def f(**more): pass', 'def f(): pass'],
    ['break', 'class A:\n    def m(self): pass', 'class A:\n    pass'],
    ['break', "__all__ = ['a', 'b']\na = b = 1", "__all__ = ['a']\na = b = 1"],
    ['break', `${READS}\n    @b.setter\n    def b(self, c): pass`, READS],
    ['doubt', 'class A:\n    def b(self): pass', READS],
    ['safe', READS, `${READS}\n    @b.setter\n    def b(self, c): pass`],
    ['doubt', 'class A(B):\n    def m(self): pass', 'class A(B):\n    pass'],
    ['doubt', 'def f(): pass', 'def __getattr__(name): pass'],
    ['doubt', 'def __getattr__(name): pass', ''],
    ['safe', 'def f(a): pass', `def _f(a): pass\n${serving('return _f')}`],
    ['safe', 'def f(a): pass', serving('from ._moved import f as g\n        warn()\n        return g')],
    ['break', 'def f(a): pass', `def _f(a, b): pass\n${serving('return _f')}`],
    ['doubt', 'def f(a): pass', `def _f(a): pass\n${serving('raise AttributeError')}`],
    ['doubt', 'class A(B):\n    pass', 'class A:\n    pass'],
    ['doubt', 'LIMIT = 1', ''],
    ['doubt', 'def f(*args): pass', 'def f(a=1): pass'],
    ['safe', 'def f(*, _a=1): pass', 'def f(*, _a=1): return'],
    ['safe', 'def f(a, /): pass', 'def f(b, c=1, /, *, d: int = 2) -> int: pass'],
    ['safe', 'import os\ndef _f(): pass\nT = TypeVar("T")', ''],
    ['safe', 'def f(a): pass', "from p._moved import f\n__all__ = ['f']"],
    ['safe', 'def f(): pass', 'try:\n    from fast import f as f\nexcept ImportError:\n    def f(): pass'],
  ])('%s: %j becomes %j', async (verdict, before, after) => {
    expect(await compare(library(before), { 'src/p/core.py': after })).toBe(verdict);
  });

  test('is held to what it exports from a private module, and a name that it does not gather is a doubt', async () => {
    const base = library('def helper(): pass', 'from ._moved import (\n    f,\n)');
    expect(await compare(base, { 'src/p/_moved.py': 'def f(a, b): pass' })).toBe('break');
    expect(await compare(base, { 'src/p/core.py': null })).toBe('doubt');
  });
});

test('an edit in a language that is not read is a doubt, and a new file is not', async () => {
  expect(await compare({ 'a.go': 'func A() {}' }, { 'a.go': '' })).toBe('doubt');
  expect(await compare({ 'a.go': 'func A() {}' }, { 'b.go': '' })).toBe('safe');
});

test('a Python module is read past a with statement that unpacks', async () => {
  const opening = 'def f():\n    with g(\n        1\n    ) as (\n        a,\n        b,\n    ):\n        pass\n\n\n';
  expect(await compare({ 'setup.py': '', 'm.py': `${opening}def h(): pass\n` }, { 'm.py': opening })).toBe('break');
});

test('a Python module that moves into src keeps its names', async () => {
  const moved = { 'm.py': null, 'src/m/__init__.py': 'def f(): pass' };
  expect(await compare({ 'setup.py': '', 'm.py': 'def f(): pass' }, moved)).toBe('safe');
});

test.each([
  ['beside its entry', { exports: './index.js' }, 'index.d.ts'],
  ['named apart from its exports', { exports: { '.': './index.js' }, types: 'api.d.ts' }, 'api.d.ts'],
])("a package's declarations are compared where they are %s", async (_, fields, file) => {
  const base = { 'package.json': JSON.stringify({ name: 'x', ...fields }), 'index.js': 'export function f() {}' };
  const declared = { [file]: 'export function f(): string;' };
  expect(await compare({ ...base, ...declared }, { [file]: 'export function f(): number;' })).toBe('doubt');
});

test.each([
  ['break', './index.js'],
  ['safe', { import: './index.js', require: './index.cjs' }],
])('it is a %s that CommonJS becomes an ES module with the exports %j', async (verdict, exports) => {
  const base = { 'package.json': '{"name": "x"}', 'index.js': 'exports.a = 1;' };
  const manifest = JSON.stringify({ name: 'x', type: 'module', exports });
  const edits = { 'package.json': manifest, 'index.js': 'export const a = 1;', 'index.cjs': 'exports.a = 1;' };
  expect(await compare(base, edits)).toBe(verdict);
});

describe('a Python name with no underscore that is removed', () => {
  const module = 'def half(n): return n / 2\ndef mid(a, b): return half(a + b)\n';
  const library = { 'setup.py': '', 'm.py': module, 'README.md': 'Call mid.' };
  const inlined = { 'm.py': 'def mid(a, b): return (a + b) / 2\n' };

  test("is a helper where only the library's code uses it, and the evidence says so", async () => {
    expect(await comparePublicNames(filesAsChange(library, inlined))).toMatchObject({
      breaks: [],
      doubts: [],
      notes: [expect.stringMatching(/half is removed.*helper/)],
    });
  });

  test.each<[string, Files]>([
    ['a document names it', { 'docs/api.rst': 'half(n)' }],
    ['a test uses it', { 'test_m.py': 'assert half(2) == 1' }],
    ['the manual publishes its whole module', { 'docs/api.rst': '.. automodule:: m' }],
    ['__all__ lists it', { 'm.py': `__all__ = ['half', 'mid']\n${module}` }],
    ['the library does not use it', { 'm.py': module.replace('half(a + b)', 'a') }],
    ['the project has no documents or tests', { 'README.md': null }],
  ])('is a break where %s', async (_, files) => {
    expect(await compare({ ...library, ...files }, inlined)).toBe('break');
  });
});
