import { expect, test } from 'vitest';
import { costOf, listingOf } from '../../lib/roster/cost.ts';
import { markdown } from '../support/items.ts';
import { itemOf } from './items.ts';

test.each([
  [{ tools: 'Read Grep' }, false, 'Read, Grep'],
  [{}, false, 'All tools'],
  [{ tools: [] }, false, 'All tools'],
  [{ disallowedTools: 'Write' }, false, 'All tools except Write'],
  [{ tools: ['Read', 'gh'] }, true, 'Read'],
  [{ tools: ['gh'] }, true, 'All tools'],
])("an agent's line with %j", (fields, native, tools) => {
  const agent = itemOf('agent', 'a', { description: 'Does it.', ...fields }, '', { native });
  expect(listingOf(agent)).toBe(`- a: Does it. (Tools: ${tools})`);
});

test("a skill's description is cut where the client cuts it, and an agent's is not", () => {
  const fields = { description: 'x'.repeat(1500), when_to_use: 'y'.repeat(500) };
  expect(listingOf(itemOf('skill', 's', fields))).toHaveLength('- s: '.length + 1536);
  expect(listingOf(itemOf('agent', 'a', { description: 'x'.repeat(2000) }))).toContain('x'.repeat(2000));
});

test('what is hidden from the model costs nothing until it is used', () => {
  const hidden = itemOf('command', 'c', { description: 'Does it.', 'disable-model-invocation': 'yes' }, 'x'.repeat(40));
  expect(costOf(hidden)).toEqual({ perTurn: 0, whenUsed: 10 });
});

test('a command skill costs a line for each of its commands', () => {
  const read = () => Buffer.from(markdown({ description: 'Does it.' }, 'Body.'));
  const files = ['commands/up.md', 'commands/down.md', 'ref/x.md'].map((path) => ({ path, executable: false, read }));
  expect(listingOf(itemOf('skill', 'ops', {}, '', { commandSkill: true, files }))).toBe(
    '- ops:up: Does it.\n- ops:down: Does it.',
  );
});
