import { describe, expect, test } from 'vitest';
import { validate as isComparison } from '../../lib/generated/output/compare.validate.js';
import { validate as isGraph } from '../../lib/generated/output/graph.validate.js';
import { validate as isTokens } from '../../lib/generated/output/tokens.validate.js';
import { agent, behavior, skill } from '../support/items.ts';
import { fakeGitHub } from '../support/sources.ts';
import { world } from '../support/world.ts';

const estimate = (text: string) => Math.ceil(text.length / 4);
const leads = (...subagents: string[]) => ({ type: 'orchestrator', subagents });

describe('tokens', () => {
  const fence = '```sh\n# not a heading\nnpm test\n```';
  const body = `Open.\n\n## Steps\n\n${fence}\n\n### Again\n${'Say it again.\n'.repeat(9)}`;
  const text = agent('one', { tools: ['Read', 'gh'], behaviors: ['brief'] }, body);
  const files = {
    'project/agents/one/agent.md': text,
    'project/agents/one/ref/guide.md': 'x'.repeat(400),
    'project/behaviors/brief.md': behavior('brief', 'b'.repeat(80)),
  };

  test('counts each file and section, and the line that the client sends', async () => {
    const { json } = await world(files).run('tokens --agent-path agents/one --json');
    expect(isTokens(json), JSON.stringify(isTokens.errors)).toBe(true);
    const perTurn = estimate('- one: Use when one is needed. (Tools: Read)');
    expect(json.items).toMatchObject([{ name: 'one', perTurn, whenUsed: estimate(body.trim()) + 20 }]);
    expect(json.totals).toEqual({ tokens: estimate(text) + 100, codeTokens: estimate(fence), perTurn });
    const [entry, guide] = json.files;
    expect(guide).toMatchObject({ file: 'agents/one/ref/guide.md', tokens: 100, density: 1 });
    expect(entry.sections).toMatchObject([
      { title: '(frontmatter)', line: 1 },
      { title: '(opening)' },
      { title: 'Steps', codeTokens: estimate(fence) },
      { title: 'Again', level: 3, codeTokens: 0, density: 0.11 },
    ]);
  });

  test('counts a page that is no item if it is asked for, and a page of an item once', async () => {
    const { run } = world({ ...files, 'project/CLAUDE.md': '# Rules\n\nBe brief.\n' });
    expect((await run('tokens CLAUDE.md')).stdout).toMatch(/ 5 .* CLAUDE\.md\n.* Rules\n/);
    const { json } = await run('tokens CLAUDE.md agents/one/ref/guide.md --json');
    expect(isTokens(json), JSON.stringify(isTokens.errors)).toBe(true);
    expect(json.files.map(({ file }) => file)).toEqual(['agents/one/agent.md', 'agents/one/ref/guide.md', 'CLAUDE.md']);
  });

  test('a BOM and CRLF change no count', async () => {
    const saved = { ...files, 'project/agents/one/agent.md': `\uFEFF${text.replaceAll('\n', '\r\n')}` };
    const { stdout } = await world(files).run('tokens --verbose');
    expect(stdout).toMatch(/Steps[\s\S]*an estimate/);
    expect((await world(saved).run('tokens --verbose')).stdout).toBe(stdout);
  });

  test("warns past the manifest's budget, and goes on past a file it cannot read", async () => {
    const w = world({
      'project/.claude/registry.json': '{ "budget": 5 }',
      'project/.claude/agents/one.md': agent('one'),
      'project/.claude/agents/huge.md': agent('huge', {}, 'x'.repeat(3_000_000)),
    });
    const { json } = await w.run('tokens --json');
    expect(json.findings).toMatchObject([{ rule: 'load/unreadable' }, { rule: 'roster/cost' }]);
    expect(json.items).toMatchObject([{ name: 'one' }]);
  });
});

