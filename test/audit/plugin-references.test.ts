import { describe, expect, test } from 'vitest';
import { markdown, skill } from '../support/items.ts';
import { agent, issues, PLUGIN, SKILL, under } from '../support/orchard.ts';

const saying = (words?: string) => (words ? [expect.stringContaining(words)] : []);

describe("a name in a plugin's prompt", () => {
  const PICKER = { 'agents/picker.md': agent('picker') };
  const SERVER = { '.mcp.json': '{ "mcpServers": { "press": { "command": "node" } } }' };

  test.each([
    ['Start it with `subagent_type: "picker"`.', 'a call of picker fails'],
    ['```\nAgent(subagent_type="picker", prompt="Pick.")\n```', 'a call of picker fails'],
    ['Start it with `subagent_type: "orchard:picker"`.', undefined],
    ['Start it with `subagent_type: "general-purpose"`.', undefined],
    ['Never use `subagent_type: "picker"`.', undefined],
    ['Ask the picker agent.', undefined],
    ['Run `/orchard:prune` first.', 'calls orchard:prune, which the plugin does not have'],
    ['Run `/orchard:s` first, and then run `/farm:prune`.', undefined],
    ['This was once `/orchard:prune`.', undefined],
  ])('in %j', async (body, says) => {
    expect(await issues({ ...PLUGIN, ...PICKER, [SKILL]: skill('s', {}, body) }, 'refs/name')).toEqual(saying(says));
  });

  test('needs no prefix outside a plugin', async () => {
    const files = { ...PICKER, [SKILL]: skill('s', {}, 'Start it with `subagent_type: "picker"`.') };
    expect(await issues(under('.claude', files), 'refs/name')).toEqual([]);
  });

  test.each([
    [{ context: 'fork', agent: 'picker' }, 'the fork runs without that agent'],
    [{ agent: 'picker' }, undefined],
    [{ 'allowed-tools': 'mcp__press__squeeze' }, 'they are not approved'],
    [{ 'allowed-tools': 'mcp__press__*, mcp__plugin_orchard_press__*' }, undefined],
    [{ 'allowed-tools': 'mcp__pressure__read' }, undefined],
  ])('of a skill with %j', async (fields, says) => {
    const files = { ...PLUGIN, ...PICKER, ...SERVER, [SKILL]: skill('s', fields) };
    expect(await issues(files, 'refs/name')).toEqual(saying(says));
  });

  test.each([
    [{ tools: 'Read, mcp__press' }, 'the agent does not get them'],
    [{ skills: ['s', 'prune'] }, 'names prune, which'],
    [{ skills: ['s', 'farm:prune'] }, undefined],
  ])('of an agent with %j', async (fields, says) => {
    const files = { ...PLUGIN, ...SERVER, [SKILL]: skill('s'), 'agents/picker.md': agent('picker', fields) };
    expect(await issues(files, 'refs/name')).toEqual(saying(says));
  });
});

describe("a path in a plugin's prompt", () => {
  const of = (body: string) => {
    const plugin = { ...PLUGIN, [SKILL]: skill('s'), 'skills/s/pick.py': '', 'commands/go.md': markdown({}, body) };
    return issues({ ...under('orchard', plugin), 'shared/rules.md': 'Pick gently.' }, 'refs/place');
  };

  test.each([
    ['```sh\npython3 ~/.claude/skills/s/pick.py\n```', 'does not install a plugin there'],
    ['Read `.claude/skills/s/SKILL.md` first.', 'does not install a plugin there'],
    ['Read `${CLAUDE_PLUGIN_ROOT}/../shared/rules.md` first.', 'lies outside the plugin'],
    ['```sh\ncd /Users/grower/orchard\n```', 'only on the machine where'],
    ['Read C:\\Users\\grower\\notes\\trees.md first.', 'only on the machine where'],
    ['Read `.claude/skills/other/SKILL.md` first.', undefined],
    ['Run `${CLAUDE_PLUGIN_ROOT}/skills/s/pick.py`, or run `.claude/skills/s/pick.py`.', undefined],
    ['After a manual install, run `~/.claude/skills/s/pick.py`.', undefined],
    ['```sh\ncd /home/press/orchard\n```', undefined],
    ['```sh\ncd /Users/yourname/orchard\n```', undefined],
    ['The error names /Users/grower/orchard/trees.md.', undefined],
  ])('in %j', async (body, says) => {
    expect(await of(body)).toEqual(saying(says));
  });
});
