import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { validate } from '../../lib/generated/output/usage.validate.js';
import { agent, markdown, skill } from '../support/items.ts';
import { agentCall, installedPlugins, said, skillCall, typed } from '../support/transcripts.ts';
import { PACKAGE_ROOT, world } from '../support/world.ts';

const REAL = path.join(PACKAGE_ROOT, 'test/fixtures/transcripts');
const SESSION = 'home/.claude/projects/-work/session.jsonl';
const command = markdown({ description: 'A command.' }, 'Do it.');

test('the counts of transcripts that the real client wrote are exactly the expected ones', async () => {
  const { at, run } = world({
    'project/.claude/agents/pr-reviewer.md': agent('pr-reviewer'),
    'project/.claude/agents/idle.md': agent('idle'),
    'project/.claude/commands/devops.md': command,
    'project/.claude/skills/slides/SKILL.md': skill('slides'),
  });
  fs.cpSync(path.join(REAL, 'projects'), at('config/projects'), { recursive: true });
  const expected = JSON.parse(fs.readFileSync(path.join(REAL, 'expected.json'), 'utf8'));
  const { json } = await run('usage --days 36500 --json', { env: { CLAUDE_CONFIG_DIR: at('config') } });
  const countsOf = (wanted: string) =>
    Object.fromEntries(json.counts.filter(({ kind }) => kind === wanted).map(({ name, count }) => [name, count]));
  expect(validate(json)).toBe(true);
  expect(['agent', 'skill', 'command'].map(countsOf)).toEqual([expected.agents, expected.skills, expected.commands]);
  expect([json.ghosts, json.unused]).toEqual([Object.keys(expected.failedAgents), ['idle']]);
});

test("a call counts once, in a subagent's file too, and only if it is recent and did not fail", async () => {
  const repeated = agentCall('a') + typed('go');
  const { run } = world({
    'home/.claude/agents/a.md': agent('a'),
    'home/.claude/agents/b.md': agent('b'),
    'home/.claude/commands/go.md': command,
    [SESSION]: repeated + agentCall('b', { fails: true }) + agentCall('b', { timestamp: '2020-01-01T00:00:00Z' }),
    'home/.claude/projects/-work/resumed.jsonl': repeated.replaceAll('\n', '\r\n'),
    'home/.claude/projects/-work/session/subagents/agent-1.jsonl': agentCall('a'),
  });
  const { json } = await run('usage --json');
  expect(json).toMatchObject({ unused: ['b'], ghosts: [], plugins: null });
  expect(json.counts).toEqual([
    { kind: 'agent', name: 'a', count: 2 },
    { kind: 'command', name: 'go', count: 1 },
  ]);
});

test("built-ins, and another project's own agents, are no ghosts", async () => {
  const { at, run, write } = world({ 'other/.claude/agents/theirs.md': agent('theirs') });
  write({
    [SESSION]: agentCall('Explore') + typed('clear') + agentCall('theirs', { cwd: at('other') }) + skillCall('gone'),
  });
  expect((await run('usage --json')).json.ghosts).toEqual(['gone']);
});

test('what a used item needs is not unused, and neither is an agent whose slash command was typed', async () => {
  const { run } = world({
    'project/.claude/agents/lead.md': agent('lead', { subagents: ['member'] }),
    'project/.claude/commands/lead.md': command,
    'project/.claude/agents/member.md': agent('member', { skills: ['slides', 'ops'] }),
    'project/.claude/skills/slides/SKILL.md': skill('slides'),
    'project/.claude/commands/ops/deploy.md': command,
    'project/.claude/skills/spare/SKILL.md': skill('spare'),
    'home/.claude/agents/mine.md': agent('mine'),
    [SESSION]: typed('lead'),
  });
  expect((await run('usage --json')).json.unused).toEqual(['mine', 'spare']);
  expect((await run('usage --user --json')).json.unused).toEqual(['mine']);
});

