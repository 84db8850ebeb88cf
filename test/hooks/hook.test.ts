import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { agent, skill } from '../support/items.ts';
import { twins } from '../support/twins.ts';
import { PACKAGE_ROOT, world } from '../support/world.ts';

const PROGRAM = path.join(PACKAGE_ROOT, 'dist/hooks/hook.cjs');

function realPayload(name: string) {
  return JSON.parse(fs.readFileSync(path.join(PACKAGE_ROOT, `test/fixtures/hook-payloads/${name}.json`), 'utf8'));
}

/** Each hook gives what it said, after checking that it exited 0 and told the model and the person the same. */
function hooksIn(w: ReturnType<typeof world>) {
  const say = async (name: string, payload: object, env = {}) => {
    const input = JSON.stringify({ ...payload, cwd: w.project });
    const result = await w.exec(process.execPath, [PROGRAM, name], { input, env, cwd: 'tmp' });
    expect([result.code, result.stderr]).toEqual([0, '']);
    if (result.stdout === '') return '';
    const { systemMessage, hookSpecificOutput } = result.json;
    expect(hookSpecificOutput).toEqual({ hookEventName: payload.hook_event_name, additionalContext: systemMessage });
    return systemMessage;
  };
  const call = realPayload('PostToolUse-Agent');
  return {
    say,
    drift: (env = {}) => say('drift', realPayload('SessionStart'), env),
    overlap: (name: string, session: string, env = {}) =>
      say('overlap', { ...call, session_id: session, tool_input: { subagent_type: name } }, env),
  };
}

test('drift names what was added, removed and changed, once, and writes nothing in the project', async () => {
  const w = world({ ...twins('project/.claude/agents'), 'shared/deck/SKILL.md': skill('deck') });
  w.write({ 'project/.claude/skills/deck': { link: w.at('shared/deck') }, 'shared/deck/loop': { link: '.' } });
  const { drift } = hooksIn(w);
  const before = w.snapshot('project');
  expect(await drift()).toBe('');
  expect(w.snapshot('project')).toEqual(before);
  w.write({
    'project/.claude/agents/writer.md': null,
    'project/.claude/agents/tuner.md': agent('tuner'),
    'project/.claude/agents/optimizer.md': w.read('project/.claude/agents/optimizer.md'),
    'shared/deck/run.sh': 'echo',
    'shared/deck/node_modules/x/README.md': '',
  });
  expect((await drift()).split('\n').slice(1, -1)).toEqual([
    'added: .claude/skills/deck/run.sh',
    'removed: .claude/agents/writer.md',
    'changed: .claude/agents/tuner.md',
  ]);
  expect(await drift()).toBe('');
});

test('drift sees an edit that keeps the size and the modification time', async () => {
  const w = world({ 'project/.claude-plugin/plugin.json': '{}', 'project/agents/a.md': 'one' });
  const { drift } = hooksIn(w);
  fs.utimesSync(w.at('project/agents/a.md'), 1000, 1000);
  await drift();
  w.write({ 'project/agents/a.md': 'two' });
  fs.utimesSync(w.at('project/agents/a.md'), 1000, 1000);
  expect(await drift()).toContain('changed: agents/a.md');
});

test('REGISTRY_DRIFT_DIR replaces the folders, and REGISTRY_DRIFT_DISABLE turns drift off', async () => {
  const w = world();
  const { drift } = hooksIn(w);
  const env = { REGISTRY_DRIFT_DIR: [w.at('one'), 'two'].join(path.delimiter) };
  await drift(env);
  w.write({ 'one/a.md': '', 'project/two/b.md': '', 'project/.claude/agents/c.md': '' });
  expect(await drift({ ...env, REGISTRY_DRIFT_DISABLE: '1' })).toBe('');
  expect(await drift(env)).toMatch(/^added: \S+one\/a.md, two\/b.md$/m);
});

test('overlap speaks once per name in a session, and follows changes to the roster', async () => {
  const w = world(twins('home/.claude/agents'));
  const { overlap } = hooksIn(w);
  expect(await overlap('tuner', 'one', { REGISTRY_WARN_DISABLE: '1' })).toBe('');
  expect(await overlap('tuner', 'one')).toContain('tuner overlaps with optimizer');
  expect(await overlap('tuner', 'one')).toBe('');
  expect(await overlap('tuner', '../../two')).toContain('optimizer');
  expect(await overlap('writer', 'one')).toBe('');
  w.write({
    'project/.claude/agents/scribe.md': agent('scribe', {}, 'Draft release notes from merged commits.'.repeat(2)),
  });
  w.write({
    'home/.claude/agents/writer.md': agent('writer', {}, 'Draft release notes from merged commits.'.repeat(2)),
  });
  expect(await overlap('writer', 'one')).toContain('scribe');
});

test("overlap reads the Skill tool's payload", async () => {
  const description = 'Builds a slide deck from an outline, with charts and speaker notes.';
  const w = world({
    'project/.claude/skills/slides/SKILL.md': skill('slides', { description }),
    'home/.claude/skills/deck/SKILL.md': skill('deck', { description }),
  });
  expect(await hooksIn(w).say('overlap', realPayload('PostToolUse-Skill'))).toContain('slides overlaps with deck');
});

test('a damaged cache is rebuilt', async () => {
  const w = world(twins('project/.claude/agents'));
  const { drift, overlap } = hooksIn(w);
  await Promise.all([drift(), overlap('tuner', 'one')]);
  const cache = 'home/.claude/.registry/cache/hooks';
  for (const name of fs.readdirSync(w.at(cache))) w.write({ [`${cache}/${name}`]: '[7, null]' });
  expect([await drift(), await overlap('tuner', 'two')]).toEqual(['', expect.stringContaining('optimizer')]);
  w.write({ 'project/.claude/agents/writer.md': null });
  expect(await drift()).toContain('removed');
});

test.each(['drift', 'overlap', 'other'])(
  '%s exits 0 in silence on bad input, with a root that is a file',
  async (name) => {
    const { exec } = world({ 'home/.claude': '', ...twins('project/.claude/agents') });
    for (const input of ['', '\0{', 'null', '{"cwd": 7, "tool_name": "Agent", "tool_input": {"subagent_type": "x"}}']) {
      expect(await exec(process.execPath, [PROGRAM, name], { input })).toMatchObject({
        code: 0,
        stdout: '',
        stderr: '',
      });
    }
  },
);
