import { expect, test } from 'vitest';
import { createItem } from '../../lib/items/create-item.ts';
import type { Kind } from '../../lib/items/item.ts';
import { dependenciesOf } from '../../lib/roster/dependencies.ts';
import { impliedEdges, stagesOf } from '../../lib/roster/graph-shape.ts';
import { agent } from '../support/items.ts';

const item = (kind: Kind, name: string, body = '') =>
  createItem({ kind, name, native: false, path: `${name}.md`, bytes: Buffer.from(agent(name, {}, body)) });

const known = [item('skill', 'tidy'), item('agent', 'tidy')];
const callsIn = (body: string) =>
  dependenciesOf(item('agent', 'one', body), (kind, name) => known.find((it) => it.kind === kind && it.name === name));

test.each([
  'Run /tidy.',
  'Run `/kit:tidy --all` first.',
  'Call Skill("tidy").',
  'Use the **tidy** skill.',
  'Load skill `tidy`.',
  'See [it](../tidy/SKILL.md).',
  '```\n/tidy src\n```',
])('%j calls the skill', (body) => {
  expect(callsIn(body)).toMatchObject([{ kind: 'skill', name: 'tidy', via: 'prose' }]);
});

test.each([
  'Keep it tidy.',
  'Read src/tidy, /tidy/x and /tidy.json.',
  'Run /tidy-up.',
  'Send POST /tidy.',
  'See [it](/tidy) or https://example.com/tidy.',
  '```sh\ncd /tidy\n```',
])('%j calls nothing', (body) => {
  expect(callsIn(body)).toEqual([]);
});

test('a subagent_type calls the agent', () => {
  expect(callsIn('Start it with subagent_type: "tidy".')).toMatchObject([{ kind: 'agent' }]);
});

test('the members of a cycle neither imply each other nor get a stage', () => {
  const needs = new Map(Object.entries({ top: ['a', 'b', 'leaf'], a: ['b'], b: ['a', 'leaf'], leaf: [] }));
  const impliedBy = impliedEdges(needs);
  expect(['a', 'b', 'leaf'].map((to) => impliedBy('top', to))).toEqual([undefined, undefined, 'a']);
  expect(stagesOf(needs)).toEqual([['leaf']]);
});