test('an unused item that was installed is given by the name that uninstalls it', async () => {
  const { run, write } = world({ 'home/.claude/agents/mine.md': agent('mine') });
  await run('install deck-creator roster-usage');
  const unused = async () =>
    (await run('usage --json')).json.unusedItems.map(({ name, installedAs }) => [name, installedAs]).sort();
  const rest = [
    ['mine', null],
    ['roster-usage', 'roster-usage'],
  ];
  expect(await unused()).toEqual([['deck-creator', 'deck-creator'], ...rest, ['slides', 'slides']]);
  write({ [SESSION]: agentCall('deck-creator') });
  expect(await unused()).toEqual(rest);
});

test('a call from when a command skill was one skill is no ghost, unless it failed', async () => {
  const { run } = world({
    'project/.claude/commands/ops/up.md': command,
    'project/.claude/commands/db/up.md': command,
    [SESSION]: typed('ops') + skillCall('db', { fails: true }),
  });
  const counts = [{ kind: 'skill', name: 'ops', count: 1 }];
  expect((await run('usage --json')).json).toMatchObject({ counts, ghosts: ['db'], unused: ['db:up'] });
});

test('torn and huge lines are skipped and counted, and no conversation reaches any output', async () => {
  const secret = 'my secret plan';
  const tornCall = `{"type":"assistant","text":"${secret}","input":{"subagent_type":"a"}\n`;
  const lines = [tornCall, said(secret).slice(0, -9), '\n', said('x'.repeat(5 << 20)), 'null\n\n'];
  const pasted = said('look: <command-name>/secret</command-name>');
  const { run } = world({ [SESSION]: lines.join('') + pasted + agentCall(secret) + typed('go', secret) });
  const [plain, asJson] = await Promise.all([run('usage --verbose'), run('usage --json')]);
  expect(asJson.json).toMatchObject({ counts: [{ name: 'go' }], transcripts: { skippedLines: 4 } });
  expect(plain.stdout).toContain('4 torn or huge lines');
  expect(plain.stdout + plain.stderr + asJson.stdout).not.toContain('secret');
});

test("a plugin's agent in a subfolder is called by a name that includes the folder", async () => {
  const { home, run, write } = world({ [SESSION]: agentCall('kit:review:one') });
  write(installedPlugins(home, { kit: { 'agents/review/one.md': agent('one') } }));
  const { json } = await run('usage --plugin --json');
  expect(json).toMatchObject({ ghosts: [], plugins: [{ name: 'kit', usedCount: 1, status: 'used' }] });
});

test('each plugin is used, unused or has no agents', async () => {
  const { home, run, write } = world({ [SESSION]: agentCall('busy:one') + skillCall('mixed:deck') });
  expect((await run('usage --plugin --json')).json.plugins).toEqual([]);
  const agents = { 'agents/one.md': agent('one'), 'agents/two.md': agent('two') };
  const skills = { 'skills/deck/SKILL.md': skill('deck') };
  write(installedPlugins(home, { busy: agents, idle: agents, mixed: { ...agents, ...skills }, tools: skills }));
  const { json } = await run('usage --plugin --json');
  expect(validate(json)).toBe(true);
  expect(json.ghosts).toEqual([]);
  expect(json.plugins).toMatchObject([
    {
      name: 'busy',
      scope: 'user',
      version: '1.2.0',
      agentCount: 2,
      usedCount: 1,
      unusedAgents: ['two'],
      status: 'used',
    },
    { name: 'idle', status: 'unused', command: 'claude plugin uninstall idle@market --scope user' },
    { name: 'mixed', usedCount: 0, status: 'used' },
    { name: 'tools', status: 'no-agents' },
  ]);
});

test('damaged state is a warning, and the exit is still 0', async () => {
  const { run } = world({ 'home/.claude/plugins/installed_plugins.json': '{', 'home/.claude/registry.lock.json': '{' });
  const { code, json } = await run('usage --plugin --json');
  expect([code, json.plugins, json.warnings.length]).toEqual([0, [], 2]);
});
