import path from 'node:path';
import { expect, test } from 'vitest';
import { isInside, isPlainRelative } from '../../lib/core/paths.ts';

test.each([
  ['C:\\Users\\a', 'c:\\users\\A\\.claude', true],
  ['C:\\Users\\a', 'C:/Users/a/..b', true],
  ['C:\\Users\\a', 'C:\\Users\\ab', false],
  ['C:\\Users\\a', 'C:\\Users\\a\\..\\b', false],
  ['C:\\Users\\a', 'D:\\Users\\a', false],
  ['C:\\Users\\a', '\\\\server\\share\\a', false],
])('on Windows, %s holds %s: %s', (folder, file, inside) => {
  expect(isInside(folder, file, path.win32)).toBe(inside);
});

test.each(['', '/a', 'a//b', 'a/', '..', 'a/../b', './a', 'a\\..\\b', 'C:a', 'c:/a', '\\\\server\\a', 'a\0'])(
  '%j is refused as a relative path on every platform',
  (file) => {
    expect(isPlainRelative(file)).toBe(false);
  },
);

test.each(['a', '.a/b..c', 'a b/#c', '__init__.py'])('%j is a plain relative path', (file) => {
  expect(isPlainRelative(file)).toBe(true);
});
