import fs from 'node:fs';
import { expect, test } from 'vitest';
import { audit } from '../../../lib/operations/audit.ts';
import { bash, play, probe, startAgent, type ToolCall } from '../../support/client.ts';
import { markdown, skill } from '../../support/items.ts';
import { agent } from '../../support/orchard.ts';
import { world } from '../../support/world.ts';

// The audit is held to the client here: it warns of a rule, a prompt or a file only if that does not do its job.

type World = ReturnType<typeof world>;

async function passes(w: World, rule: string) {
  const { findings } = await audit(w.environment, { paths: ['.'], rules: [rule] });
  return findings.every(({ severity }) => severity === 'info');
}

async function sentFor(w: World, prompt: string) {
  return JSON.stringify((await play(w, () => undefined, { prompt })).turns);
}

const write = (w: World): ToolCall => ({ name: 'Write', input: { file_path: w.at('project/picked'), content: '' } });
const touch = () => bash('touch picked today');
const command = (fields: object, body: string) => ({
  'project/.claude/commands/pick.md': markdown({ description: 'Pick.', ...fields }, body),
});

test.each([
  [['Edit(picked)'], write, true],
  [['Write(picked)', 'Read(pick*)'], write, true],
  [['Write(picked)'], write, false],
  [['Edit({picked,sold})'], write, false],
  [['write'], write, false],
  [['Bash(touch * today)'], touch, true],
  [['Bash(touch:* today)'], touch, false],
  [['Bash(touch:picked*)'], touch, false],
  [['Bash(touch * today:*)'], touch, false],
  [['touch'], touch, false],
])('the deny rules %j stop the call', async (deny, call, stops) => {
  const w = world({ 'project/.claude/settings.json': JSON.stringify({ permissions: { deny } }) });
  await play(w, ({ index }) => (index ? undefined : call(w)), { allowedTools: ['Bash', 'Write'] });
  expect([!fs.existsSync(w.at('project/picked')), await passes(w, 'load/permission')]).toEqual([stops, stops]);
});

test.each([
  ['$0', true],
  ['$1', false],
])('%s takes the first argument: %s', async (variable, takes) => {
  const w = world(command({}, `Pick ${variable} first.`));
  const sent = await sentFor(w, '/pick pears plums');
  expect([sent.includes('Pick pears first.'), await passes(w, 'load/arguments')]).toEqual([takes, takes]);
});

test.each([
  ['Read', 'ls | head -1', true],
  ['Read', 'npm --version', false],
  ['Read', 'sh -c date', false],
  ['Bash(sh -c *)', 'sh -c date', true],
  ['Bash(echo:*), Bash(pwd)', 'echo $(pwd)', false],
  ['Bash', 'echo $(pwd)', true],
])('with %s allowed, the inline command %s runs: %s', async (tools, code, runs) => {
  const w = world(command({ 'allowed-tools': tools }, `Pick these: !\`${code}\``));
  const sent = await sentFor(w, '/pick');
  expect([sent.includes('Pick these:'), await passes(w, 'load/inline')]).toEqual([runs, runs]);
});

test.each([
  [{ 'user-invocable': false }, true],
  [{ 'disable-model-invocation': true }, false],
])('a skill with %j is preloaded: %s', async (fields, loads) => {
  const w = world({
    'project/.claude/skills/s/SKILL.md': skill('s', fields, 'Lift, never pull.'),
    'project/.claude/agents/picker.md': agent('picker', { skills: 's' }),
  });
  const { spawned } = await probe(w, { spawn: 'picker' });
  const isLoaded = JSON.stringify(spawned).includes('Lift, never pull.');
  expect([isLoaded, await passes(w, 'load/invocation')]).toEqual([loads, loads]);
});

test.each([
  ['@../docs/tone.md', true],
  ['@docs/tone.md', false],
])('%s in .claude/CLAUDE.md is imported: %s', async (line, imports) => {
  const w = world({
    'project/.claude/settings.json': '{}',
    'project/.claude/CLAUDE.md': line,
    'project/docs/tone.md': 'Lift, never pull.',
  });
  const sent = await sentFor(w, 'hello');
  expect([sent.includes('Lift, never pull.'), await passes(w, 'refs/import')]).toEqual([imports, imports]);
});

test('the model can read what a .claudeignore lists', async () => {
  const w = world({ 'project/.claude/settings.json': '{}', 'project/.claudeignore': '.env', 'project/.env': 'pears' });
  const read = { name: 'Read', input: { file_path: w.at('project/.env') } };
  const { turns } = await play(w, ({ index }) => (index ? undefined : read));
  expect(turns[1]?.results[0]?.text).toContain('pears');
  expect(await passes(w, 'load/location')).toBe(false);
});

test.each([
  [40, true],
  [52, false],
])('the listing holds %i long descriptions whole: %s', async (count, fits) => {
  const skills = Array.from({ length: count }, (_, n) => [
    `project/.claude/skills/s${n}/SKILL.md`,
    skill(`s${n}`, { description: `${'word '.repeat(100)}pears` }),
  ]);
  const w = world(Object.fromEntries(skills));
  const { turns } = await play(w, () => undefined);
  const whole = JSON.stringify(turns[0]?.request).split('word pears').length - 1;
  expect([whole === count, await passes(w, 'roster/cost')]).toEqual([fits, fits]);
});

test('a subagent cannot ask the person, although it lists the tool', async () => {
  const picker = agent('picker', { tools: 'Read, AskUserQuestion' }, 'Use AskUserQuestion first.');
  const w = world({ 'project/.claude/agents/picker.md': picker });
  const ask = { name: 'AskUserQuestion', input: { questions: [] } };
  const { turns } = await play(w, ({ index, id }) => (index ? undefined : id ? ask : startAgent('picker', 'Pick.')));
  expect(turns.find(({ id, index }) => id && index === 1)?.results[0]?.text).toContain(
    'not available inside subagents',
  );
  expect(await passes(w, 'load/missing-tool')).toBe(false);
});
