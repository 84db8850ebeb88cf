import { expect, test } from 'vitest';
import { planCheck } from '../../lib/operations/check.ts';
import { changed, packageJson } from '../support/change.ts';

const wheel = (more = '') => ({
  'pyproject.toml': `[build-system]\n[project]\nclassifiers = []\n${more}`,
  'src/stats/__init__.py': '',
});

async function taskOf(base: Record<string, string>, file: string, more = {}) {
  const repo = changed({ ...base, [file]: 'n = 1\n' }, { [file]: 'n = 2\n', ...more }, { branch: 'fix/x' });
  return (await planCheck(repo.environment)).taskType;
}

test.each([
  ['chore', 'tasks.py', wheel()],
  ['chore', 'scripts/release.py', wheel('[project.scripts]\nstats = "stats:main"\n')],
  ['bugfix', 'scripts/stats.py', wheel('[tool.setuptools]\nscript-files = ["scripts/stats.py"]\n')],
  ['bugfix', 'tools/cli.py', wheel('[project.scripts]\nstats = "tools.cli:main"\n')],
  ['bugfix', 'tools/sums.py', { ...wheel(), 'src/stats/__init__.py': 'from tools.sums import n\n' }],
  ['bugfix', 'tasks.py', { ...wheel(), 'pyproject.toml': '[build-system]\n' }],
  ['bugfix', 'tools/sums.py', { ...wheel('script-files = ["scripts/a.py"]'), 'scripts/a.py': 'import tools.sums\n' }],
  ['chore', 'scripts/release.js', packageJson({ files: ['lib'] })],
  ['chore', 'build.mjs', packageJson({ files: ['lib'] })],
  ['bugfix', 'bin/cli.ts', packageJson({ files: ['dist'], bin: 'dist/cli.js' })],
  ['bugfix', 'tools/sums.ts', { ...packageJson({ files: ['dist'] }), 'index.ts': "export * from '@/tools/sums';" }],
])('it is a %s to mend %s in %j', async (task, file, base) => {
  expect(await taskOf(base, file)).toBe(task);
});

test('a change cannot make a folder its tooling by no longer publishing it', async () => {
  const base = packageJson({ files: ['lib', 'tools'] });
  expect(await taskOf(base, 'tools/sums.js', packageJson({ files: ['lib'] }))).toBe('bugfix');
});
