import { expect, test } from 'vitest';
import { taskInReleaseNotes } from '../../../lib/checks/task/release-notes.ts';
import { filesAsChange } from '../files-as-change.ts';

const LOG = '## Next\n\n### Added\n\n- Sums.\n\n### Fixed\n\n- Halves.\n';

test.each([
  ['bugfix', { 'CHANGELOG.md': `${LOG}- Means.\n` }],
  ['feature', { 'CHANGELOG.md': LOG.replace('- Sums.', '- Sums.\n- Means.') }],
  ['bugfix', { 'HISTORY.md': 'Next\n====\n\n  * Fix means.\n' }],
  [undefined, { 'CHANGELOG.md': `${LOG}  - Fix means.\n` }],
  ['feature', { 'newsfragments/12.feature.rst': 'Means.\n' }],
  ['bugfix', { 'releasenotes/notes/means.yaml': 'fixes:\n  - Means.\n' }],
  [undefined, { 'CHANGELOG.md': `${LOG}- Means.\n`, 'newsfragments/12.feature.rst': 'Means.\n' }],
])('finds a %s in %j', (task, edits) => {
  expect(taskInReleaseNotes(filesAsChange({ 'CHANGELOG.md': LOG }, edits))).toBe(task);
});
