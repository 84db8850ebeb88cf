import fc from 'fast-check';
import { expect, it } from 'vitest';
import { clientFaults } from '../../../lib/items/client-faults.ts';
import { createItem } from '../../../lib/items/create-item.ts';
import type { Item } from '../../../lib/items/item.ts';
import { repairItem } from '../../../lib/items/repair.ts';
import { writeFrontmatter } from '../../../lib/syntax/frontmatter/write-frontmatter.ts';
import { probe } from '../../support/client.ts';
import { messyAgent, sentence } from '../../support/messy-frontmatter.ts';
import { world } from '../../support/world.ts';

const toItem = (text: string, index: number) =>
  createItem({
    kind: 'agent',
    name: `a${index}`,
    native: false,
    path: 'a.md',
    bytes: Buffer.from(text.replace('NAME', `a${index}`)),
  });

const AGENTS = fc
  .sample(messyAgent, { seed: 1, numRuns: 600 })
  .map(toItem)
  .filter(({ document }) => document.data.description);

/** Gives the client these agents, and returns a test of whether it read one whole. */
async function load(items: Item[], textOf = (item: Item) => item.document.raw) {
  const files = items.map((item) => [`home/.claude/agents/${item.name}.md`, textOf(item)]);
  const { agentListing, agentTools } = await probe(world(Object.fromEntries(files)));
  const letters = (text: unknown) => String(text).replace(/\\[nt]|[\s"'\\]/g, '');
  return ({ name, document }: Item) =>
    agentTools[name] === 'Read, Grep' && letters(agentListing[name]).includes(letters(document.data.description));
}

const texts = (items: Item[]) => items.map(({ document }) => document.raw);

it('finds a fault in just those agents that the client drops or cuts', async () => {
  const isWhole = await load(AGENTS);
  const faultsOf = (item: Item) => clientFaults(item.document, 'agent');
  // The listing does not show the model, nor frontmatter that leaks into the prompt.
  const visible = (item: Item) =>
    faultsOf(item).some(({ code, message }) => code !== 'early-end' && !message.includes('"model"'));
  expect(texts(AGENTS.filter((item) => !isWhole(item) && faultsOf(item).length === 0))).toEqual([]);
  expect(texts(AGENTS.filter((item) => isWhole(item) && visible(item)))).toEqual([]);
  expect(AGENTS.filter(isWhole).length).toBeGreaterThan(100);
  expect(AGENTS.filter(visible).length).toBeGreaterThan(100);
});

it('knows which values in brackets the client forgives in a file with CRLF', async () => {
  const hints = ['[a] [b]', '[[a] b]', '{a} b', '[a] b', '[a] [b #c]', '{a', '[a] [b]\r\nnotes: >\r\n  c'];
  const head = '---\r\nname: NAME\r\ndescription: Picks.\r\ntools: Read, Grep\r\n';
  const agents = hints.map((hint) => `${head}hint: ${hint}\r\n---\r\nPick.\r\n`).map(toItem);
  const isWhole = await load(agents);
  const forgiven = agents.filter(({ document }) => clientFaults(document, 'agent').every((one) => one.isForgiven));
  expect(texts(forgiven)).toEqual(texts(agents.filter(isWhole)));
  expect(forgiven).toHaveLength(3);
});

it('loads every one of them whole after the repair', async () => {
  const isWhole = await load(AGENTS, (item) => repairItem(item)?.text ?? item.document.raw);
  expect(texts(AGENTS.filter((item) => !isWhole(item)))).toEqual([]);
});

it('loads whatever we write', async () => {
  const written = fc
    .sample(fc.array(sentence, { minLength: 1, maxLength: 3 }), { seed: 1, numRuns: 200 })
    .map((lines) =>
      writeFrontmatter({
        name: 'NAME',
        description: `For ${lines.join('\n')}`,
        notes: { lines },
        tools: ['Read', 'Grep'],
      }),
    )
    .map(toItem);
  const isWhole = await load(written);
  expect(texts(written.filter((item) => !isWhole(item)))).toEqual([]);
});

it('starts an installed agent that the client would have dropped, with its whole description and its tools', async () => {
  const description = 'Use for design. Examples:\n\n<example>\nuser: "Fix #12 --- fast"\n</example>';
  const w = world({
    'team/design/ui.md': `\n---\nname: UI Designer\ndescription: ${description}\ntools: read, write\n---\nYou design.\n`,
  });
  expect((await w.run(['install', '--from', w.at('team'), 'ui-designer'])).code).toBe(0);
  const { agentListing, spawned } = await probe(w, { spawn: 'UI Designer' });
  expect(agentListing['UI Designer']).toBe(description);
  expect(spawned).toMatchObject({ ok: true, tools: ['Read', 'Write'], system: expect.stringContaining('You design.') });
});
