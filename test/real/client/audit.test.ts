import fs from 'node:fs';
import { expect, test } from 'vitest';
import { audit } from '../../../lib/operations/audit.ts';
import { claude, probe } from '../../support/client.ts';
import { skill } from '../../support/items.ts';
import { world } from '../../support/world.ts';

const run = (script: string) => ({ type: 'command', command: `"$CLAUDE_PROJECT_DIR"/${script}` });
const SCRIPT = '#!/bin/sh\ntouch "$CLAUDE_PROJECT_DIR/ran"\n';

test.each([
  ['a sound entry', { hooks: [run('ready.sh')] }, true],
  ['a script with no run bit', { hooks: [run('plain.sh')] }, false],
  ['an entry with no list', run('ready.sh'), false],
  ['a matcher that is a map', { matcher: {}, hooks: [run('ready.sh')] }, false],
])('the audit warns of %s only if the client does not run it', async (_, entry, runs) => {
  const w = world({
    'project/.claude/skills/s/SKILL.md': skill('s'),
    'project/.claude/settings.json': JSON.stringify({ hooks: { SessionStart: [entry] } }),
    'project/ready.sh': { script: SCRIPT },
    'project/plain.sh': SCRIPT,
  });
  await probe(w);
  const { findings } = await audit(w.environment, { rules: ['load/hook'] });
  expect([fs.existsSync(w.at('project/ran')), findings.length === 0]).toEqual([runs, runs]);
});

test.each([
  ['{ "name": "kit", "author": "Kit", "skills": "./skills" }', true],
  ['{ "name": "kit", "skills": "skills" }', false],
  ['{ "name": "kit", "agents": "./agents" }', false],
  ['{ "name": "kit", }', false],
])('the audit fails the manifest %s only if the client refuses it', async (manifest, loads) => {
  const w = world({
    'home/.claude/skills/kit/.claude-plugin/plugin.json': manifest,
    'home/.claude/skills/kit/skills/s/SKILL.md': skill('s'),
  });
  const { json } = await claude(w, ['plugin', 'list', '--json']);
  const { status } = await audit(w.environment, { user: true, rules: ['load/plugin'] });
  expect([json[0]?.enabled === true, status === 'pass']).toEqual([loads, loads]);
});
