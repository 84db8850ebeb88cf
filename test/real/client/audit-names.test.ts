import fs from 'node:fs';
import { expect, test } from 'vitest';
import { audit } from '../../../lib/operations/audit.ts';
import { callSkill, play, probe } from '../../support/client.ts';
import { markdown, skill } from '../../support/items.ts';
import { agent, PLUGIN, under } from '../../support/orchard.ts';
import { world } from '../../support/world.ts';

// The audit is held to the client here: it warns of a setting, an answer or a name only if that has no effect.

const SKILL = { 'project/.claude/skills/s/SKILL.md': skill('s') };

async function passes(w: ReturnType<typeof world>, rule: string, path = '.') {
  return (await audit(w.environment, { paths: [path], rules: [rule] })).findings.length === 0;
}

test.each([
  [{ permissions: { defaultMode: 'acceptEdits' }, effortLevel: 'utmost' }, true],
  [{ permissions: { defaultMode: 'allowEdits' } }, false],
  [{ permissions: { allow: 'Read' } }, false],
  [{ enabledPlugins: ['kit@market'] }, false],
  [{ statusLine: { command: 'date' } }, false],
  [{ includeCoAuthoredBy: 'no' }, false],
])('a deny rule beside %j holds: %s', async (more: { permissions?: object }, holds) => {
  const settings = { ...more, permissions: { deny: ['Skill(s)'], ...more.permissions } };
  const w = world({ ...SKILL, 'project/.claude/settings.json': JSON.stringify(settings) });
  const { skill: called } = await probe(w, { skill: 's' });
  expect([!called?.ok, await passes(w, 'load/settings')]).toEqual([holds, holds]);
});

test.each([
  [{ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny' } }, true],
  [{ decision: 'block' }, true],
  [{ hookSpecificOutput: { permissionDecision: 'deny' } }, false],
  [{ permissionDecision: 'deny' }, false],
  [{ decision: 'deny' }, false],
])('the answer %j stops a call: %s', async (answer, stops) => {
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: `echo '${JSON.stringify(answer)}'` }] }] };
  const w = world({ ...SKILL, 'project/.claude/settings.json': JSON.stringify({ hooks }) });
  const { skill: called } = await probe(w, { skill: 's' });
  expect([!called?.ok, await passes(w, 'load/hook')]).toEqual([stops, stops]);
});

test('a hook finds the prompt under "prompt", and the result of a call under "tool_response"', async () => {
  const keeping = (file: string) => [{ hooks: [{ type: 'command', command: `cat > ${file}` }] }];
  const hooks = { UserPromptSubmit: keeping('asked'), PostToolUse: keeping('called') };
  const w = world({ ...SKILL, 'project/.claude/settings.json': JSON.stringify({ hooks }) });
  await probe(w, { skill: 's' });
  const keysOf = (file: string) => Object.keys(JSON.parse(fs.readFileSync(w.at(`project/${file}`), 'utf8')));
  expect(keysOf('asked').filter((key) => key.endsWith('prompt'))).toEqual(['prompt']);
  expect(keysOf('called').filter((key) => /^tool_(?:output|res)/.test(key))).toEqual(['tool_response']);
});

test.each([
  ['orchard:picker', true],
  ['picker', false],
])("a plugin's agent answers to %s: %s", async (name, answers) => {
  const files = {
    ...PLUGIN,
    'agents/picker.md': agent('picker', {}, 'You pick pears.'),
    'skills/s/SKILL.md': markdown({ description: 'Use when picking.', context: 'fork', agent: name }, 'Pick.'),
  };
  const w = world(under('project/orchard', files));
  const options = { pluginDirs: ['project/orchard'] };
  const { spawned } = await probe(w, { ...options, spawn: name });
  const { turns } = await play(w, ({ index, id }) => (index || id ? undefined : [callSkill('orchard:s')]), options);
  const isForked = JSON.stringify(turns).includes('You pick pears.');
  expect([spawned?.ok, isForked, await passes(w, 'refs/name', 'orchard')]).toEqual([answers, answers, answers]);
});
