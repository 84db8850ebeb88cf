import { expect, test } from 'vitest';
import { check } from '../../lib/operations/check.ts';
import { changed, LIBRARY, manifest } from '../support/change.ts';

const profile = (feature: string) =>
  `---\nname: own\ndescription: Ours.\ndetect-files: [package.json]\ncriteria-feature: [${feature}]\ncriteria-bugfix: [all-tests-pass]\ncriteria-refactor: [all-tests-pass]\n---\n`;
const BASE = { ...LIBRARY, '.claude/profiles/own.md': profile('all-tests-pass, has-test-coverage') };
const run = (change: Record<string, string>) =>
  check(changed(BASE, change).environment, { criteria: ['all-tests-pass'] });

test.each([
  ['.claude/registry.json: checks.testFiles', manifest({ test: 'node --test', testFiles: ['**'] })],
  ['.claude/profiles/own.md: its text', { '.claude/profiles/own.md': profile('all-tests-pass') }],
])('a change that edits its own rules needs review: %s', async (edit, change) => {
  const { verdict, criteria_results } = await run(change);
  expect(verdict).toBe('needs-review');
  expect(criteria_results).toMatchObject([{ status: 'pass' }, { criterion: 'rules-unchanged', gate: true }]);
  expect(criteria_results[1]?.evidence.split('\n').slice(1)).toEqual([edit]);
});

test('an added agent, a comment and a page in a folder called profiles edit no rule', async () => {
  const { verdict } = await run({
    '.claude/registry.json': '// Ours.\n{ "agents": { "devops": "*" }, "checks": { "test": "node --test" } }',
    'profiles/team.md': '# The team\n',
  });
  expect(verdict).toBe('pass');
});
