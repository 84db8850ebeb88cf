import { expect, it } from 'vitest';
import { validate as agent } from '../../lib/generated/agent.validate.js';
import { validate as criterion } from '../../lib/generated/criterion.validate.js';
import { validate as source } from '../../lib/generated/source.validate.js';
import { schemaFaults } from '../../lib/items/schema-faults.ts';

const AGENT = { name: 'a', description: 'd', version: '1', author: 'me' };
const CRITERION = { name: 'a', description: 'd', gate: true, metric: 'm', pass_when: 'p' };

it('finds nothing in valid data', () => {
  expect(schemaFaults(agent, AGENT)).toEqual([]);
});

it('reports every fault at once, each with its path', () => {
  const faults = schemaFaults(agent, { ...AGENT, author: undefined, behaviors: ['ok', '../x'], tags: 'a, b' });
  expect(faults.map(({ path, message }) => [path, message])).toEqual([
    [['author'], '"author" is missing'],
    [['tags'], '"tags" must be a list, and is "a, b"'],
    [['behaviors', 1], '"behaviors[1]" is not a name: "../x"'],
  ]);
});

it('suggests the nearest key or value', () => {
  expect(schemaFaults(agent, { ...AGENT, color: 'purpel' })[0]?.fix).toMatch(/^Did you mean "purple"\?/);
  expect(schemaFaults(source, { audit: { presett: 'strict' } })[0]?.fix).toMatch(/^Did you mean "preset"\?/);
  expect(schemaFaults(agent, { ...AGENT, author: undefined, auther: 'me' })[0]?.fix).toContain('rename "auther"');
});

it('reports one fault for a value that may take several forms', () => {
  const messages = (check: unknown) => schemaFaults(criterion, { ...CRITERION, check }).map(({ message }) => message);
  expect(messages(5)).toEqual(['"check" must be text or a map, and is 5']);
  expect(messages({ command: '' })).toEqual(['"check.command" is empty']);
});
