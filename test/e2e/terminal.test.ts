import { spawn, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shellQuoted } from '../../lib/core/shell-word.ts';
import { teamWorld } from '../support/installs.ts';
import { BINARY } from '../support/world.ts';

const hasScript = spawnSync('script', ['--version']).stdout?.includes('util-linux') ?? false;

/** Runs the binary on a real terminal, and types `keys` once `question` shows. */
function answer(w: ReturnType<typeof teamWorld>, args: string, question: string, keys: string) {
  const command = `stty cols 120 rows 40; ${shellQuoted(process.execPath)} ${shellQuoted(BINARY)} ${args}`;
  const child = spawn('script', ['-qec', command, '/dev/null'], { cwd: w.project, env: { ...w.env, TERM: 'xterm' } });
  let shown = '';
  child.stdout.on('data', (text) => {
    const wasAsked = shown.includes(question);
    shown += text;
    if (!wasAsked && shown.includes(question)) child.stdin.write(keys);
  });
  return new Promise((resolve) => child.on('close', resolve));
}

test.skipIf(!hasScript)('the picker starts with everything ticked, and installs what is left so', async () => {
  const w = teamWorld();
  expect(await answer(w, 'install --from ../team', 'Install which?', ' \r')).toBe(0);
  expect(Object.keys(await w.states())).toEqual(['solo', 'worker', 'tidy']);
});

test.skipIf(!hasScript)('a gain of power is asked about, and the default is no', async () => {
  const w = teamWorld();
  await w.install('solo');
  w.edit('team/agents/solo/agent.md', '- Read', '- Bash');
  expect(await answer(w, 'update', 'Go ahead?', '\r')).toBe(1);
  expect(await w.states()).toEqual({ solo: 'outdated' });
  expect(await answer(w, 'update', 'Go ahead?', 'y\r')).toBe(0);
  expect(await w.states()).toEqual({ solo: 'installed' });
});
