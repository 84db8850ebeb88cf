import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { validate as agent } from '../../lib/generated/agent.validate.js';
import { validate as source } from '../../lib/generated/source.validate.js';
import { schemaFaults } from '../../lib/items/schema-faults.ts';

const AGENT = { name: 'a', description: 'd', version: '1', author: 'me' };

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

it.each([
  [{ type: 'string' }, 5, 'the top level must be text or a map, and is 5'],
  [{ type: 'string' }, { command: '' }, '"command" is empty'],
  [{ enum: ['lint'] }, 'lnt', 'the top level cannot be "lnt"'],
  [{ enum: ['lint'] }, { command: '' }, '"command" is empty'],
])('reports one fault for a value that may take several forms', (form, value, message) => {
  const map = { type: 'object', properties: { command: { type: 'string', minLength: 1 } } };
  const validate = new Ajv({ allErrors: true, verbose: true }).compile({ anyOf: [form, map] });
  expect(schemaFaults(validate, value)).toMatchObject([{ message }]);
});
