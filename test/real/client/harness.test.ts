import { expect, test } from 'vitest';
import { bash, claude, play, probe, startAgent } from '../../support/client.ts';
import { CLAUDE_CODE } from '../../support/client-packages.ts';
import { agent, skill } from '../../support/items.ts';
import { world } from '../../support/world.ts';

const team = {
  'home/.claude/agents/lead.md': agent('lead', { tools: ['Agent'] }),
  'home/.claude/agents/worker.md': agent('worker', { tools: ['Bash'] }),
  'home/.claude/agents/broken.md': agent('broken', { tools: ['gh'] }),
  'home/.claude/skills/tidy/SKILL.md': skill('tidy'),
  'project/CLAUDE.md': 'Mind the gap.\n',
};

test('the probe reports what the client loads, starts and sends', async () => {
  const seen = await probe(world(team), { spawn: ['lead', 'worker'], skill: 'tidy' });
  expect(seen.agentListing.lead).toBe('Use when lead is needed.');
  expect(seen.skillListing.tidy).toBe('Use when tidy is needed.');
  expect(seen.memory).toContain('Mind the gap.');
  expect(seen.skill?.text).toContain('Do the tidy procedure.');
  expect(seen.spawned?.system).toContain('You are lead.');
  expect(seen.spawned?.nested).toMatchObject({ ok: true, tools: ['Bash'] });
});

test('the probe reports an agent that the client refuses to start', async () => {
  const { spawned } = await probe(world(team), { spawn: 'broken' });
  expect(spawned).toMatchObject({ ok: false, error: expect.stringContaining('gh') });
});

test('a script plays the main thread and a subagent, and sees their tool results', async () => {
  const { turns } = await play(
    world(team),
    ({ agent, index, results }) => {
      if (agent === 'worker') return index === 0 ? bash('echo $((6 * 7))') : `The answer is ${results[0]?.text}.`;
      return index === 0 ? startAgent('worker', 'Work it out.') : undefined;
    },
    { allowedTools: ['Bash'] },
  );
  expect(turns.findLast(({ agent }) => agent === 'main')?.text).toContain('The answer is 42.');
});

test('the client is the pinned version', async () => {
  expect((await claude(world(), ['--version'])).stdout).toContain(CLAUDE_CODE.version);
});
