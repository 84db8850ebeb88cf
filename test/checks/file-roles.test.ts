import { expect, test } from 'vitest';
import { roleOf } from '../../lib/checks/file-roles.ts';

const SUITE = "describe('a queue', () => {});\n";

test.each([
  ['unit/basictests.js', SUITE, 'test'],
  ['unit/convert.js', 'exports.convert = () => {};\n', 'source'],
  ['lib/conformance-tests.js', SUITE, 'source'],
  ['queue.js', SUITE, 'source'],
])('%s, which reads %j, has the role %s', (file, text, role) => {
  expect(roleOf([file, file], () => text)).toBe(role);
});
