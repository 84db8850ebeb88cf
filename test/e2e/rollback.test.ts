import { expect, test } from 'vitest';
import { validate as isHistory } from '../../lib/generated/output/history.validate.js';
import { validate as isRollback } from '../../lib/generated/output/rollback.validate.js';
import { install, rollback, uninstall } from '../../lib/index.ts';
import { teamWorld, USER, VISIBLE } from '../support/installs.ts';

const SOLO = `${USER}/agents/solo.md`;

test('each rollback goes one further back, and an id goes to just after that transaction', async () => {
  const w = teamWorld();
  const states = [];
  for (const command of ['install --from ../team solo', 'install --from ../team lead', 'uninstall solo']) {
    await w.ok(command);
    states.push(w.snapshot('home', VISIBLE));
  }
  await w.refuses('rollback --dry-run', 0);
  expect(isRollback((await w.ok('rollback --json')).json)).toBe(true);
  expect(w.snapshot('home', VISIBLE)).toEqual(states[1]);
  await w.ok('rollback');
  expect(w.snapshot('home', VISIBLE)).toEqual(states[0]);

  const { json } = await w.ok('history --json');
  expect(isHistory(json)).toBe(true);
  expect(json.transactions.filter(({ undone }) => undone).map(({ id }) => id)).toEqual([3, 2]);
  await w.ok('rollback 3');
  expect(w.snapshot('home', VISIBLE)).toEqual(states[2]);
  await w.refuses('rollback 3', 0);
  await w.refuses('rollback 9', 2);
});

test('an edit made since is merged into the earlier text', async () => {
  const w = teamWorld();
  await w.install('solo');
  w.edit('team/agents/solo/agent.md', 'Five.', 'Theirs.');
  await w.ok('update');
  w.edit(SOLO, 'One.', 'Mine.');
  await w.ok('rollback');
  expect(w.read(SOLO)).toMatch(/Mine\.[\s\S]+Five\./);
});

test('an edit that would be lost stops it, and --force keeps a copy', async () => {
  const w = teamWorld();
  await w.install('solo tidy');
  w.edit(SOLO, 'One.', 'Mine.');
  w.write({ [`${USER}/skills/tidy/mine.txt`]: 'Mine.' });
  const { text } = await w.refuses('rollback', 1);
  expect(text).toContain('agents/solo.md');
  expect(text).toContain('tidy/mine.txt');
  await w.ok('rollback --force');
  expect(w.read(`${USER}/.registry/history/2/before/agents/solo.md`)).toContain('Mine.');
});

test("pruning keeps the last 50 transactions, a person's replaced file, and the bases in use", async () => {
  const w = teamWorld({ [SOLO]: 'Mine.' });
  const from = w.at('team');
  await install(w.environment, { names: ['solo'], from, force: true });
  for (let round = 0; round < 27; round++) {
    await install(w.environment, { names: ['tidy'], from });
    await uninstall(w.environment, { names: ['tidy'] });
  }
  const ids = (await w.ok('history --json')).json.transactions.map(({ id }) => id);
  expect(ids.slice(-3)).toEqual([7, 6, 1]);
  expect(w.read(`${USER}/.registry/history/1/before/agents/solo.md`)).toBe('Mine.');
  await expect(rollback(w.environment, { id: 1 })).rejects.toThrow('pruned');
  w.edit(SOLO, 'One.', 'Mine.');
  w.edit('team/agents/solo/agent.md', 'Five.', 'Theirs.');
  await w.ok('update');
});
