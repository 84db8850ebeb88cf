import { spawnSync } from 'node:child_process';
import fs from 'fs-extra';
import { BARE_NODE, type Bench, registry } from '../bench.ts';
import { writeSkills } from '../inputs/skills.ts';
import { BINARY } from '../machine.ts';

/** Dies at the commit, with the lock held and the most to undo. */
const KILL_AT_COMMIT = `const fs = require('node:fs'), { renameSync } = fs;
fs.renameSync = (from, to) => (from.endsWith('journal') ? process.kill(process.pid, 'SIGKILL') : renameSync(from, to));`;

export function run(bench: Bench): void {
  const machine = bench.machine();
  writeSkills(machine.at('source/skills'), 181, bench.options.folder);
  fs.writeFileSync(machine.at('kill.cjs'), KILL_AT_COMMIT);
  const before = (): void => {
    machine.reset();
    const args = ['--require', machine.at('kill.cjs'), BINARY, 'install', '--all', '--from', machine.at('source')];
    const { signal } = spawnSync(process.execPath, args, { cwd: machine.project, env: { HOME: machine.home } });
    if (signal !== 'SIGKILL') throw new Error('The install was not killed.');
  };
  const commands = { '`node -e 0`': BARE_NODE, next: { ...registry('status'), before } };
  const measured = bench.measure(machine, commands, Math.min(bench.options.runs, 5));
  bench.report('`status` after a killed install of 181 skills', measured.next, measured['`node -e 0`']);
}
