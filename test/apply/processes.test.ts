import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { teamWorld, USER } from '../support/installs.ts';
import { agent } from '../support/items.ts';
import { SCENARIOS, scenario } from '../support/scenarios.ts';
import { BINARY } from '../support/world.ts';

const KILLS = process.env.FAULTS === 'all' ? 50 : 5;

/** Runs the command, and calls `locked` when it takes the lock. Nothing is written before that. */
async function watchRun(s, state: string, locked: (child) => void) {
  const child = spawn(process.execPath, [BINARY, ...s.command], { cwd: s.project, env: s.env, stdio: 'ignore' });
  const watcher = fs.watch(s.at(state), (_, name) => {
    if (name !== 'lock') return;
    watcher.close();
    locked(child);
  });
  const [, signal] = await once(child, 'exit');
  watcher.close();
  return signal;
}

test.for(Object.keys(SCENARIOS))(
  '%s: a SIGKILL at a random moment ends in the old state or the new',
  { timeout: 3_600_000 },
  async (name, { annotate }) => {
    const s = await scenario(name);
    const state = `${name === 'rollback' ? 'project' : 'home'}/.claude/.registry`;
    let start = 0;
    s.restore();
    await watchRun(s, state, () => {
      start = performance.now();
    });
    const span = performance.now() - start;

    const tally = { old: 0, new: 0, journals: 0 };
    for (const share of fc.sample(fc.nat(1000), { seed: 3, numRuns: KILLS * 40, unbiased: true })) {
      s.restore();
      const signal = await watchRun(s, state, (child) => {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, (span * share) / 1000);
        child.kill('SIGKILL');
      });
      if (signal !== 'SIGKILL') continue;
      tally.journals += Number(s.exists(`${state}/journal`));
      tally[await s.outcome(`killed at ${share}`)]++;
      if (tally.old + tally.new === KILLS) break;
    }
    expect(tally.old + tally.new).toBe(KILLS);
    await annotate(JSON.stringify(tally));
  },
);

test('20 processes that install at once all get their item in', async () => {
  const names = Array.from({ length: 20 }, (_, index) => `agent-${index}`);
  const w = teamWorld(
    Object.fromEntries(names.map((name) => [`team/agents/${name}/agent.md`, agent(name, { skills: ['tidy'] })])),
  );
  await Promise.all(names.map((name) => w.install(name)));
  expect(await w.states('--check')).toEqual(Object.fromEntries([...names, 'tidy'].map((name) => [name, 'installed'])));
  expect(Object.keys(JSON.parse(w.read(`${USER}/registry.json`)).agents).sort()).toEqual(names.toSorted());
  expect(fs.readdirSync(w.at(USER, '.registry')).filter((name) => /lock|journal/.test(name))).toEqual([
    'applied.lock.json',
  ]);
});

test("a killed holder's lock is taken over without waiting", async () => {
  const s = await scenario('install');
  s.restore();
  await s.runWith({ FAULT: 'kill', FAULT_CALL: 'symlink' });
  expect(s.exists(`${USER}/.registry/lock`)).toBe(true);
  expect((await s.ok(s.command)).stderr).not.toContain('Waiting');
});
