import path from 'node:path';
import fs from 'fs-extra';
import { BARE_NODE, type Bench, type Measurement, registry } from '../bench.ts';
import { writeSkills } from '../inputs/skills.ts';
import type { Command, Machine } from '../machine.ts';
import { peersFor } from '../peers.ts';

const SKILLS = 181;

/** The least that any installer must do. */
const FLOOR = `const fs = require('node:fs'), { createHash } = require('node:crypto');
(function copy(from, to) {
  fs.mkdirSync(to, { recursive: true });
  for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
    if (entry.isDirectory()) copy(from + '/' + entry.name, to + '/' + entry.name);
    else {
      const bytes = fs.readFileSync(from + '/' + entry.name);
      createHash('sha256').update(bytes).digest('hex');
      fs.writeFileSync(to + '/' + entry.name, bytes);
    }
  }
})(process.argv[2], process.argv[3]);`;

function installOn(machine: Machine, source: string): Command {
  return { ...registry('install', '--all', '--from', source), before: () => machine.reset() };
}

function floorOn(machine: Machine, source: string): Command {
  fs.writeFileSync(machine.at('floor.cjs'), FLOOR);
  return { args: [machine.at('floor.cjs'), source, path.join(machine.home, '.claude')], before: () => machine.reset() };
}

/** Everything here runs on the Node that the peers need, ours included. */
function compareWithPeers(bench: Bench, machine: Machine, source: string, node: string): void {
  const peers = peersFor(machine, source, node);
  for (const [name, { install, folder }] of Object.entries(peers)) {
    machine.run(install);
    if (fs.readdirSync(folder).length !== SKILLS) throw new Error(`${name} did not install every skill`);
  }
  const commands: Record<string, Command> = {
    ...Object.fromEntries(Object.entries(peers).map(([name, { install }]) => [name, install])),
    ours: { ...installOn(machine, source), node },
    'the floor': { ...floorOn(machine, source), node },
  };
  const { ours, 'the floor': floor, ...others } = bench.measure(machine, commands, Math.min(bench.options.runs, 11));
  if (!ours || !floor) return;
  bench.report("our install, on the peers' Node", ours, floor, { atMost: 2 });
  for (const other of Object.values<Measurement>(others)) {
    bench.report(`${other.label}, with no gate`, other, floor);
    bench.report('our install', ours, other, { atMost: 1 });
  }
}

export function run(bench: Bench): void {
  const { folder, peers, runs } = bench.options;
  const machine = bench.machine();
  const [source, large] = [machine.at('source'), machine.at('large')];
  writeSkills(`${source}/skills`, SKILLS, folder);
  writeSkills(`${large}/skills`, 10 * SKILLS, folder);

  const first = bench.measure(machine, { install: installOn(machine, source), 'the floor': floorOn(machine, source) });
  bench.report('a gated install of 181 skills', first.install, first['the floor'], { atMost: 2, megabytes: 150 });
  if (peers) compareWithPeers(bench, machine, source, peers);
  const sizes = bench.measure(
    machine,
    { '181': installOn(machine, source), large: installOn(machine, large) },
    Math.min(runs, 5),
  );
  bench.report('an install of 1,810 skills', sizes.large, sizes['181'], { atMost: 10, megabytes: 300 });

  const inLarge = { env: { HOME: machine.at('large-home') } };
  machine.run(installOn(machine, source));
  machine.run({ ...registry('install', '--all', '--from', large), ...inLarge });
  for (const [name, atMost] of [
    ['status', 2],
    ['update', 3],
  ] as const) {
    const commands = { '`node -e 0`': BARE_NODE, '181': registry(name), large: { ...registry(name), ...inLarge } };
    const measured = bench.measure(machine, commands);
    const what = name === 'status' ? '`status`' : '`update` with nothing to do';
    bench.report(`${what}, 181 skills`, measured['181'], measured['`node -e 0`'], { atMost });
    bench.report(`${what}, 1,810 skills`, measured.large, measured['181'], { atMost: 10, megabytes: 300 });
    const first = { ...registry(name), before: () => fs.emptyDirSync(machine.at('tmp')) };
    const cold = bench.measure(machine, { '`node -e 0`': BARE_NODE, first }, Math.min(runs, 9));
    bench.report(`${what}, 181 skills, first run after a change`, cold.first, cold['`node -e 0`']);
  }
}
