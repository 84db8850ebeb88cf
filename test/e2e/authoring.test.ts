import { describe, expect, it } from 'vitest';
import { validate } from '../../lib/generated/output/authoring.validate.js';
import { agent } from '../support/items.ts';
import { PACKAGE_ROOT, world } from '../support/world.ts';

const START = '<!-- catalog:agents:start -->';
const END = '<!-- catalog:agents:end -->';

function registry(page: string, files = {}) {
  return world({
    'project/registry.source.json': '{ "catalog": "docs/list.md" }',
    'project/docs/list.md': page,
    'project/agents/a/agent.md': agent('a'),
    ...files,
  });
}

describe('init', () => {
  it('starts a registry, and changes nothing when run again', async () => {
    const w = world();
    const { json } = await w.run('init team --strict --json');
    expect(validate(json)).toBe(true);
    expect(JSON.parse(w.read('project/team/registry.source.json'))).toEqual({
      name: 'team',
      audit: { preset: 'strict' },
      catalog: 'README.md',
    });
    const before = w.snapshot('project', { times: true });
    expect((await w.run('init team')).code).toBe(0);
    expect((await w.run('catalog team --check')).code).toBe(0);
    expect(w.snapshot('project', { times: true })).toEqual(before);
  });

  it('keeps a README, and lists the items that are there already', async () => {
    const w = world({ 'project/README.md': 'Mine', 'project/agents/a/agent.md': agent('a') });
    await w.run('init');
    expect(w.read('project/README.md')).toBe('Mine');
    expect(w.read('project/CATALOG.md')).toContain('[`a`](agents/a/agent.md)');
  });
});

describe('new', () => {
  it('makes items that are valid, that install, and of which the strict audit minds only the placeholders', async () => {
    const w = world();
    await w.run('init --strict');
    for (const what of [
      'agent triage',
      'agent naming-review',
      'skill notes',
      'behavior b',
      'criterion c',
      'profile p',
    ]) {
      expect((await w.run(`new ${what}`)).code).toBe(0);
    }
    expect((await w.run('validate')).code).toBe(0);
    const { findings } = (await w.run('audit --json')).json;
    const minded = findings.filter(({ severity }) => severity !== 'info');
    expect(new Set(minded.map(({ rule }) => rule))).toEqual(new Set(['refs/template']));
    expect(new Set(minded.map(({ item }) => item)).size).toBe(6);
    expect((await w.run('install --from . --all')).code).toBe(0);
  });

  it('adds the item and its row, from any folder of the registry', async () => {
    const w = registry(`${START}\n${END}\n`);
    const { json } = await w.run(['new', 'agent', 'b', '--description', 'Use when: a --- b', '--json'], {
      cwd: 'project/docs',
    });
    expect(validate(json)).toBe(true);
    expect(w.read('project/docs/list.md')).toContain('| [`b`](../agents/b/agent.md) | 0.1.0 | Use when: a --- b |');
  });

  it.each([
    ['new agent a', 1, 'there already'],
    ['new agent A', 1, 'there already'],
    ['new agent ../b', 2, 'cannot be a name'],
    ['new behaviour b', 2, 'Did you mean "behavior"?'],
    ['new agent b --dry-run', 0, ''],
    ['init other --dry-run', 0, ''],
    ['catalog --dry-run', 0, ''],
    ['catalog --check', 1, 'out of date'],
  ])('writes nothing for `%s`', async (command, code, message) => {
    const w = registry(`${START}\n${END}\n`);
    const before = w.snapshot();
    expect(await w.run(command)).toMatchObject({ code, stderr: expect.stringContaining(message) });
    expect(w.snapshot()).toEqual(before);
  });
});

describe('catalog', () => {
  it('is current for the bundled registry', async () => {
    expect(await world().run(['catalog', PACKAGE_ROOT, '--check'])).toMatchObject({ code: 0, stderr: '' });
  });

  it('is held to the files by the audit', async () => {
    const w = registry(`${START}\n| Name |\n|---|\n| [gone](x) |\n${END}\n`);
    const { code, json } = await w.run('audit --rule refs/catalog --json');
    expect([code, ...json.findings.map(({ location, issue }) => `${location.file}:${location.line} ${issue}`)]).toEqual(
      [
        1,
        'agents/a/agent.md:1 MISSING: it has no row in docs/list.md',
        'docs/list.md:4 ORPHAN: there is no agent "gone"',
      ],
    );
  });

  it('keeps every byte outside the markers, and markers in a fence', async () => {
    const [above, below] = [`\uFEFFIntro\r\n\`\`\`\r\n${START}\r\n\`\`\`\r\n${START}\r\n`, `${END}\r\nNo newline`];
    const w = registry(`${above}| stale |\r\n${below}`, {
      'project/agents/a/agent.md': agent('a', { description: 'x | <b>\ny' }),
    });
    await w.run('catalog');
    const table =
      '| Name | Version | Description |\r\n|---|---|---|\r\n| [`a`](../agents/a/agent.md) | 1.0.0 | x \\| &lt;b> y |\r\n';
    expect(w.read('project/docs/list.md')).toBe(`${above}\r\n${table}\r\n${below}`);
  });

  it.each([
    [`Intro\n${START}\nMy text\n`, 'docs/list.md:2: this table has no end marker'],
    [`${START}\nMy text\n${START}\n${END}\n`, 'docs/list.md:1: this table has no end marker'],
    [`\n\n${END}\n`, 'docs/list.md:3: this marker ends no table'],
    ['No markers\n', 'it has no catalogue table'],
  ])('stops at markers that do not pair up: %j', async (page, message) => {
    const w = registry(page);
    expect(await w.run('catalog')).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(w.read('project/docs/list.md')).toBe(page);
  });

  it('writes no page outside the registry', async () => {
    const page = `${START}\n${END}\n`;
    const w = registry('', { 'other.md': page, 'project/link.md': { link: '../other.md' } });
    for (const catalog of ['../other.md', 'link.md']) {
      w.write({ 'project/registry.source.json': JSON.stringify({ catalog }) });
      expect((await w.run('catalog')).code).toBe(2);
    }
    expect(w.read('other.md')).toBe(page);
  });
});