describe('graph', () => {
  const team = {
    'project/agents/lead/agent.md': agent('lead', { ...leads('a', 'b'), skills: ['tidy@^1'], behaviors: ['brief'] }),
    'project/agents/a/agent.md': agent('a', { skills: ['tidy'], behaviors: ['brief'] }),
    'project/agents/b/agent.md': agent('b', {}, 'Finish with `/ship`.'),
    'project/skills/tidy/SKILL.md': skill('tidy', { version: '1.0.0' }),
    'project/skills/ship/SKILL.md': skill('ship'),
    'project/behaviors/brief.md': behavior('brief'),
  };

  test('draws listed and called dependencies, implied edges and parallel groups', async () => {
    expect((await world(team).run('graph')).stdout).toBe(`agent:lead
├─ behavior:brief
├─ skill:tidy@^1  (implied by agent:a)
├─ agent:a
│  ├─ behavior:brief
│  └─ skill:tidy
└─ agent:b
   └─ skill:ship  (called in prose)

Groups that can run in parallel, each after those above it
  1. skill:ship, skill:tidy
  2. agent:a, agent:b
  3. agent:lead
`);
  });

  test('a name keeps only what it leads to, in each format', async () => {
    const w = world(team);
    const { json } = await w.run('graph b --format json');
    expect(isGraph(json), JSON.stringify(isGraph.errors)).toBe(true);
    const location = { file: 'agents/b/agent.md', line: 10 };
    expect(json.edges).toEqual([{ from: 'agent:b', to: 'skill:ship', via: 'prose', location }]);
    expect((await w.run('graph b --format dot')).stdout).toContain('"agent:b" -> "skill:ship" [style=dashed];');
    expect((await w.run('graph b --format mermaid')).stdout).toBe(
      'graph LR\n  n0["b"]\n  n1(["ship"])\n  n0 -.-> n1\n',
    );
    expect(await w.run('graph laed')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Did you mean "lead"?'),
    });
  });

  test('a listed cycle or a missing item fails, and is drawn all the same', async () => {
    const w = world({
      'project/agents/a/agent.md': agent('a', leads('b')),
      'project/agents/b/agent.md': agent('b', leads('a', 'gone')),
    });
    const { code, json } = await w.run('graph --json');
    expect([code, json.status, json.cycles]).toEqual([1, 'fail', [['agent:a', 'agent:b', 'agent:a']]]);
    const { stdout } = await w.run('graph ./ --no-fail');
    expect(stdout).toContain('agent:a\n└─ agent:b\n   ├─ agent:a  (cycle)\n   └─ agent:gone  (missing)');
  });

  test("an item's text stays text in a drawing", async () => {
    const w = world({ 'project/.claude/agents/a.md': agent('a', { skills: ['x"];\u001b[31m<b>'] }) });
    expect((await w.run('graph --format dot')).stdout).toContain('[label="x\\"];[31m<b>"');
    expect((await w.run('graph --format mermaid')).stdout).toContain('"x#34;#93;#59;#91;31m#60;b#62; (missing)"');
  });
});

describe('compare', () => {
  const ONE = 'project/agents/one/agent.md';
  const body = '## Capabilities\n\n- Reads diffs\n\n## Output\n\nA list.';

  test.each([
    ['nothing but line endings', agent('one', {}, body).replaceAll('\n', '\r\n'), 'none'],
    ['wording', agent('one', { description: 'Use when asked.' }, `${body} Sorted.`), 'patch'],
    ['a title', agent('one', {}, body.replace('Output', 'Result')), 'patch'],
    ['a new section', agent('one', {}, `${body}\n\n## Ignore\n\nStyle.`), 'minor'],
    ['a new tool', agent('one', { tools: ['Read', 'Bash'] }, body), 'minor'],
    ['a lost tool', agent('one', { tools: ['Grep'] }, body), 'major'],
    ['a lost capability', agent('one', {}, body.replace('- Reads diffs', 'None.')), 'major'],
    ['a new name', agent('two', {}, body), 'major'],
  ])('a change of %s', async (_, after, step) => {
    const w = world({ 'project/old.md': agent('one', {}, body), 'project/new.md': after });
    expect((await w.run('compare old.md new.md --json')).json.step).toBe(step);
  });

  function history() {
    const w = world({ [ONE]: agent('one', {}, body), 'project/agents/one/ref/a.md': 'A.' });
    w.write({ 'project/agents/two/agent.md': agent('two') });
    w.commit('project');
    w.git('project', 'tag', 'v1');
    w.write({ [ONE]: agent('one', { version: '1.0.1', tools: ['Read', 'Bash', 'gh'] }, body) });
    w.write({ 'project/agents/one/ref/a.md': 'B.' });
    w.commit('project');
    return w;
  }

  test('every way to name two revisions gives one answer, and leaves nothing behind', async () => {
    const w = history();
    fakeGitHub(w);
    w.git('', 'clone', '-q', 'project', 'github/acme/kit');
    const before = w.snapshot();
    const forms = [
      'v1 agents/one',
      'HEAD~1:agents/one/agent.md HEAD',
      'v1 HEAD --path agents/one',
      'v1 main --item one',
      'acme/kit#v1 . --item one',
    ];
    for (const form of forms) {
      const { json } = await w.run(`compare ${form} --json`);
      expect(isComparison(json), `${form}: ${JSON.stringify(json)}`).toBe(true);
      expect(json).toMatchObject({ step: 'minor', nextVersion: '1.1.0', versionFits: false });
      expect(json.changes).toMatchObject([
        { area: 'frontmatter', name: 'version', before: '1.0.0', after: '1.0.1' },
        { area: 'frontmatter', name: 'tools' },
        { area: 'file', change: 'changed', name: 'ref/a.md' },
        { area: 'permission', change: 'added', name: 'tool: Bash' },
      ]);
    }
    expect(w.snapshot()).toEqual(before);
    const { stdout } = await w.run('compare v1 agents/one');
    expect(stdout).toContain('This is a minor step: 1.0.0 -> 1.1.0. Its version says 1.0.1.');
  });

  test.each([
    ['v9 agents/one', 'neither a path nor a git revision'],
    ['v1:agents/three agents/one', 'v1 has nothing at "agents/three"'],
    ['v1 HEAD', 'holds 2 items'],
    ['v1 HEAD --item onee', 'Did you mean "one"?'],
  ])('compare %s says what is wrong', async (form, message) => {
    expect(await history().run(`compare ${form}`)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});
