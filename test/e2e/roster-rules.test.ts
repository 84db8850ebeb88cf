import { expect, test } from 'vitest';
import { agent, skill } from '../support/items.ts';
import { twins } from '../support/twins.ts';
import { world } from '../support/world.ts';

const AGENTS = 'project/.claude/agents';

async function issuesOf(rule: string, files: Record<string, string>) {
  const { json } = await world(files).run(`audit --rule ${rule} --json`);
  return json.findings.map(({ item, severity, issue }) => `${item} ${severity}: ${issue}`);
}

test('near twins warn, and fail only above --fail-above', async () => {
  const { run } = world(twins(AGENTS));
  const { code, json } = await run('audit --top 2 --json');
  const [{ score }] = json.roster.pairs;
  expect([code, json.status]).toEqual([0, 'warning']);
  expect(json.roster).toMatchObject({ agents: 3, noToolsPercent: 0, pairs: [{ a: 'optimizer', b: 'tuner' }, {}] });
  expect((await run(`audit --fail-above ${score + 0.01}`)).code).toBe(0);
  expect((await run(`audit --fail-above ${score - 0.01}`)).code).toBe(1);
});

test('--fail-above works below the score that warns, and past the pairs that --top shows', async () => {
  const { json } = await world(twins(AGENTS)).run('audit --top 0 --fail-above 0.05 --rule roster/overlap --json');
  expect(json.roster.pairs).toEqual([]);
  expect(json.findings.map(({ item, severity }) => `${item} ${severity}`)).toEqual(['tuner high', 'writer high']);
});

test('no list and a wildcard give every tool, and an empty list gives none', async () => {
  const tools = { none: undefined, star: '*', empty: [], some: 'Read' };
  const files = Object.entries(tools).map(([name, list]) => [`${AGENTS}/${name}.md`, agent(name, { tools: list })]);
  expect(await issuesOf('roster/harness', Object.fromEntries(files))).toEqual([
    'none low: There is no `tools` list: the agent gets every tool',
    'star low: `tools` is a wildcard: the agent gets every tool',
  ]);
});

test('a description with no cue, or a long one, is only noted', async () => {
  const descriptions = {
    bare: 'Reviews code.',
    cued: 'Use PROACTIVELY.',
    long: `Use when ${'x'.repeat(400)}`,
    zh: '用于审查代码',
  };
  const files = Object.entries(descriptions).map(([name, text]) => [
    `${AGENTS}/${name}.md`,
    agent(name, { description: text }),
  ]);
  expect(await issuesOf('roster/routing', Object.fromEntries(files))).toEqual([
    'bare info: The description does not say when to use it',
    'long info: The description has 409 characters, over 400',
  ]);
});

test("each of the client's listings has its own budget", async () => {
  const description = 'word '.repeat(300);
  const skills = [...'abcdefghijklmnopqr'].map((name) => [
    `project/.claude/skills/${name}/SKILL.md`,
    skill(name, { description }),
  ]);
  const issues = await issuesOf('roster/cost', {
    ...Object.fromEntries(skills),
    [`${AGENTS}/big.md`]: agent('big', { description: description.repeat(9) }),
  });
  expect(issues.filter((issue) => issue.includes('medium'))).toEqual([
    expect.stringMatching(/skills and commands .* of 5800/),
  ]);
});

function wordy(folder: string, names: string) {
  const description = 'word '.repeat(300);
  return Object.fromEntries(
    [...names].map((name) => [`${folder}/skills/${name}/SKILL.md`, skill(name, { description })]),
  );
}

// Each set of skills fits the listing, and the two together do not.
const [FIRST, SECOND] = ['abcdefghi', 'jklmnopqr'];

const plugin = (folder: string, names: string) => ({
  [`${folder}/.claude-plugin/plugin.json`]: '{}',
  ...wordy(folder, names),
});

test.each([
  ['two collections are not added up', { ...wordy('project/a', FIRST), ...wordy('project/b', SECOND) }, 'a b', []],
  ['nor are two plugins on offer', { ...plugin('project/a', FIRST), ...plugin('project/b', SECOND) }, '.', []],
  [
    'a project and the user scope are',
    { ...wordy('project/.claude', FIRST), ...wordy('home/.claude', SECOND) },
    '--all',
    ['.claude/skills/a/SKILL.md'],
  ],
  [
    'a plugin answers for a total that no one skill makes',
    plugin('project/a', FIRST + SECOND),
    'a',
    ['a/.claude-plugin/plugin.json'],
  ],
])('listing budgets: %s', async (_, files, target, blamed) => {
  const { json } = await world(files).run(`audit ${target} --rule roster/cost --json`);
  const warnings = json.findings.filter(({ severity }) => severity === 'medium');
  expect(warnings.map(({ location }) => location.file)).toEqual(blamed);
});

test('twins from two collections warn, and are not told to merge', async () => {
  const { json } = await world({ ...wordy('project/a', 'a'), ...wordy('project/b', 'b') }).run(
    'audit a b --rule roster/overlap --json',
  );
  expect(json.findings).toMatchObject([{ severity: 'medium', fix: expect.stringContaining('Install only one') }]);
});

test.each([
  [40, []],
  [75, ['info']],
  [180, ['medium']],
])('%i short descriptions are over a budget at the levels %j', async (count, levels) => {
  const skills = Array.from({ length: count }, (_, n) => [
    `project/.claude/skills/s${n}/SKILL.md`,
    skill(`s${n}`, { description: 'word '.repeat(30) }),
  ]);
  const { json } = await world(Object.fromEntries(skills)).run('audit --rule roster/cost --json');
  const over = json.findings.filter(({ issue }) => issue.includes('budget'));
  expect(over.map(({ severity }) => severity)).toEqual(levels);
});
