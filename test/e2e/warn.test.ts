import { expect, test } from 'vitest';
import { validate } from '../../lib/generated/output/warn.validate.js';
import { agent, skill } from '../support/items.ts';
import { installedPlugins } from '../support/transcripts.ts';
import { twins } from '../support/twins.ts';
import { world } from '../support/world.ts';

test('names the siblings that overlap, down to --above', async () => {
  const { run } = world(twins('project/.claude/agents'));
  const { code, json } = await run('warn --name tuner --json');
  expect(validate(json)).toBe(true);
  expect([code, json.siblings.map(({ name }) => name)]).toEqual([0, ['optimizer']]);
  expect((await run('warn --name tuner --above 0.01')).stdout).toMatch(/optimizer.*\n.*writer/);
  expect((await run('warn --name writer')).stdout).toContain('No agent overlaps');
});

test("finds a plugin's skill by its full name", async () => {
  const description = 'Builds a slide deck from an outline, with charts and speaker notes.';
  const { home, run, write } = world({ 'home/.claude/skills/slides/SKILL.md': skill('slides', { description }) });
  write(installedPlugins(home, { kit: { 'skills/deck/SKILL.md': skill('deck', { description }) } }));
  const { json } = await run('warn --name kit:deck --json');
  expect(json).toMatchObject({ kind: 'skill', name: 'kit:deck', siblings: [{ name: 'slides' }] });
});

test('an agent with spaces in its name is also found by the name that it was installed under', async () => {
  const { run } = world({ 'project/.claude/agents/a.md': agent('Backend Architect') });
  expect((await run('warn --name backend-architect --json')).json.name).toBe('Backend Architect');
});

test('a mistyped name or score exits 2 and says what to type', async () => {
  const { run } = world(twins('project/.claude/agents'));
  expect(await run('warn --name tunre')).toMatchObject({ code: 2, stderr: expect.stringContaining('"tuner"') });
  expect(await run('warn --name tuner --above 70')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('0 to 1'),
  });
});

test('--hook answers a payload as the hook does, and exits 0 on anything else', async () => {
  const { run } = world(twins('project/.claude/agents'));
  const input = JSON.stringify({ session_id: 's', tool_name: 'Task', tool_input: { subagent_type: 'tuner' } });
  expect((await run('warn --hook', { input })).json.hookSpecificOutput.additionalContext).toContain('optimizer');
  expect(await run('warn --hook', { input: '{"tool' })).toMatchObject({ code: 0, stdout: '', stderr: '' });
});

test.each(['--above zz', '--above', '--kind zz', '--unknown', 'extra'])(
  'the mistake %j exits 2, but 0 in a hook',
  async (mistake) => {
    const { run } = world({});
    expect((await run(`warn --name a ${mistake}`)).code).toBe(2);
    expect(await run(`warn --hook ${mistake}`)).toMatchObject({
      code: 0,
      stdout: '',
      stderr: expect.stringContaining('did not run'),
    });
  },
);
