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
  ['{ "name": "kit", "userConfig": { "a": { "type": "string", "title": "A", "description": "A." } } }', true],
  ['{ "name": "kit", "userConfig": { "a": { "type": "string", "description": "A." } } }', false],
])('the audit fails the manifest %s only if the client refuses it', async (manifest, loads) => {
  const w = world({
    'home/.claude/skills/kit/.claude-plugin/plugin.json': manifest,
    'home/.claude/skills/kit/skills/s/SKILL.md': skill('s'),
  });
  const { json } = await claude(w, ['plugin', 'list', '--json']);
  const { status } = await audit(w.environment, { user: true, rules: ['load/plugin'] });
  expect([json[0]?.enabled === true, status === 'pass']).toEqual([loads, loads]);
});

test('the audit warns of just those matchers that the client does not match with a call', async () => {
  const matchers = ['Skill', 'Read, Skill', 'Skill(.*)', 'skill', 'Skill(s:*)', 'Skill(*)', 'tool == "Skill"'];
  const settings = (entries: object[]) => JSON.stringify({ hooks: { PreToolUse: entries } });
  const entries = matchers.map((matcher, at) => ({
    matcher,
    hooks: [{ type: 'command', command: `touch ran-${at}` }],
  }));
  const w = world({
    'project/.claude/skills/s/SKILL.md': skill('s'),
    'project/.claude/settings.json': settings(entries),
  });
  await probe(w, { skill: 's' });
  const passed = [];
  for (const entry of entries) {
    fs.writeFileSync(w.at('project/.claude/settings.json'), settings([entry]));
    passed.push((await audit(w.environment, { rules: ['load/hook'] })).findings.length === 0);
  }
  expect(passed).toEqual(matchers.map((_, at) => fs.existsSync(w.at(`project/ran-${at}`))));
  expect(passed.filter(Boolean)).toHaveLength(3);
});

test('a hook is told nothing of the call in its environment, and exit 1 does not stop the call', async () => {
  const hook = { type: 'command', command: 'env > seen; echo BLOCKED >&2; exit 1' };
  const w = world({
    'project/.claude/skills/s/SKILL.md': skill('s'),
    'project/.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: [{ hooks: [hook] }] } }),
  });
  expect((await probe(w, { skill: 's' })).skill).toMatchObject({ ok: true });
  expect(fs.readFileSync(w.at('project/seen'), 'utf8')).not.toMatch(/^(?:CLAUDE_)?(?:TOOL_|FILE_PATH)/m);
});

test.each([
  [{}, {}, true],
  [{ owner: undefined }, {}, false],
  [{}, { source: 'kit' }, false],
  [{}, { author: 'Kit' }, false],
])(
  'the audit passes a marketplace with %j and the entry %j only if the client installs from it',
  async (fields, entry, works) => {
    const plugins = [{ name: 'kit', source: './kit', ...entry }];
    const w = world({
      'project/.claude-plugin/marketplace.json': JSON.stringify({
        name: 'm',
        owner: { name: 'M' },
        plugins,
        ...fields,
      }),
      'project/kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
      'project/kit/skills/s/SKILL.md': skill('s'),
    });
    await claude(w, ['plugin', 'marketplace', 'add', w.at('project')]);
    const { code } = await claude(w, ['plugin', 'install', 'kit@m']);
    const { status } = await audit(w.environment, { rules: ['load/plugin'] });
    expect([code === 0, status === 'pass']).toEqual([works, works]);
  },
);
