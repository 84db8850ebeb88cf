import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { install, RegistryError, rollback, status, sync, uninstall, update } from '../../lib/index.ts';
import { agent, skill } from '../support/items.ts';
import { world } from '../support/world.ts';

const SLOTS = 4;
const body = Array.from({ length: SLOTS }, (_, slot) => `slot ${slot}:`).join('\n\nBetween.\n\n');
const ITEMS = {
  a: { upstream: 'team/agents/a/agent.md', installed: 'agents/a.md', text: agent('a', { skills: ['s'] }, body) },
  b: { upstream: 'team/agents/b/agent.md', installed: 'agents/b.md', text: agent('b', {}, body) },
  s: { upstream: 'team/skills/s/SKILL.md', installed: 'skills/s/SKILL.md', text: skill('s', {}, body) },
};

const name = fc.constantFrom('a', 'b', 's');
const slot = fc.nat(SLOTS - 1);
const step = (weight: number, fields: object) => ({ weight, arbitrary: fc.record(fields) });
const anyStep = fc.oneof(
  step(4, { do: fc.constant('install'), name }),
  step(4, { do: fc.constant('edit'), name, slot }),
  step(4, { do: fc.constant('upstream'), name, slot }),
  step(4, { do: fc.constant('update'), prefer: fc.constantFrom(undefined, undefined, 'ours') }),
  step(1, { do: fc.constant('add'), place: fc.constantFrom('skills/s', 'skills/mine', 'agents') }),
  step(2, { do: fc.constant('uninstall'), name }),
  step(2, { do: fc.constant('rollback') }),
  step(1, { do: fc.constant('sync') }),
);

/**
 * The model is the list of words that the person has written. Whatever happens, each stays in a file that the client
 * loads or the person sees: never only in the history.
 */
async function play(steps, project: boolean, seen: Set<string>) {
  const w = world(Object.fromEntries(Object.values(ITEMS).map(({ upstream, text }) => [upstream, text])), {
    keep: true,
  });
  const root = project ? 'project/.claude' : 'home/.claude';
  const scope = project ? { project } : { user: true };
  const written: string[] = [];
  const mark = (file: string, at: number, word: string) =>
    w.write({ [file]: w.read(file).replace(`slot ${at}:`, `slot ${at}: ${word}`) });
  const commands = {
    install: ({ name }) => install(w.environment, { ...scope, names: [name], from: w.at('team') }),
    update: ({ prefer }) => update(w.environment, { ...scope, prefer }),
    uninstall: ({ name }) => uninstall(w.environment, { ...scope, names: [name] }),
    rollback: () => rollback(w.environment, scope),
    sync: () => sync(w.environment, scope),
  };
  /** Returns whether the command went through. One that is refused must have changed nothing. */
  const run = async (next) => {
    const before = w.snapshot(root);
    const result = await commands[next.do](next).catch((error) => {
      if (!(error instanceof RegistryError)) throw error;
      return { status: 'refused' };
    });
    if (result.status === 'refused') expect(w.snapshot(root)).toEqual(before);
    seen.add(`${next.do} ${result.status ?? 'done'}`);
    if (JSON.stringify(result).includes('merged with')) seen.add('merge');
    return result.status;
  };

  try {
    for (const [index, next] of steps.entries()) {
      const word = `<${index}>`;
      const installed = `${root}/${ITEMS[next.name]?.installed}`;
      if (next.do === 'upstream') mark(ITEMS[next.name].upstream, next.slot, `new${index}`);
      else if (next.do === 'edit' && fs.existsSync(w.at(installed))) {
        mark(installed, next.slot, word);
        written.push(word);
      } else if (next.do === 'add') {
        w.write({ [`${root}/${next.place}/mine-${index}.txt`]: word });
        written.push(word);
      } else if (next.do !== 'edit') {
        const outcome = await run(next);
        if (next.do !== 'rollback') {
          const after = w.snapshot(root, { times: true });
          await run(next);
          expect(w.snapshot(root, { times: true })).toEqual(after);
        }
        if (next.do === 'update' && outcome === 'done') {
          const { items } = await status(w.environment, { ...scope, check: true });
          expect(items.filter(({ state }) => ['outdated', 'conflicted', 'missing'].includes(state))).toEqual([]);
        }
      }
      const visible = JSON.stringify([
        w.snapshot(root, { skip: /^\.registry/ }),
        fs.existsSync(w.at(root, 'skills/s')) && w.snapshot(fs.realpathSync(w.at(root, 'skills/s'))),
      ]);
      expect(written.filter((mine) => !visible.includes(mine))).toEqual([]);
      expect(visible).not.toContain('<<<<<<<');
    }
  } finally {
    w.remove();
  }
}

test('no sequence of commands loses an edit or a foreign file, and a repeated command changes nothing', async () => {
  const seen = new Set<string>();
  const sequences = fc.array(anyStep, { minLength: 12, maxLength: 24 });
  await fc.assert(
    fc.asyncProperty(sequences, fc.boolean(), (steps, project) => play(steps, project, seen)),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40) },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(['merge', 'update conflict', 'install refused', 'rollback done', 'rollback refused']),
  );
});
