import { expect, test } from 'vitest';
import { omittedFiles } from '../../lib/checks/omitted-files.ts';
import { filesAsChange } from './files-as-change.ts';

test.each([
  [
    'pyproject.toml',
    '[tool.coverage.run]\nomit = [\n  "*/demo.py", # A demo.\n  "tools/*",\n]\n[tool.other]\nomit = ["a.py"]\n',
  ],
  [
    '.coveragerc',
    '[run]\nbranch = true\nomit =\n    */demo.py\n    tools/*\n    /usr/*\n    ; parts of app\n    app/?_old.py\nsource = stats\n',
  ],
  ['setup.cfg', '[coverage:report]\nomit = */demo.py, tools/*\n'],
])('the files that %s omits from coverage count only if the change leaves them so', (file, text) => {
  const omits = { [file]: text };
  expect(omittedFiles(filesAsChange(omits, omits))).toEqual(['**/demo.py', 'tools/**']);
  expect(omittedFiles(filesAsChange({}, omits))).toEqual([]);
  expect(omittedFiles(filesAsChange(omits, { [file]: '' }))).toEqual([]);
});
