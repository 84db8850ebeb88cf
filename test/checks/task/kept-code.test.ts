import { expect, test } from 'vitest';
import { keepsAllButHints, keepsAllButTypes, keepsItsCode } from '../../../lib/checks/task/kept-code.ts';
import { filesAsChange } from '../files-as-change.ts';

const edit = (before: string, after: string) => filesAsChange({ 'a.py': `${before}\n` }, { 'a.py': `${after}\n` });

test.each([
  [true, 'def f(a): return a', 'from typing import Any\ndef f(\n    a: Any,\n) -> int: return cast(int, a)'],
  [true, 'x = 1', 'if TYPE_CHECKING:\n    import b\nT = TypeVar("T")\nx: int = 1'],
  [false, 'def f(a=1): pass', 'def f(a: int = 2): pass'],
  [true, "x = 'a'", 'x = "a"'],
  [false, 'x = (a)', 'x = (a,)'],
  [false, 'x = a[b]', 'x = a[b,]'],
  [false, 'class A(Model):\n    a: int', 'class A(Model):\n    a: str'],
  [false, '@app.get("/")\ndef f(a: int): pass', '@app.get("/")\ndef f(a: str): pass'],
])('it is %s that only hints differ between %j and %j', async (isKept, before, after) => {
  expect(await keepsAllButHints(edit(before, after))).toBe(isKept);
});

test.each([
  [true, 'VERSION = (1, 2)', 'VERSION = (1, 3, 0)'],
  [true, "VERSION = __version__ = '1.2'", "VERSION = __version__ = '1.3'"],
  [true, 'x = 1', '__version__ = "1.3"\nx = 1'],
  [false, 'x = 1', '__version__ = "1.3"; y = "a"\nx = 1'],
  [true, '__license__ = "MIT"', '__license__ = "ISC"'],
  [true, 'OPTIONS_DOC = """a"""', 'OPTIONS_DOC = """a."""'],
  [false, 'EMPTY_DOC = """<a>"""', 'EMPTY_DOC = """<b>"""'],
  [false, 'MIN_VERSION = "1.2"', 'MIN_VERSION = "1.3"'],
])('it is %s that the code is kept where %s becomes %s', async (isKept, before, after) => {
  expect(await keepsItsCode(edit(before, after))).toBe(isKept);
});

test.each([
  [true, 'const f = (a) => a.b;', "import type { A } from 'a';\ntype B = 1;\nconst f = <T,>(a?: A): B => a!.b as B;"],
  [false, 'const f = (a) => a.b;', 'const f = (a: A) => a?.b;'],
  [false, 'enum A { b }', 'enum A { c }'],
  [false, 'class A { @Field() b: string }', 'class A { @Field() b: number }'],
])('it is %s that only types differ between %j and %j', async (isKept, before, after) => {
  expect(await keepsAllButTypes(filesAsChange({ 'a.ts': before }, { 'a.ts': after }))).toBe(isKept);
});

test.each([
  [true, 'TODO.txt'],
  [true, 'deno.json'],
  [true, 'archlinux/PKGBUILD'],
  [false, 'src/component.json'],
  [false, 'BLOCKLIST.txt'],
])('it is %s that the code is kept where %s changes', async (isKept, file) => {
  expect(await keepsItsCode(filesAsChange({ [file]: 'a\n' }, { [file]: 'b\n' }))).toBe(isKept);
});

test.each([
  [true, '1.0.1', { build: 'make' }],
  [false, '1.0.0', { build: 'make' }],
  [false, '1.0.1', {}],
])(
  'it is %s that the code is kept where dist changes at version %s, with the scripts %j',
  async (isKept, to, scripts) => {
    const side = (version: string, code: string) => ({
      'package.json': JSON.stringify({ version, scripts }),
      'dist/a.js': code,
    });
    expect(await keepsItsCode(filesAsChange(side('1.0.0', 'a();\n'), side(to, 'b();\n')))).toBe(isKept);
  },
);
