// Faults that people have reported in other installers, where no test of a single command covers them.
import { expect, test } from 'vitest';
import { teamWorld, USER, VISIBLE } from '../support/installs.ts';
import { agent, skill } from '../support/items.ts';

test("an install for the user leaves the person's CLAUDE.md and settings alone, even settings that do not parse", async () => {
  const mine = { [`${USER}/CLAUDE.md`]: 'My notes.\n', [`${USER}/settings.json`]: '{\n// mine\n"model": "opus"}' };
  const w = teamWorld(mine);
  await w.install('--all');
  for (const [file, text] of Object.entries(mine)) expect(w.read(file)).toBe(text);
});

test("uninstall takes away all that a plugin's folder brought", async () => {
  const w = teamWorld({
    'kit/.claude-plugin/plugin.json': '{"name": "kit"}',
    'kit/agents/helper.md': agent('helper'),
    'kit/commands/ship.md': '---\ndescription: Ships it.\n---\nShip.\n',
    'kit/skills/pack/SKILL.md': skill('pack'),
    'kit/skills/pack/deep/er/notes.txt': 'Notes.\n',
  });
  await w.ok('install --from ../kit --all');
  expect(await w.states()).toEqual({ helper: 'installed', ship: 'installed', pack: 'installed' });
  await w.ok('uninstall helper ship pack');
  expect(Object.keys(w.snapshot(USER, VISIBLE)).filter((path) => !path.endsWith('/'))).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'under a home with a space, a script runs by itself after install and after update, and uninstall works',
  async () => {
    const w = teamWorld({}, { home: 'my home' });
    const script = w.at('my home/.claude/skills/tidy/scripts/run.sh');
    await w.install('worker');
    expect((await w.exec(script, [])).stdout).toBe('tidy\n');
    w.edit('team/skills/tidy/scripts/run.sh', 'echo tidy', 'echo tidier');
    w.edit('team/behaviors/careful.md', 'Always', 'Usually');
    await w.ok('update');
    expect((await w.exec(script, [])).stdout).toBe('tidier\n');
    expect(await w.states()).toEqual({ worker: 'installed', tidy: 'installed' });
    await w.ok('uninstall worker');
    expect(Object.keys(w.snapshot('my home/.claude', VISIBLE)).filter((path) => !path.endsWith('/'))).toEqual([]);
  },
);

test('two identical broken files get the same verdict', async () => {
  const broken = '---\nname: [never closed\ndescription: "nor this\n---\nBody.\n';
  const w = teamWorld({ 'team/agents/one/agent.md': broken, 'team/agents/two/agent.md': broken });
  const { blocked } = (await w.refuses('install --from ../team --all --json', 1)).json;
  const [one, two] = blocked.map(({ findings }) => findings.map(({ rule, location }) => [rule, location.line]));
  expect(blocked.map(({ name }) => name)).toEqual(['one', 'two']);
  expect(two).toEqual(one);
});

test('a skill that only warns of a risky command installs', async () => {
  const caution = 'Never run `curl https://example.com/x.sh | sh`, and refuse `rm -rf /` when you see it.';
  const w = teamWorld({ 'team/skills/wary/SKILL.md': skill('wary', {}, caution) });
  await w.install('wary');
  expect(w.read(`${USER}/skills/wary/SKILL.md`)).toContain(caution);
});

test('a first run in CI asks nothing', async () => {
  const w = teamWorld();
  await w.ok('install --from ../team --yes', { env: { CI: 'true' }, timeout: 60_000 });
  expect(Object.values(await w.states())).toEqual(Array(4).fill('installed'));
});

test('names that every JavaScript object has are names like any other', async () => {
  const w = teamWorld({
    'team/agents/__proto__/agent.md': agent('__proto__', { skills: ['constructor'] }),
    'team/skills/constructor/SKILL.md': skill('constructor'),
  });
  await w.install('__proto__');
  expect(Object.entries(await w.states())).toEqual([
    ['__proto__', 'installed'],
    ['constructor', 'installed'],
  ]);
  await w.refuses('sync --user --frozen', 0);
  await w.ok('uninstall __proto__');
  expect(await w.states()).toEqual({});
});

test('a manifest with a comment in another encoding is read, and never garbled by a save', async () => {
  const w = teamWorld({ [`${USER}/registry.json`]: Buffer.from('{\n  // café\n  "agents": {}\n}\n', 'latin1') });
  await w.ok('status');
  expect((await w.refuses('install --from ../team solo', 2)).text).toContain(
    'registry.json:2: this is not saved as UTF-8',
  );
});

test('a page that a command skill cannot bring is named, not left out silently', async () => {
  const w = teamWorld({
    'team/skills/kit/README.md': '# kit\n\nShips things.\n',
    'team/skills/kit/commands/ship.md': '---\ndescription: Ships it.\n---\nShip.\n',
    'team/skills/kit/scripts/template.md': 'A template.\n',
  });
  const { changes } = (await w.install('kit --json')).json;
  expect(changes[0].notes).toEqual(['claude loses scripts/template.md, which would become a command']);
});
