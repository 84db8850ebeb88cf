import { expect, test } from 'vitest';
import { omittedOnBase } from '../../lib/checks/omitted-files.ts';
import { filesAsChange } from './files-as-change.ts';

test.each([
  [
    'pyproject.toml',
    '[tool.coverage.run]\nomit = [\n  "*/demo.py", # A demo.\n  "tools/*",\n]\n[tool.other]\nomit = ["a.py"]\n',
  ],
  ['.coveragerc', '[run]\nbranch = true\nomit =\n    */demo.py\n    tools/*\n    /usr/*\nsource = stats\n'],
  ['setup.cfg', '[coverage:report]\nomit = */demo.py, tools/*\n'],
])('the files that %s omits from coverage are read from the base alone', (file, text) => {
  expect(omittedOnBase(filesAsChange({ [file]: text }, {}))).toEqual(['**/demo.py', 'tools/**']);
  expect(omittedOnBase(filesAsChange({}, { [file]: text }))).toEqual([]);
});
