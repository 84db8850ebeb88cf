import { expect, test } from 'vitest';
import { roleOf } from '../../lib/checks/file-roles.ts';

const SUITE = "describe('a queue', () => {});\n";

test.each([
  ['unit/basictests.js', SUITE, 'test'],
  ['unit/convert.js', 'exports.convert = () => {};\n', 'source'],
  ['lib/conformance-tests.js', SUITE, 'source'],
  ['queue.js', SUITE, 'source'],
  ['test-fixtures.json', '[]', 'test'],
  ['testdata.json', '[]', 'test'],
  ['test_files/route.gpx', '', 'test'],
  ['unit_tests/sample.txt', '', 'test'],
  ['lab_tests/ranges.py', '', 'source'],
  ['test-helpers/stream.js', '', 'test'],
  ['src/test-fixtures.json', '[]', 'other'],
  ['testimonials.json', '[]', 'other'],
  ['readme.markdown', '', 'document'],
])('%s, which reads %j, has the role %s', (file, text, role) => {
  expect(roleOf([file, file], () => text)).toBe(role);
});
