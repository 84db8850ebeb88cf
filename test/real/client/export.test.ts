import fs from 'node:fs';
import { expect, test } from 'vitest';
import { claude, probe } from '../../support/client.ts';
import { TEAM } from '../../support/installs.ts';
import { world } from '../../support/world.ts';

async function installExport(w: ReturnType<typeof world>, name: string, ...args: string[]) {
  expect(await w.run(['export', 'plugin', '--out', '../market', ...args])).toMatchObject({ code: 0 });
  for (const command of [
    ['validate', '--strict', w.at('market')],
    ['validate', '--strict', w.at('market/plugins', name)],
    ['marketplace', 'add', w.at('market')],
    ['install', `${name}@${name}`],
  ]) {
    const { code, stdout, stderr } = await claude(w, ['plugin', ...command]);
    expect(code, stdout + stderr).toBe(0);
  }
}

test('the exported catalogue installs, and pr-orchestrator starts each subagent by the name in its prompt', async () => {
  const w = world({}, { home: 'my home' });
  await installExport(w, 'registry');
  for (const subagent of ['registry:pr-reviewer', 'registry:pr-fixer']) {
    const { spawned, skills, commands } = await probe(w, { spawn: ['registry:pr-orchestrator', subagent] });
    expect(spawned).toMatchObject({ ok: true, nested: { ok: true } });
    expect(spawned?.system).toContain(`\`${subagent}\``);
    expect(spawned?.nested?.system).toContain('<!-- behaviors:start -->');
    const [, script = ''] = /node "([^"]+pr-review-loop\/scripts\/\w+\.mjs)"/.exec(spawned?.messages ?? '') ?? [];
    expect(fs.existsSync(script), 'the preloaded skill names a script that is there').toBe(true);
    expect(skills).toContain('registry:pr-review-loop');
    expect(commands).toEqual(expect.arrayContaining(['registry:slides:generate', 'registry:devops']));
  }
  const { skill } = await probe(w, { skill: 'registry:slides:audit deck.pptx' });
  expect(fs.existsSync(/node "([^"]+audit\.mjs)"/.exec(skill?.text ?? '')?.[1] ?? '')).toBe(true);
});

test('a reference path leads to the file, from the agent and from its slash command', async () => {
  const w = world(TEAM);
  await installExport(w, 'team', '--from', '../team');
  const { spawned, userText } = await probe(w, { prompt: '/team:worker go', spawn: 'team:worker' });
  for (const text of [spawned?.system, userText]) {
    expect(fs.readFileSync(/Read (\S+guide\.md)/.exec(text ?? '')?.[1] ?? '', 'utf8')).toBe('The guide.\n');
  }
});
