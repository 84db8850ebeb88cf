import { expect, test } from 'vitest';
import { readLintOutput } from '../../../lib/checks/formats/lint-output.ts';
import type { Run } from '../../../lib/checks/workbench.ts';

test('findings of packages that were linted at once go to the right files', () => {
  const output = [
    'packages/a lint: packages/a/one.js',
    'packages/b lint: packages/b/two.js',
    'packages/a lint:   5:9  warning  Unused  no-unused-vars',
    'packages/b lint:   2:1  error  Empty  no-empty',
  ].join('\n');
  expect(readLintOutput({ stdout: output, output, folder: '/project' } as Run)).toEqual([
    { file: 'packages/a/one.js', line: 5, message: 'Unused no-unused-vars' },
    { file: 'packages/b/two.js', line: 2, message: 'Empty no-empty' },
  ]);
});
